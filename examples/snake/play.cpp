// evocase-snake play: every gait of a file in one corridor.

#include "options.hpp"

#include <evocase/exec/threads.hpp>
#include <evocase/sim/snake/gait_file.hpp>
#include <evocase/sim/snake/named_corridors.hpp>
#include <evocase/sim/snake/play.hpp>

#include <CLI/CLI.hpp>

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace {

using namespace evocase;

struct PlayOptions {
    std::string gaits;
    std::string corridor;
    PresetOptions task;
    snake::Robot robot;
    snake::SimulatorOptions simulator;
    snake::Perturbation start;
    std::size_t threads = available_cores();
};

void print_episodes(const std::vector<snake::Episode>& episodes) {
    fmt::print("gait,reached,time,distance,dx,dy\n");
    for (std::size_t gait = 0; gait < episodes.size(); ++gait) {
        const snake::Episode& episode = episodes[gait];
        fmt::print("{},{:d},{:.4f},{:.6f},{:.6f},{:.6f}\n", gait, episode.reached, episode.time,
                   episode.distance, episode.displacement.x, episode.displacement.y);
        if (episode.faulted) {
            fmt::print(stderr, "gait {}: the simulation broke down, which counts as a failure\n",
                       gait);
        }
    }
}

void play(const PlayOptions& options) {
    const snake::Preset preset = options.task.preset();
    const std::vector<snake::Gait> gaits = snake::read_gaits(options.gaits, preset.frequency);
    const snake::Corridor corridor =
        snake::named_corridor(options.corridor, preset).starting_from(options.start);
    const snake::Simulator simulator{options.robot, options.simulator};
    print_episodes(snake::play_all(simulator, gaits, corridor, Threads{options.threads}));
}

}  // namespace

void add_play_command(CLI::App& app) {
    const auto options = std::make_shared<PlayOptions>();
    CLI::App& command = *app.add_subcommand("play", "Play every gait of a file in one corridor");
    command.add_option("--gaits", options->gaits, "CSV with amplitude, offset and phase_lag")
        ->required();
    command
        .add_option("--corridor", options->corridor,
                    fmt::format("{}", fmt::join(snake::corridor_names, ", ")))
        ->required();
    command.add_option("--threads", options->threads, "Threads (default: all cores)")
        ->check(CLI::Range(1, static_cast<int>(Threads::most)));
    add_instruction_set_option(command, options->simulator.instruction_set);
    options->task.add_to(command);
    command.add_option("--start-turn", options->start.turn, "Turn the robot at the start (rad)")
        ->group("Task");
    command.add_option("--start-dx", options->start.dx, "Move it along x (m)")->group("Task");
    command.add_option("--start-dy", options->start.dy, "Move it along y (m)")->group("Task");
    add_robot_options(command, options->robot);
    command.callback([options] { play(*options); });
}
