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

/// How a link would accelerate, less gravity, if the root and the joints all kept their speeds.
struct Drift {
    Vector angular;
    Vector of_centre;
    /// What each metre along the link adds to the acceleration of its centre.
    Vector per_metre;
};

EVOCASE_INLINE Vector acceleration_per_metre(const Link& link, const Vector& angular) {
    const Vector& spin = link.motion.angular;
    return cross(angular, link.axes[0]) + cross(spin, cross(spin, link.axes[0]));
}

EVOCASE_INLINE Drift drift_of_child(const Model& model, const Chain& chain, std::size_t joint,
                                    const Drift& parent) {
    const JointModel& hinge = model.joints[joint];
    const Vector& spin = chain.links[hinge.parent].motion.angular;
    Drift child;
    child.angular =
        parent.angular + cross(spin, chain.joints[joint].screw.angular) * chain.joints[joint].speed;
    child.per_metre = acceleration_per_metre(chain.links[hinge.child], child.angular);
    child.of_centre =
        parent.of_centre +
        parent.per_metre * (hinge.direction * model.links[hinge.parent].half_size[0]) +
        child.per_metre * (hinge.direction * model.links[hinge.child].half_size[0]);
    return child;
}

/// The Newton-Euler equations. About the centre, the tensor is `across + excess * x x'`.
EVOCASE_INLINE void set_free_body(FreeBody& body, const LinkModel& shape, const Link& link,
                                  const Drift& drift) {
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
    const Vector torque = drift.angular * shape.inertia_across + excess * dot(x, drift.angular) +
                          cross(spin, excess) * dot(x, spin);
    body.impulse =
        Spatial{torque + cross(moment, drift.of_centre), drift.of_centre * shape.mass} * -time_step;
}

[[gnu::noinline]] inline void set_free_bodies(const Model& model, const Chain& chain,
                                              FreeBody* bodies) {
    Drift drifts[max_links];
    drifts[model.root] = {{},
                          Vector{} - in_every_lane(model.gravity),
                          acceleration_per_metre(chain.links[model.root], {})};
    for (const std::size_t joint : model.outward) {
        const JointModel& hinge = model.joints[joint];
        drifts[hinge.child] = drift_of_child(model, chain, joint, drifts[hinge.parent]);
    }
    for (std::size_t link = 0; link < model.links.size(); ++link) {
        set_free_body(bodies[link], model.links[link], chain.links[link], drifts[link]);
    }
}
