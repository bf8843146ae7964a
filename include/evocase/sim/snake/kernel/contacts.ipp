// The contacts between one link and the world.
//
// A link has a fixed slot for every contact that it could have, so impulses carry over from step to
// step with no matching. A slot is *live*, and worked on, while any lane needs it.

struct Contact {
    Vector point;
    ContactLaw law;
};

template <std::size_t size>
struct Slots {
    Contact contacts[size];
    std::uint32_t live;
    /// See ContactLaw::respond.
    Lanes cone;

    /// Makes a slot live, if any lane of `is_near` may close its `gap` in this step. `velocity` is
    /// in the contact's coordinates.
    EVOCASE_INLINE void offer(std::size_t slot, std::uint32_t were_live, const Mask& is_near,
                              const Vector& point, const Lanes& gap, const Vector& velocity) {
        const Lanes shortfall = least_speed(gap) - velocity[0];
        const Mask touches = is_near & (shortfall > -speed_allowance);
        if (!any(touches)) return;
        Contact& contact = contacts[slot];
        if ((were_live >> slot & 1U) == 0) contact.law.forget();
        live |= 1U << slot;
        contact.point = point;
        contact.law.begin(touches, shortfall, velocity);
    }

    void forget(std::size_t lane) {
        for (Contact& contact : contacts) contact.law.forget(lane);
    }
};

/// Corners of the link against a face at right angles to `axis`. Only one end of each of a box's
/// four long diagonals can touch a plane.
template <std::size_t axis>
struct CornerContacts : Slots<4> {
    /// The sign of the normal. Floors and the tops of steps all face up.
    Lanes facing;

    EVOCASE_INLINE Vector to_contact(const Vector& a) const {
        return {axis == 2 ? a[axis] : a[axis] * facing, a[next(axis)], a[last(axis)]};
    }

    EVOCASE_INLINE static Vector to_world(const Lanes& normal, const Vector& a) {
        Vector world;
        world[axis] = normal;
        world[next(axis)] = a[1];
        world[last(axis)] = a[2];
        return world;
    }

    EVOCASE_INLINE void add_to(Equation& equation, Stage stage, const Spatial& change,
                               const Laws& laws) {
        for (std::uint32_t slots = live; slots != 0;) {
            Contact& contact = contacts[take_lowest(slots)];
            const Vector point = contact.point;
            const auto [weight, impulse] =
                contact.law.respond(stage, to_contact(velocity_at(change, point)), cone, laws);
            if (stage == Stage::finish) continue;
            const Lanes push = axis == 2 ? impulse[0] : impulse[0] * facing;
            equation.inertia.add_particle(point, to_world(weight[0], weight));
            equation.impulse = equation.impulse + acting_at(point, to_world(push, impulse));
        }
    }
};

/// Edges of the link against a convex edge of the world. It takes two for a face to lie flat on it.
struct EdgeContacts : Slots<2> {
    /// The normal, the world's edge, and the tangent across that edge.
    Rotation axes;

    EVOCASE_INLINE void add_to(Equation& equation, Stage stage, const Spatial& change,
                               const Laws& laws) {
        for (std::uint32_t slots = live; slots != 0;) {
            Contact& contact = contacts[take_lowest(slots)];
            const Vector point = contact.point;
            const auto [weight, impulse] =
                contact.law.respond(stage, axes.to_local(velocity_at(change, point)), cone, laws);
            if (stage == Stage::finish) continue;
            equation.inertia.add_particle(point, {weight[1], weight[1], weight[1]});
            equation.inertia.add_along(acting_at(point, axes[0]), weight[0] - weight[1]);
            equation.impulse = equation.impulse + acting_at(point, axes.to_world(impulse));
        }
    }
};

struct LinkContacts {
    CornerContacts<2> below;
    CornerContacts<0> along_x;
    CornerContacts<1> along_y;
    EdgeContacts on_edge;

    EVOCASE_INLINE void add_to(Equation& equation, Stage stage, const Spatial& change,
                               const Laws& laws) {
        below.add_to(equation, stage, change, laws);
        along_x.add_to(equation, stage, change, laws);
        along_y.add_to(equation, stage, change, laws);
        on_edge.add_to(equation, stage, change, laws);
    }

    void forget(std::size_t lane) {
        below.forget(lane);
        along_x.forget(lane);
        along_y.forget(lane);
        on_edge.forget(lane);
    }
};
