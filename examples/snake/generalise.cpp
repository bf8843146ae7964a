// evocase-snake generalise: gaits from unseen starts and in unseen long corridors.

#include "../common/run_flags.hpp"
#include "engine.hpp"
#include "options.hpp"

#include <evocase/experiments/snake/generalisation.hpp>
#include <evocase/io/csv.hpp>
#include <evocase/sim/snake/gait_file.hpp>
#include <evocase/study/statistics.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <vector>

namespace {

using namespace evocase;

struct GeneraliseOptions {
    std::string gaits;
    snake::UnseenOptions unseen;
    PresetOptions task;
    EngineOptions engine;
    std::size_t threads = available_cores();
};

void print_mean_share(const char* what, const std::vector<snake::Generalisation>& results,
                      double snake::Generalisation::*share) {
    std::vector<double> percentages;
    percentages.reserve(results.size());
    for (const snake::Generalisation& result : results) percentages.push_back(100 * result.*share);
    const Summary summary = summarise(percentages);
    fmt::print(stderr, "{}: {:.1f}% (95% interval over gaits: {:.1f} to {:.1f})\n", what,
               summary.mean, std::max(0.0, summary.low), std::min(100.0, summary.high));
}

void generalise(const GeneraliseOptions& options) {
    const snake::Preset preset = options.task.preset();
    const std::vector<snake::Gait> gaits = snake::read_gaits(options.gaits, preset.frequency);
    SnakeArena arena = options.engine.arena(options.unseen.robot, Threads{options.threads});
    const auto results = snake::generalisation(arena, gaits, preset, options.unseen);
    fmt::print("gait,all_four,short,long\n");
    for (std::size_t gait = 0; gait < results.size(); ++gait) {
        const auto [all_four, short_episodes, long_episodes] = results[gait];
        fmt::print("{}", csv_row(gait, all_four, short_episodes, long_episodes));
    }
    if (results.size() < 2) return;
    print_mean_share("all four", results, &snake::Generalisation::all_four);
    print_mean_share("short", results, &snake::Generalisation::short_episodes);
    print_mean_share("long", results, &snake::Generalisation::long_episodes);
}

}  // namespace

void add_generalise_command(CLI::App& app) {
    const auto options = std::make_shared<GeneraliseOptions>();
    CLI::App& command =
        *app.add_subcommand("generalise", "Test gaits from unseen starts and in unseen corridors");
    const auto add = [&](const char* name, auto& value, const char* help) {
        add_setting(command, "Options", name, value, help);
    };
    command.add_option("--gaits", options->gaits, "CSV of gaits, as for play")->required();
    add("--starts", options->unseen.starts, "Perturbed starts in the four short corridors");
    add("--long", options->unseen.long_corridors, "Random long corridors");
    add("--seed", options->unseen.seed, "Seed of the starts and corridors");
    add_threads_option(command, options->threads);
    options->engine.add_to(command);
    options->task.add_to(command);
    add_robot_options(command, options->unseen.robot);
    command.callback([options] { generalise(*options); });
}
