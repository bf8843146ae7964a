#pragma once

#include <evocase/core/arithmetic.hpp>
#include <evocase/sim/snake/robot.hpp>
#include <evocase/sim/snake/trajectory.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

namespace evocase::snake::detail {

/// How often a step solves its linearised force laws. It goes beyond the least only for a robot
/// that would otherwise run into something.
inline constexpr int least_sweeps = 3;
inline constexpr int most_sweeps = 8;
/// Nothing further apart than this is tested for contact. It is half a control step at 8 m/s.
inline constexpr double contact_margin = 0.054;
/// Overlap is undone over this time and one step, so that it does not throw the robot.
inline constexpr double recovery_time = 0.01;

/// Two for the default robot, and more for one that is strong enough to fling its links.
inline int suitable_substeps(const Robot& robot) {
    const auto strength = [](const Robot& r) {
        return r.torque / (r.module_mass * r.module_length);
    };
    int substeps = 2;
    while (substeps < 16 && 2 * strength(robot) > substeps * substeps * strength(Robot{})) {
        substeps *= 2;
    }
    return substeps;
}

/// The radius of the sphere around a link.
inline double link_radius(const Robot& robot, std::size_t link) {
    const double length = robot.link_length(link);
    const double width = robot.module_width;
    return std::sqrt(rounded(length * length) + rounded(2 * width * width)) / 2;
}

/// How far from its centre any link can make contact.
inline double link_reach(const Robot& robot) {
    return link_radius(robot, 1) + contact_margin;
}

struct LinkModel {
    std::array<float, 3> half_size;
    float radius;
    float mass;
    /// Moments of inertia about the centre. The section is square, so there are only two.
    float inertia_along;
    float inertia_across;
};

/// A hinge as an edge of the tree that grows from the middle link to the head and to the tail.
struct JointModel {
    std::size_t parent;
    std::size_t child;
    /// Which of the links' own axes it turns about: 1 for pitch, 2 for yaw.
    std::size_t axis;
    /// 1 if the child is nearer the head, else -1.
    float direction;
};

/// The force laws' constants as impulses for one step. Each *weight* is the impulse that answers a
/// unit error in speed.
struct Laws {
    float time_step;
    /// The speeds that close a metre of gap, and undo a metre of overlap.
    float closing_rate;
    float recovery_rate;

    float contact_weight;
    float friction_weight;
    float servo_weight;
    float stop_weight;
    float servo_limit;
    float servo_gain;
    float servo_speed;
    float floor_friction;
    float link_friction;
};

/// The weights suit the default robot, and grow with another's mass, size and strength so that it
/// sinks no deeper into what it presses on.
inline Laws laws_for(const Robot& robot, double step) {
    const Robot standard;
    const double mass = robot.module_mass / standard.module_mass;
    const double length = robot.module_length / standard.module_length;
    const double torque = robot.torque / standard.torque;
    const double force_scale = std::max(mass, torque / length);
    const double torque_scale = std::max(mass * length * length, torque);
    return {.time_step = static_cast<float>(step),
            .closing_rate = static_cast<float>(1 / step),
            .recovery_rate = static_cast<float>(1 / (step + recovery_time)),
            .contact_weight = static_cast<float>(500 * force_scale * step),
            .friction_weight = static_cast<float>(100 * force_scale * step),
            .servo_weight = static_cast<float>(25 * torque_scale * step),
            .stop_weight = static_cast<float>(15 * torque_scale * step),
            .servo_limit = static_cast<float>(robot.torque * step),
            .servo_gain = static_cast<float>(robot.servo_gain),
            .servo_speed = static_cast<float>(robot.servo_speed),
            .floor_friction = static_cast<float>(robot.friction),
            .link_friction = static_cast<float>(robot.link_friction)};
}

/// A robot in the form and the precision that the kernel works in.
struct Model {
    Model(const Robot& robot, const Vector3& acceleration, int steps)
        : root{robot.middle_link()},
          substeps{steps > 0 ? steps : suitable_substeps(robot)},
          self_collision{robot.self_collision},
          laws{laws_for(robot, control_step / substeps)},
          gravity{static_cast<float>(acceleration[0]), static_cast<float>(acceleration[1]),
                  static_cast<float>(acceleration[2])} {
        for (std::size_t link = 0; link < robot.links(); ++link) add_link(robot, link);
        for (std::size_t joint = 0; joint < robot.joints(); ++joint) add_joint(robot, joint);
        for (std::size_t joint = root; joint-- > 0;) outward.push_back(joint);
        for (std::size_t joint = root; joint < robot.joints(); ++joint) outward.push_back(joint);
        for (std::size_t link = 0; link <= root; ++link) front_half.push_back(link);
        for (std::size_t link = robot.joints(); link > root; --link) back_half.push_back(link);
    }

    std::size_t root;
    /// Steps of physics in a control step.
    int substeps;
    bool self_collision;
    Laws laws;
    std::array<float, 3> gravity;
    std::vector<LinkModel> links;
    std::vector<JointModel> joints;
    /// The joints, each after the one that carries its parent.
    std::vector<std::size_t> outward;
    /// The links from the head to the root, and those behind it from the tail inwards.
    std::vector<std::size_t> front_half;
    std::vector<std::size_t> back_half;

private:
    void add_link(const Robot& robot, std::size_t link) {
        const double length = robot.link_length(link);
        const double width = robot.module_width;
        const double mass = robot.link_mass(link);
        const double diagonal_squared = rounded(length * length) + rounded(width * width);
        const auto half_width = static_cast<float>(width / 2);
        links.push_back({.half_size = {static_cast<float>(length / 2), half_width, half_width},
                         .radius = static_cast<float>(link_radius(robot, link)),
                         .mass = static_cast<float>(mass),
                         .inertia_along = static_cast<float>(mass * width * width / 6),
                         .inertia_across = static_cast<float>(mass * diagonal_squared / 12)});
    }

    void add_joint(const Robot& robot, std::size_t joint) {
        const std::size_t axis = robot.axis(joint) == Axis::yaw ? 2 : 1;
        if (joint < root) {
            joints.push_back({joint + 1, joint, axis, 1});
        } else {
            joints.push_back({joint, joint + 1, axis, -1});
        }
    }
};

}  // namespace evocase::snake::detail
