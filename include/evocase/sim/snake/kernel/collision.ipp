// Finds where a link touches the floor, the walls and the steps.

/// One link in its neighbourhood, for one step.
///
/// Corners against faces are not enough: a wall's edge would cut into the side of a link. But near
/// an edge, corners and edges disagree about which way is out. So each may claim only about as much
/// depth as the link's true overlap with the solid.
class Collision {
public:
    EVOCASE_INLINE Collision(const LinkModel& shape, const Link& link, const Neighbourhood& around,
                             const Vector& origin, const Laws& laws)
        : shape_{shape},
          link_{link},
          around_{around},
          laws_{laws},
          motion_{link.coasting_motion(laws.time_step)} {
        EVOCASE_UNROLL
        for (std::size_t axis = 0; axis < 3; ++axis) {
            half_sides_[axis] = link.axes[axis] * shape.half_size[axis];
        }
        const Vector plus = half_sides_[0] + half_sides_[1];
        const Vector minus = half_sides_[0] - half_sides_[1];
        diagonals_[0] = plus + half_sides_[2];
        diagonals_[1] = plus - half_sides_[2];
        diagonals_[2] = minus + half_sides_[2];
        diagonals_[3] = minus - half_sides_[2];
        above_floor_ = link.centre[2] - (around.floor - origin[2]);
        extent_ = abs(half_sides_[0]) + abs(half_sides_[1]) + abs(half_sides_[2]);
        from_faces_ = link.centre - (around.position - origin);
    }

    EVOCASE_INLINE void find(LinkContacts& contacts) const {
        contacts.clear();
        if (around_.with_faces != 0) {
            const Lanes reach = closable_gap(motion_, link_.centre, shape_.radius, laws_);
            const Lanes credible_depth = find_on_edge(contacts.on_edge, reach);
            find_on_face(contacts.along_x, reach, credible_depth);
            find_on_face(contacts.along_y, reach, credible_depth);
            // The top of a step shares its slots with the floor, and has then offered both.
            if (find_on_face(contacts.below, reach, credible_depth)) return;
        }
        offer_corners<2, false>(contacts.below, everywhere(false), 0.0F);
    }

private:
    /// How much deeper than the true overlap a contact may be.
    static constexpr float depth_slack = 0.004F;
    /// How far beyond the end of a link's edge a contact may lie.
    static constexpr float length_slack = 0.002F;
    /// A normal must lie between those of the edge's two faces, give or take four degrees. This is
    /// its least product with the sum of the two.
    static constexpr float normal_cone = 0.933F;

    /// A plane that holds the world's edge and the direction of one of the link's axes.
    struct Separation {
        Lanes distance;
        Vector normal;
        Vector along;
        Lanes half_length;
        Vector half_sides[2];
    };

    /// Returns whether the face is in reach in any lane.
    template <std::size_t axis>
    EVOCASE_INLINE bool find_on_face(Slots<CornersOnFace<axis>>& slots, const Lanes& reach,
                                     const Lanes& credible_depth) const {
        const Lanes in_front = from_faces_[axis] * around_.facing[axis];
        const Mask faces_link = (in_front > 0.0F) & (in_front - extent_[axis] < reach);
        if (!any(faces_link)) return false;
        offer_corners<axis, true>(slots, faces_link, credible_depth);
        return true;
    }

    template <std::size_t axis, bool has_face>
    EVOCASE_INLINE void offer_corners(Slots<CornersOnFace<axis>>& slots, const Mask& faces_link,
                                      const Lanes& credible_depth) const {
        const Lanes facing = axis == 2 ? 1.0F : around_.facing[axis];
        slots.geometry.facing = facing;
        slots.cone =
            (axis == 2 ? laws_.floor_friction : around_.friction[axis]) * laws_.contact_weight;
        EVOCASE_UNROLL
        for (std::size_t slot = 0; slot < 4; ++slot) {
            const Vector corner = diagonals_[slot] * -sign(diagonals_[slot][axis] * facing);
            const Vector point = link_.centre + corner;
            const Vector velocity = velocity_at(motion_, point);
            Lanes gap = axis == 2 ? above_floor_ + corner[2] : far;
            if constexpr (has_face) {
                gap = min(gap, gap_to_face<axis>(corner, velocity, faces_link, credible_depth));
            }
            slots.offer(slot, point, gap, velocity, laws_);
        }
    }

    /// A corner counts if it lies over the face, or will after this step, and is no deeper than is
    /// credible or than its distance from the face's edge.
    template <std::size_t axis>
    EVOCASE_INLINE Lanes gap_to_face(const Vector& corner, const Vector& velocity,
                                     const Mask& faces_link, const Lanes& credible_depth) const {
        const Vector offset = from_faces_ + corner;
        const Lanes gap = offset[axis] * around_.facing[axis];
        const Mask has_edge = abs(around_.outward[axis]) > 0.0F;

        const Lanes inside = select(has_edge, -towards_edge<axis>(offset), far);
        const Lanes inside_soon =
            inside - keep(gap > 0.0F, towards_edge<axis>(velocity) * laws_.time_step);
        const Mask is_over_face = max(inside, inside_soon) > 0.0F;
        return select(faces_link & is_over_face & (-gap < max(inside, credible_depth)), gap, far);
    }

    /// The part of a vector that runs along a face, towards its edge and beyond.
    template <std::size_t axis>
    EVOCASE_INLINE Lanes towards_edge(const Vector& a) const {
        return a[next(axis)] * around_.outward[next(axis)] +
               a[last(axis)] * around_.outward[last(axis)];
    }

    /// Returns the deepest overlap that a contact near the edge may claim.
    EVOCASE_INLINE Lanes find_on_edge(Slots<EdgesOnEdge>& slots, const Lanes& reach) const {
        const Vector across = abs(around_.outward);
        const Vector clear = abs(from_faces_) - extent_;
        const Lanes distance =
            max(max(clear[0] * across[0], clear[1] * across[1]), clear[2] * across[2]);
        const Mask is_near = (across[0] + across[1] > 0.0F) & (distance < reach);
        if (!any(is_near)) return 0.0F;

        const Vector edge = Vector{1.0F, 1.0F, 1.0F} - across;
        const Separation best = best_separation(edge);
        const Lanes credible_depth = max(-true_separation(best.distance), 0.0F) + depth_slack;
        slots.geometry.axes = {best.normal, edge, cross(best.normal, edge)};
        slots.cone = select(across[0] > 0.0F, around_.friction[0], around_.friction[1]) *
                     laws_.contact_weight;
        const Mask is_credible =
            is_near & (best.distance < reach) & (-best.distance < credible_depth);
        if (any(is_credible)) find_crossings(slots, is_credible, best);
        return keep(is_near, credible_depth);
    }

    EVOCASE_INLINE Separation best_separation(const Vector& edge) const {
        Separation best{-far, {}, {}, 0.0F, {}};
        EVOCASE_UNROLL
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Vector& side_u = half_sides_[next(axis)];
            const Vector& side_v = half_sides_[last(axis)];
            const Vector product = cross(edge, link_.axes[axis]);
            const Lanes square = dot(product, product);
            const Vector normal =
                product * (sign(dot(product, around_.outward)) / sqrt(square + tiny));
            const Lanes distance =
                dot(normal, from_faces_) - abs(dot(normal, side_u)) - abs(dot(normal, side_v));
            const Mask is_better = (distance > best.distance) & (square > 1e-4F) &
                                   (dot(normal, around_.outward) > normal_cone);
            best = {select(is_better, distance, best.distance),
                    select(is_better, normal, best.normal),
                    select(is_better, link_.axes[axis], best.along),
                    select(is_better, shape_.half_size[axis], best.half_length),
                    {select(is_better, side_u, best.half_sides[0]),
                     select(is_better, side_v, best.half_sides[1])}};
        }
        return best;
    }

    /// The separating-axis test against the solid, given the best that its edge offers.
    EVOCASE_INLINE Lanes true_separation(const Lanes& from_edge) const {
        Lanes separation = from_edge;
        EVOCASE_UNROLL
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Lanes& outward = around_.outward[axis];
            const Lanes from_face = outward * from_faces_[axis] - extent_[axis];
            separation = max(separation, select(abs(outward) > 0.0F, from_face, -far));
        }
        return separation;
    }

    /// Where the line of one of the link's edges passes the world's edge.
    struct Crossing {
        /// From the link's centre.
        Vector point;
        /// From the middle of the link's edge.
        Lanes position;
    };

    /// The contacts lie where the link's two nearest edges of one direction pass the world's edge.
    EVOCASE_INLINE void find_crossings(Slots<EdgesOnEdge>& slots, const Mask& is_credible,
                                       const Separation& best) const {
        const Vector& tangent = slots.geometry.axes[2];
        const Lanes per_offset = -1.0F / select(is_credible, dot(best.along, tangent), 1.0F);
        Crossing crossings[2];
        for (std::size_t slot = 0; slot < 2; ++slot) {
            const Vector diagonal =
                best.half_sides[0] + best.half_sides[1] * (slot == 0 ? 1.0F : -1.0F);
            const Vector middle = diagonal * -sign(dot(diagonal, best.normal));
            const Lanes position =
                keep(is_credible, dot(from_faces_ + middle, tangent) * per_offset);
            crossings[slot] = {middle + best.along * position, position};
        }
        for (std::size_t slot = 0; slot < 2; ++slot) {
            const Crossing& own = crossings[slot];
            const Crossing& other = crossings[1 - slot];
            const Lanes share =
                share_beyond_end(own.position, other.position, best.half_length + length_slack);
            const Mask is_on_link = unless(is_credible & (share < 1.0F), share < 0.0F);
            const Vector offset = own.point + (other.point - own.point) * keep(is_on_link, share);
            const Lanes gap = select(is_on_link, dot(from_faces_ + offset, best.normal), far);
            const Vector point = link_.centre + offset;
            slots.offer(slot, point, gap, velocity_at(motion_, point), laws_);
        }
    }

    /// A crossing beyond the end of its edge moves towards the other, by this share of the way, to
    /// where the world's edge leaves the link's face. Outside [0, 1) there is no such place.
    EVOCASE_INLINE static Lanes share_beyond_end(const Lanes& own, const Lanes& other,
                                                 const Lanes& half_length) {
        const Lanes excess = own - clamp(own, half_length);
        return keep(abs(excess) > 0.0F, excess / (own - other));
    }

    const LinkModel& shape_;
    const Link& link_;
    const Neighbourhood& around_;
    const Laws& laws_;
    Spatial motion_;
    Vector half_sides_[3];
    /// From the centre to one end of each long diagonal.
    Vector diagonals_[4];
    /// Half the size of the axis-aligned box around the link.
    Vector extent_;
    /// The link's centre, measured along each axis from that axis's face.
    Vector from_faces_;
    Lanes above_floor_;
};
