// Each link's equation of motion before anything touches it.

/// The equation `inertia * change in motion = impulse` for one step of a set of links.
struct Equation {
    SpatialMatrix inertia;
    Spatial impulse;

    EVOCASE_INLINE void operator+=(const Equation& other) {
        inertia += other.inertia;
        impulse = impulse + other.impulse;
    }
};

/// The equation of one rigid body, which has fewer distinct entries.
struct FreeBody {
    /// The inertia tensor about the origin, packed.
    Lanes tensor[6];
    /// The mass times the centre.
    Vector moment;
    /// From gravity, and the centrifugal, Coriolis and gyroscopic terms.
    Spatial impulse;

    EVOCASE_INLINE void add_to(Equation& equation, float mass) const {
        EVOCASE_UNROLL
        for (std::size_t axis = 0; axis < 3; ++axis) {
            equation.inertia(axis, axis) += tensor[packed(axis, axis)];
            equation.inertia(axis, next(axis)) += tensor[packed(axis, next(axis))];
            equation.inertia(3 + axis, next(axis)) += moment[last(axis)];
            equation.inertia(3 + axis, last(axis)) -= moment[next(axis)];
            equation.inertia(3 + axis, 3 + axis) += mass;
        }
        equation.impulse = equation.impulse + impulse;
    }
};

/// The Newton-Euler equations. About the centre, the tensor is `across + excess * x x'`.
EVOCASE_INLINE void set_free_body(FreeBody& body, const LinkModel& shape, const Link& link,
                                  const Vector& gravity, float time_step) {
    const Vector& x = link.axes[0];
    const Vector& spin = link.motion.angular;
    const Vector excess = x * (shape.inertia_along - shape.inertia_across);
    const Vector moment = link.centre * shape.mass;
    body.moment = moment;
    EVOCASE_UNROLL
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const std::size_t u = next(axis);
        const std::size_t v = last(axis);
        body.tensor[packed(axis, axis)] = shape.inertia_across + excess[axis] * x[axis] +
                                          (moment[u] * link.centre[u] + moment[v] * link.centre[v]);
        body.tensor[packed(axis, u)] = excess[axis] * x[u] - moment[axis] * link.centre[u];
    }
    const Vector& turning = link.drift.angular;
    const Vector torque = turning * shape.inertia_across + excess * dot(x, turning) +
                          cross(spin, excess) * dot(x, spin);
    const Vector unbalanced = gravity - link.drift.of_centre;
    body.impulse = Spatial{cross(moment, unbalanced) - torque, unbalanced * shape.mass} * time_step;
}
