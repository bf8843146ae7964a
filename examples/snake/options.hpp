#pragma once

// The flags that describe the robot and the task, which every subcommand shares.

#include "../common/run_flags.hpp"

#include <evocase/sim/snake/preset.hpp>
#include <evocase/sim/snake/robot.hpp>

#include <CLI/CLI.hpp>

#include <cstdint>
#include <optional>
#include <string>

inline void add_robot_options(CLI::App& command, evocase::snake::Robot& robot) {
    const auto add = [&](const char* name, auto& value, const char* help) {
        return add_setting(command, "Robot", name, value, help);
    };
    add("--modules", robot.modules, "Number of modules")
        ->check(CLI::Range(2, static_cast<int>(evocase::snake::max_modules)));
    add("--module-length", robot.module_length, "Length of a module (m)");
    add("--module-width", robot.module_width, "Side of a module's square section (m)");
    add("--module-mass", robot.module_mass, "Mass of a module (kg)");
    add("--torque", robot.torque, "Most torque of a servo (N m)");
    add("--friction", robot.friction, "Friction on the floor and steps");
    add("--link-friction", robot.link_friction, "Friction between links");
    add("--axes", robot.axes, "Hinge axes from the head, y (yaw) or p (pitch), repeated");
    command
        .add_flag("--self-collision,!--no-self-collision", robot.self_collision,
                  "Whether links collide with each other (default: yes)")
        ->group("Robot");
}

/// A named preset, and any of its values that the user gives in its place.
struct PresetOptions {
    std::string name = "paper";
    std::optional<double> step_height;
    std::optional<double> wall_friction;
    std::optional<bool> room;
    std::optional<double> mouth;
    std::optional<double> phase_lag_limit;
    std::optional<double> frequency;
    std::optional<double> cut_off;
    std::optional<double> distance_weight;

    void add_to(CLI::App& command) {
        const auto add = [&](const char* flag, auto& value, const char* help) {
            return command.add_option(flag, value, help)->group("Task");
        };
        add("--preset", name, "paper, easy or authors; the flags below change single values")
            ->capture_default_str();
        add("--step-height", step_height, "Height of steps (m)");
        add("--wall-friction", wall_friction, "Friction on walls");
        command
            .add_flag_function(
                "--room,!--no-room", [this](std::int64_t count) { room = count > 0; },
                "Whether the robot starts in a room")
            ->group("Task");
        add("--mouth", mouth, "Where the room opens into the corridor (x, m)");
        add("--phase-lag-limit", phase_lag_limit, "Search phase lags up to this size (rad)");
        add("--frequency", frequency, "Frequency of gaits that state none (Hz)");
        add("--cut-off", cut_off, "Fail if the head is in the room at this time (s; 0: never)");
        add("--distance-weight", distance_weight, "Cost of each metre short of the goal (s)");
    }

    evocase::snake::Preset preset() const {
        const evocase::snake::Preset named = evocase::snake::named_preset(name);
        const evocase::snake::Preset chosen{
            .step_height = step_height.value_or(named.step_height),
            .wall_friction = wall_friction.value_or(named.wall_friction),
            .room = room.value_or(named.room),
            .mouth = mouth.value_or(named.mouth),
            .phase_lag_limit = phase_lag_limit.value_or(named.phase_lag_limit),
            .frequency = frequency.value_or(named.frequency),
            .cut_off = cut_off.value_or(named.cut_off),
            .distance_weight = distance_weight.value_or(named.distance_weight)};
        chosen.validate();
        return chosen;
    }
};
