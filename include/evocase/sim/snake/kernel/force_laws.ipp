// The laws for contacts, friction, servos and joint stops.
//
// All are implicit: an impulse depends on the velocity at the *end* of the step. Each sweep of the
// solver replaces every law by a straight line, `impulse - weight * change in speed`, drawn through
// the previous sweep's answer. To the solver a weight is just more mass.

struct Linearised {
    Lanes weight;
    Lanes impulse;
};

/// Overlap is undone over this time and one step, so that it does not throw the robot.
inline constexpr float recovery_time = 0.01F;
/// A contact is left out of a step unless a change in speed of this much, in m/s, would close it.
inline constexpr float speed_allowance = 2;

/// The slowest that two things `gap` apart may separate: they can close a gap in one step.
EVOCASE_INLINE Lanes least_speed(const Lanes& gap) {
    return gap * select(gap > 0.0F, -1 / time_step, -1 / (time_step + recovery_time));
}

/// A one-sided constraint. It pushes in proportion to how far the speed falls short of the least.
///
/// The load is measured as that shortfall, so times the weight it is an impulse.
struct Push {
    /// By how much the speed must rise in this step. Hugely negative where there is no contact.
    Lanes shortfall;
    /// The load as of the last sweep, and between steps that of the last step.
    Lanes load;
    Mask is_pushing;

    /// The first sweep starts from the load of the last step.
    EVOCASE_INLINE void begin(const Mask& touches, const Lanes& needed) {
        shortfall = select(touches, needed, -far);
        load = keep(touches, load);
        is_pushing = max(shortfall, load) > 0.0F;
    }

    /// Only a push that took part in the sweep counts as loaded. A fresh one has an enormous
    /// shortfall, and friction would hold it fast.
    EVOCASE_INLINE void update(const Lanes& change) {
        const Lanes left = shortfall - change;
        load = keep(is_pushing, max(left, 0.0F));
        is_pushing = left > 0.0F;
    }

    EVOCASE_INLINE Linearised linearised(const Lanes& full_weight) const {
        const Lanes weight = keep(is_pushing, full_weight);
        return {weight, weight * shortfall};
    }
};

/// Coulomb friction on a round cone, in the plane of a contact.
///
/// It starts from last step's impulse and adds more in proportion to the sliding speed, up to the
/// cone. That memory makes it a stiff spring that slips, so it holds without creeping. Impulses are
/// kept divided by the friction weight, as speeds.
struct Grip {
    /// The impulse if the contact sticks and its speed does not change. Between steps, the impulse
    /// of the last step.
    Lanes wanted[2];

    EVOCASE_INLINE void begin(const Lanes& speed_u, const Lanes& speed_v) {
        wanted[0] -= speed_u;
        wanted[1] -= speed_v;
    }

    /// The share of the impulse for sticking that `limit` allows.
    EVOCASE_INLINE Lanes share(const Lanes& limit, const Lanes& change_u,
                               const Lanes& change_v) const {
        const Lanes u = wanted[0] - change_u;
        const Lanes v = wanted[1] - change_v;
        return min(limit / sqrt(u * u + v * v + tiny), 1.0F);
    }

    EVOCASE_INLINE void finish(const Lanes& allowed, const Lanes& change_u, const Lanes& change_v) {
        wanted[0] = (wanted[0] - change_u) * allowed;
        wanted[1] = (wanted[1] - change_v) * allowed;
    }
};

/// Where in a step the solver is. Each law has one function for all three.
enum class Stage : std::uint8_t { first_sweep, later_sweep, finish };

/// A contact, in its own coordinates: the normal, and two tangents.
struct ContactLaw {
    Push push;
    Grip grip;

    /// A weight and an impulse for each of the three directions.
    struct Response {
        Vector weight;
        Vector impulse;
    };

    EVOCASE_INLINE void begin(const Mask& touches, const Lanes& shortfall, const Vector& velocity) {
        push.begin(touches, shortfall);
        grip.begin(velocity[1], velocity[2]);
    }

    /// `change` is what the last sweep did to the velocity. `cone` is the coefficient of friction
    /// times the ratio of the contact weight to the friction weight.
    EVOCASE_INLINE Response respond(Stage stage, const Vector& change, const Lanes& cone,
                                    const Laws& laws) {
        if (stage != Stage::first_sweep) push.update(change[0]);
        const Lanes allowed = grip.share(cone * push.load, change[1], change[2]);
        if (stage == Stage::finish) grip.finish(allowed, change[1], change[2]);
        const Linearised normal = push.linearised(laws.contact_weight);
        const Lanes weight = allowed * laws.friction_weight;
        return {{normal.weight, weight, weight},
                {normal.impulse, weight * grip.wanted[0], weight * grip.wanted[1]}};
    }

    EVOCASE_INLINE void forget() {
        push.load = 0.0F;
        grip = {};
    }

    void forget(std::size_t lane) {
        push.load.set(lane, 0);
        grip.wanted[0].set(lane, 0);
        grip.wanted[1].set(lane, 0);
    }
};

/// A servo and the stops of its joint. The servo is the law of friction in one dimension, about the
/// commanded speed and limited by its torque. The nearer stop is a push on the angle.
class Servo {
public:
    EVOCASE_INLINE void begin(const Joint& joint, const Lanes& target, const Laws& laws) {
        const Lanes commanded = clamp((target - joint.angle) * laws.servo_gain, laws.servo_speed);
        wanted_ += (commanded - joint.speed) * laws.servo_weight;
        away_from_stop_ = -sign(joint.angle);
        const Lanes gap = static_cast<float>(joint_limit) - abs(joint.angle);
        stop_.begin(gap < far, least_speed(gap) - away_from_stop_ * joint.speed);
    }

    EVOCASE_INLINE Linearised respond(Stage stage, const Lanes& change, const Laws& laws) {
        if (stage != Stage::first_sweep) stop_.update(away_from_stop_ * change);
        const Lanes demand = wanted_ - change * laws.servo_weight;
        const Lanes allowed = laws.servo_limit / max(abs(demand), laws.servo_limit + tiny);
        if (stage == Stage::finish) wanted_ = demand * allowed;
        const Linearised stop = stop_.linearised(laws.stop_weight);
        return {allowed * laws.servo_weight + stop.weight,
                allowed * wanted_ + stop.impulse * away_from_stop_};
    }

    void forget(std::size_t lane) {
        wanted_.set(lane, 0);
        stop_.load.set(lane, 0);
    }

private:
    /// The impulse if the speed does not change. Between steps, the impulse of the last step.
    Lanes wanted_;
    Lanes away_from_stop_;
    Push stop_;
};
