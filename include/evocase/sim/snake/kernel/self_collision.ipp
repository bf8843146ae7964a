// Contacts between two links of one robot.
//
// Such a contact closes a loop, so it fits no link's own equation. But it moves only with the
// joints between the two links, and so it is added to the equations of those joints.

class SelfContact {
public:
    SelfContact(const Model& model, std::size_t front, std::size_t back)
        : model_{model}, front_{front}, back_{back}, levers_(back - front) {}

    /// Whether any lane may have this contact in the coming step.
    EVOCASE_INLINE bool find(const Chain& chain) {
        const bool was_live = is_live_;
        const Vector offset = chain.links[back_].centre - chain.links[front_].centre;
        const Lanes reach =
            Lanes{model_.links[front_].radius + model_.links[back_].radius} + margin;
        const Mask is_near = dot(offset, offset) < reach * reach;
        is_live_ = any(is_near) && find_nearby(chain, is_near, was_live);
        return is_live_;
    }

    EVOCASE_INLINE void add_to(JointEquations& equations, Stage stage, const Lanes* joint_changes) {
        const Laws& laws = model_.laws;
        Vector change{};
        for (std::size_t index = 0; index < levers_.size(); ++index)
            change = change + levers_[index] * joint_changes[front_ + index];
        const Lanes cone = Lanes{laws.link_friction} * (laws.contact_weight / laws.friction_weight);
        const auto [weight, impulse] = law_.respond(stage, change, cone, laws);
        if (stage == Stage::finish || !any(weight[0] + weight[1] > 0.0F)) return;
        for (std::size_t index = 0; index < levers_.size(); ++index) {
            const Vector& lever = levers_[index];
            const Vector weighted{lever[0] * weight[0], lever[1] * weight[1], lever[2] * weight[2]};
            Lanes* const row = equations.row(front_ + index) + front_;
            for (std::size_t other = 0; other <= index; ++other)
                row[other] += dot(weighted, levers_[other]);
            equations.impulses()[front_ + index] += dot(lever, impulse);
        }
    }

    void forget(std::size_t lane) { law_.forget(lane); }

private:
    /// The points at which the links' centre lines are nearest, as in Ericson, "Real-Time Collision
    /// Detection" (2005), section 5.1.9.
    struct Approach {
        Vector on_front;
        Vector on_back;
    };

    EVOCASE_INLINE Approach closest_approach(const Link& front, const Link& back) const {
        const Lanes front_half = model_.links[front_].half_size[0];
        const Lanes back_half = model_.links[back_].half_size[0];
        const Vector offset = back.centre - front.centre;
        const Lanes alignment = dot(front.axes[0], back.axes[0]);
        const Lanes along_front = dot(offset, front.axes[0]);
        const Lanes along_back = dot(offset, back.axes[0]);
        const Lanes first_try = clamp(
            (along_front - alignment * along_back) / (1.001F - alignment * alignment), front_half);
        const Lanes on_back = clamp(first_try * alignment - along_back, back_half);
        const Lanes on_front = clamp(on_back * alignment + along_front, front_half);
        return {front.axes[0] * on_front, offset + back.axes[0] * on_back};
    }

    /// Tests ever closer shapes, and stops at the first by which no lane touches.
    [[gnu::noinline]] bool find_nearby(const Chain& chain, Mask is_near, bool was_live) {
        const Link& front = chain.links[front_];
        const Link& back = chain.links[back_];
        const Approach approach = closest_approach(front, back);
        const Vector between = approach.on_back - approach.on_front;
        const Lanes reach =
            Lanes{model_.links[front_].half_size[1]} * (2 * std::numbers::sqrt2_v<float>)+margin;
        is_near = is_near & (dot(between, between) < reach * reach);
        if (!any(is_near)) return false;

        const BoxPair pair{in_every_lane(model_.links[front_].half_size),
                           in_every_lane(model_.links[back_].half_size),
                           front.axes.to_local(back.centre - front.centre),
                           {front.axes.to_local(back.axes[0]), front.axes.to_local(back.axes[1]),
                            front.axes.to_local(back.axes[2])}};
        BoxPair::Gap gap = pair.gap_between_faces();
        if (!any(is_near & (gap.width < margin))) return false;
        pair.widen_between_edges(gap);
        is_near = is_near & (gap.width < margin);
        if (!any(is_near)) return false;

        const Vector normal = normalised(gap.direction) * sign(dot(gap.direction, pair.centre));
        const Vector guess = front.axes.to_local((approach.on_front + approach.on_back) * 0.5F);
        const Vector point = front.centre + front.axes.to_world(pair.contact_point(normal, guess));
        const Rotation axes = axes_around(front.axes, normal);
        const Vector velocity = axes.to_local(velocity_at(back.motion - front.motion, point));
        const Lanes shortfall = least_speed(gap.width) - velocity[0];
        const Mask touches = is_near & (shortfall > -speed_allowance);
        if (!any(touches)) return false;

        if (!was_live) law_.forget();
        carry_grip_over(axes);
        law_.begin(touches, shortfall, velocity);
        set_levers(chain, point);
        return true;
    }

    /// The normal and two tangents in world coordinates, for a normal in those of `link`.
    EVOCASE_INLINE static Rotation axes_around(const Rotation& link, const Vector& normal) {
        const Vector tangent = select(abs(normal[0]) < 0.7F, Vector{0.0F, -normal[2], normal[1]},
                                      Vector{-normal[1], normal[0], 0.0F});
        const Vector world_normal = link.to_world(normal);
        const Vector world_tangent = link.to_world(normalised(tangent));
        return {world_normal, world_tangent, cross(world_normal, world_tangent)};
    }

    /// The tangents may jump from one step to the next, but the impulse of friction must not.
    EVOCASE_INLINE void carry_grip_over(const Rotation& axes) {
        const Vector impulse = axes_[1] * law_.grip.wanted[0] + axes_[2] * law_.grip.wanted[1];
        law_.grip = {dot(impulse, axes[1]), dot(impulse, axes[2])};
        axes_ = axes;
    }

    EVOCASE_INLINE void set_levers(const Chain& chain, const Vector& point) {
        for (std::size_t joint = front_; joint < back_; ++joint) {
            const Vector velocity = velocity_at(chain.joints[joint].screw, point);
            levers_[joint - front_] = axes_.to_local(velocity) * -model_.joints[joint].direction;
        }
    }

    const Model& model_;
    std::size_t front_;
    std::size_t back_;
    bool is_live_ = false;
    /// For each joint between the links: how its speed moves the back one at the contact.
    std::vector<Vector> levers_;
    ContactLaw law_{};
    Rotation axes_{};
};

class SelfContacts {
public:
    /// Links that share a hinge pass through each other, and the stops keep their next neighbours
    /// apart.
    explicit SelfContacts(const Model& model) {
        if (!model.self_collision) return;
        for (std::size_t front = 0; front < model.links.size(); ++front) {
            for (std::size_t back = front + 3; back < model.links.size(); ++back)
                pairs_.push_back(SelfContact{model, front, back});
        }
    }

    [[gnu::noinline]] void find(const Chain& chain) {
        live_.clear();
        for (SelfContact& pair : pairs_) {
            if (pair.find(chain)) live_.push_back(&pair);
        }
    }

    [[gnu::noinline]] void add_to(JointEquations& equations, Stage stage,
                                  const Lanes* joint_changes) {
        for (SelfContact* pair : live_) pair->add_to(equations, stage, joint_changes);
    }

    void forget(std::size_t lane) {
        for (SelfContact& pair : pairs_) pair.forget(lane);
    }

private:
    std::vector<SelfContact> pairs_;
    std::vector<SelfContact*> live_;
};
