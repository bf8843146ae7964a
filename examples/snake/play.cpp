// evocase-snake play: every gait of a file in one corridor.

#include "../common/run_flags.hpp"
#include "engine.hpp"
#include "scene.hpp"

#include <evocase/exec/threads.hpp>
#include <evocase/experiments/snake/report/replay.hpp>
#include <evocase/io/file.hpp>
#include <evocase/sim/snake/gait_file.hpp>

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
    std::string replay;
    SceneOptions scene;
    EngineOptions engine;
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
    const SceneOptions& scene = options.scene;
    const std::vector<snake::Gait> gaits =
        snake::read_gaits(options.gaits, scene.task.preset().frequency);
    if (!options.replay.empty()) {
        const Page page = options.engine.with_problem(scene.robot, [&](const auto& problem) {
            return snake::replay_page(problem.simulator(), gaits, scene.corridor());
        });
        write_file(options.replay, page.html());
    }
    print_episodes(
        options.engine.play(scene.robot, gaits, scene.corridor(), Threads{options.threads}));
}

}  // namespace

void add_play_command(CLI::App& app) {
    const auto options = std::make_shared<PlayOptions>();
    CLI::App& command = *app.add_subcommand("play", "Play every gait of a file in one corridor");
    command.add_option("--gaits", options->gaits, "CSV with amplitude, offset and phase_lag")
        ->required();
    options->scene.add_to(command);
    add_threads_option(command, options->threads);
    command.add_option("--replay", options->replay, "Also write a 3D replay of the first 8 gaits")
        ->type_name("FILE.html");
    options->engine.add_to(command);
    command.footer(
        "Examples:\n"
        "  evocase-snake play --gaits gaits.csv --corridor bump\n"
        "  evocase-snake play --gaits runs/gait/champion.csv --corridor long-a --replay a.html");
    command.callback([options] { play(*options); });
}
