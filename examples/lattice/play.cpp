// evocase-lattice play: every program of a file on every world of another.
// evocase-lattice worlds: what the worlds of a file look like, and whether they can be won.

#include "../common/run_flags.hpp"

#include <evocase/exec/threads.hpp>
#include <evocase/experiments/lattice/report/replay.hpp>
#include <evocase/experiments/lattice/report/terminal.hpp>
#include <evocase/io/file.hpp>
#include <evocase/sim/lattice/competition.hpp>
#include <evocase/sim/lattice/files.hpp>
#include <evocase/sim/lattice/results.hpp>
#include <evocase/sim/lattice/winnable.hpp>

#include <CLI/CLI.hpp>

#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace {

using namespace evocase;

struct PlayOptions {
    std::string programs;
    std::string worlds;
    lattice::Pairing pairing;
    bool winnable = false;
    bool draw = false;
    std::string replay;
    bool watch = false;
    double turns_per_second = lattice::WatchOptions{}.turns_per_second;
    std::size_t search_limit = lattice::WinnableOptions{}.limit;
    std::size_t threads = available_cores();
};

std::vector<lattice::Winnable> search_worlds(const std::vector<lattice::Map>& maps,
                                             const PlayOptions& options, const Threads& threads) {
    std::vector<lattice::Winnable> answers(maps.size());
    threads.for_each(maps.size(), [&](std::size_t index) {
        answers[index] = lattice::winnable(
            maps[index], {options.pairing.rules.keep_connected, options.search_limit});
    });
    return answers;
}

void play_programs(const PlayOptions& options) {
    const std::vector<gp::Tree> programs = lattice::read_programs(options.programs);
    const std::vector<lattice::Map> maps = lattice::read_maps(options.worlds);
    const Threads threads{options.threads};
    lattice::ResultTable table{programs, maps, options.pairing};
    if (!options.replay.empty()) {
        write_file(options.replay, lattice::replay_page(programs, maps, options.pairing).html());
    }
    if (options.watch) {
        return lattice::watch(programs, maps, options.pairing, options.turns_per_second);
    }
    if (options.winnable) table.show_beside(search_worlds(maps, options, threads));
    table.write(threads, [](std::string_view text) { fmt::print("{}", text); });
}

void describe_worlds(const PlayOptions& options) {
    const std::vector<lattice::Map> maps = lattice::read_maps(options.worlds);
    const std::vector<lattice::Winnable> answers =
        search_worlds(maps, options, Threads{options.threads});
    if (!options.draw) fmt::print("world,columns,rows,modules,turns,winnable\n");
    for (std::size_t index = 0; index < maps.size(); ++index) {
        const lattice::Map& map = maps[index];
        const std::string_view answer = lattice::name_of(answers[index]);
        if (options.draw) {
            fmt::print("; world {}, winnable: {}\n{}\n", index, answer, lattice::format_map(map));
        } else {
            fmt::print("{},{},{},{},{},{}\n", index, map.columns, map.rows, map.modules.size(),
                       map.turns, answer);
        }
    }
}

void add_world_options(CLI::App& command, PlayOptions& options) {
    command
        .add_option("--worlds", options.worlds,
                    "A table of genes r0..r9 or parameters a..j, or ASCII maps")
        ->required();
    command.add_flag("--keep-connected", options.pairing.rules.keep_connected,
                     "Refuse moves that split the robot");
    command
        .add_option("--search-limit", options.search_limit,
                    "Configurations to search before a world counts as unknown")
        ->check(CLI::Range(1, 1'000'000'000))
        ->capture_default_str();
    add_threads_option(command, options.threads);
}

}  // namespace

void add_play_command(CLI::App& app) {
    const auto options = std::make_shared<PlayOptions>();
    CLI::App& play = *app.add_subcommand("play", "Play every program on every world");
    play.add_option("--programs", options->programs, "S-expressions, each starting on a new line")
        ->required();
    add_world_options(play, *options);
    play.add_flag("--paired", options->pairing.is_paired,
                  "Play only the n-th program on the n-th world");
    play.add_flag("--winnable", options->winnable,
                  "Add a column that says whether the world can be won");
    play.add_option("--replay", options->replay, "Also write a replay of the first 48 competitions")
        ->type_name("FILE.html");
    play.add_flag("--watch", options->watch, "Show the competitions in the terminal, and no CSV");
    play.add_option("--watch-speed", options->turns_per_second, "Turns a second for --watch")
        ->capture_default_str();
    play.footer(
        "Examples:\n"
        "  evocase-lattice play --programs programs.txt --worlds worlds.csv\n"
        "  evocase-lattice play --programs run/champion.txt --worlds run/held-out.csv --watch\n"
        "  evocase-lattice play --programs run/champion.txt --worlds map.txt --replay map.html");
    play.callback([options] { play_programs(*options); });

    CLI::App& worlds = *app.add_subcommand("worlds", "Say whether each world can be won at all");
    add_world_options(worlds, *options);
    worlds.add_flag("--draw", options->draw, "Print the worlds as ASCII maps");
    worlds.callback([options] { describe_worlds(*options); });
}
