#pragma once

// The flags that put one robot at the start of one corridor.

#include "options.hpp"

#include <evocase/sim/snake/corridors/layout_file.hpp>

#include <CLI/CLI.hpp>

#include <string>

struct SceneOptions {
    std::string name_or_path;
    PresetOptions task;
    evocase::snake::Perturbation start;
    evocase::snake::Robot robot;

    void add_to(CLI::App& command) {
        const std::string help =
            fmt::format("{}, or a file of pieces", fmt::join(evocase::snake::corridor_names, ", "));
        command.add_option("--corridor", name_or_path, help)->required();
        task.add_to(command);
        command.add_option("--start-turn", start.turn, "Turn the robot at the start (rad)")
            ->group("Task");
        command.add_option("--start-dx", start.dx, "Move it along x (m)")->group("Task");
        command.add_option("--start-dy", start.dy, "Move it along y (m)")->group("Task");
        add_robot_options(command, robot);
    }

    evocase::snake::Corridor corridor() const {
        return evocase::snake::load_corridor(name_or_path, task.preset(), robot)
            .starting_from(start);
    }
};
