// The state of the robots in reduced coordinates, and where it puts each link.

struct Quaternion {
    Lanes scalar;
    Vector vector;
};

EVOCASE_INLINE Rotation rotation_of(const Quaternion& orientation) {
    const Vector& part = orientation.vector;
    Rotation rotation;
    EVOCASE_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t u = next(axis);
        const std::size_t v = last(axis);
        rotation[axis][axis] = 1.0F - 2.0F * (part[u] * part[u] + part[v] * part[v]);
        rotation[axis][u] = 2.0F * (part[axis] * part[u] + orientation.scalar * part[v]);
        rotation[axis][v] = 2.0F * (part[axis] * part[v] - orientation.scalar * part[u]);
    }
    return rotation;
}

/// Turns by a small angle, given as a vector along its axis.
EVOCASE_INLINE Quaternion turned(const Quaternion& orientation, const Vector& angle) {
    const Vector half = angle * 0.5F;
    const Lanes scalar = orientation.scalar - dot(half, orientation.vector);
    const Vector vector =
        orientation.vector + half * orientation.scalar + cross(half, orientation.vector);
    const Lanes scale = 1.0F / sqrt(scalar * scalar + dot(vector, vector));
    return {scalar * scale, vector * scale};
}

struct Link {
    Rotation axes;
    Vector centre;
    Spatial motion;
};

struct Joint {
    Lanes angle;
    Lanes speed;
    /// The motion of the child relative to the parent, for a unit speed.
    Spatial screw;
};

/// The pose and motion of the middle link and the joints' angles and speeds. The rest follows.
class Chain {
public:
    explicit Chain(const Model& model)
        : links(model.links.size()), joints(model.joints.size()), model_{model} {}

    /// Lays one lane's robot straight and at rest, with its middle link at `centre`.
    void reset(std::size_t lane, const std::array<float, 3>& centre, float heading) {
        const Lanes half_turn = wrapped(heading) * 0.5F;
        orientation_.scalar.set(lane, small_cosine(half_turn).get(lane));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            orientation_.vector[axis].set(lane, axis == 2 ? small_sine(half_turn).get(lane) : 0);
            position_[axis].set(lane, centre[axis]);
            lost_to_rounding_[axis].set(lane, 0);
            links[model_.root].motion.angular[axis].set(lane, 0);
            links[model_.root].motion.linear[axis].set(lane, 0);
        }
        for (Joint& joint : joints) {
            joint.angle.set(lane, 0);
            joint.speed.set(lane, 0);
        }
        place_links();
    }

    /// Semi-implicit Euler: velocities change first, and positions follow the new ones.
    void advance(const Spatial& root_change, const Lanes* joint_changes) {
        Spatial& motion = links[model_.root].motion;
        motion.angular =
            clamp(motion.angular + root_change.angular, {top_speed, top_speed, top_speed});
        motion.linear =
            clamp(motion.linear + root_change.linear, {top_speed, top_speed, top_speed});
        orientation_ = turned(orientation_, motion.angular * time_step);
        move_by(motion.linear * time_step);
        for (std::size_t index = 0; index < joints.size(); ++index) {
            Joint& joint = joints[index];
            joint.speed = clamp(joint.speed + joint_changes[index], top_speed);
            joint.angle += joint.speed * time_step;
        }
        place_links();
    }

    /// Where the centre of the middle link, which is the origin of all else, is in the world.
    const Vector& origin() const { return position_; }

    std::vector<Link> links;
    std::vector<Joint> joints;

private:
    /// In m/s and rad/s. The explicit Coriolis terms would diverge at any spin much beyond it.
    static constexpr float top_speed = 50;

    /// Kahan's summation, so that a slow robot moves as well far from the start as near it.
    EVOCASE_INLINE void move_by(const Vector& distance) {
        const Vector owed = distance + lost_to_rounding_;
        const Vector moved = position_ + owed;
        lost_to_rounding_ = owed - (moved - position_);
        position_ = moved;
    }

    [[gnu::noinline]] void place_links() {
        links[model_.root].axes = rotation_of(orientation_);
        for (const std::size_t joint : model_.outward)
            place_child(model_.joints[joint], joints[joint]);
    }

    EVOCASE_INLINE void place_child(const JointModel& hinge, Joint& joint) {
        const Link& parent = links[hinge.parent];
        Link& child = links[hinge.child];
        // A yaw swings the x axis towards +y, and a pitch swings it towards -z.
        const std::size_t side = 3 - hinge.axis;
        const Lanes sine =
            small_sine(joint.angle) * (hinge.axis == 2 ? hinge.direction : -hinge.direction);
        const Lanes cosine = small_cosine(joint.angle);
        const Vector forward = parent.axes[0] * cosine + parent.axes[side] * sine;
        child.axes[side] = parent.axes[side] * cosine - parent.axes[0] * sine;
        child.axes[hinge.axis] = parent.axes[hinge.axis];
        child.axes[0] = forward;

        const Vector pivot =
            parent.centre +
            parent.axes[0] * (hinge.direction * model_.links[hinge.parent].half_size[0]);
        child.centre = pivot + forward * (hinge.direction * model_.links[hinge.child].half_size[0]);
        const Vector axis = parent.axes[hinge.axis] * hinge.direction;
        joint.screw = {axis, cross(pivot, axis)};
        child.motion = parent.motion + joint.screw * joint.speed;
    }

    const Model& model_;
    Vector position_{};
    Vector lost_to_rounding_{};
    Quaternion orientation_{};
};
