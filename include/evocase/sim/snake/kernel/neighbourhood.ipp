// What each link has around it.

/// The Cell that one link of each robot is in. Lanes may be in different corridors.
struct Neighbourhood {
    Lanes low[2];
    Lanes high[2];
    Lanes floor;
    /// For the face at right angles to each axis; see Face.
    Vector facing;
    Vector position;
    Vector friction;
    /// `facing` for the two faces that end at a convex edge, else 0. It points out of the solid.
    Vector outward;
    /// The lanes that have any face at all.
    LaneSet with_faces;

    void set(std::size_t lane, const Cell& cell) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            low[axis].set(lane, cell.low[axis]);
            high[axis].set(lane, cell.high[axis]);
        }
        floor.set(lane, cell.surroundings.floor);
        with_faces &= ~(1U << lane);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Face& face = cell.surroundings.faces[axis];
            if (face.facing != 0) with_faces |= 1U << lane;
            facing[axis].set(lane, face.facing);
            position[axis].set(lane, face.position);
            friction[axis].set(lane, face.friction);
            outward[axis].set(lane, face.ends_at_edge ? face.facing : 0);
        }
    }

    EVOCASE_INLINE LaneSet lanes_outside(const Lanes& x, const Lanes& y) const {
        return lanes_of((x < low[0]) | (x > high[0]) | (y < low[1]) | (y > high[1]));
    }
};
