#pragma once

#include <evocase/experiments/lattice/report/assets/replay_script.hpp>
#include <evocase/report/assets/player_script.hpp>
#include <evocase/report/page.hpp>
#include <evocase/sim/lattice/competition.hpp>
#include <evocase/sim/lattice/results.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace evocase::lattice {

/// How a competition ended, in words.
inline std::string verdict(bool won, int turns) {
    return fmt::format("{} {} turn{}", won ? "won in" : "lost after", turns, turns == 1 ? "" : "s");
}

namespace detail {

/// Walls are unbroken runs along a row: x, y and length.
inline std::string world_json(const Map& map) {
    std::vector<std::string> runs;
    for (int y = 0; y < map.rows; ++y) {
        for (int x = 0; x < map.columns; ++x) {
            const int first = x;
            while (x < map.columns && map.is_wall({x, y})) ++x;
            if (x > first) runs.push_back(fmt::format("[{},{},{}]", first, y, x - first));
        }
    }
    const auto is_broken = [](const Placement& module) { return module.is_broken ? '1' : '0'; };
    return fmt::format(R"({{"columns":{},"rows":{},"goal":{},"broken":{},"walls":[{}]}})",
                       map.columns, map.rows, map.goal_row, json_array(map.modules, is_broken),
                       fmt::join(runs, ","));
}

inline std::string frame_json(const Snapshot& state) {
    return json_array(state.modules, [](const ModuleState& module) {
        return fmt::format("{},{},{}", module.cell.x, module.cell.y, module.memory.facing);
    });
}

}  // namespace detail

/// Competitions for a page to play. It works with any controller and any map.
class Replay {
public:
    /// A scene keeps this many positions of modules at most: 3,125 turns of the paper's robot.
    static constexpr std::size_t most_positions = 50'000;

    explicit Replay(Rules rules = {}) : rules_{rules} {}

    /// Plays a competition, and keeps it as a scene, with a frame after each module has run. For a
    /// tree, pass `language.compile<void>(tree)`. `is_hopeless` marks a map that cannot be won.
    template <Controller C>
    Result record(const std::string& name, C&& controller, const Map& map,
                  bool is_hopeless = false) {
        Competition competition{map, rules_};
        std::vector<std::string> frames{detail::frame_json(competition.snapshot())};
        const auto works = [](const Placement& module) { return !module.is_broken; };
        const auto working = std::count_if(map.modules.begin(), map.modules.end(), works);
        while (!competition.is_over() && frames.size() * map.modules.size() < most_positions) {
            competition.step([&](Module& module) {
                controller(module);
                frames.push_back(detail::frame_json(competition.snapshot()));
            });
        }
        const int turns_shown = competition.turns();
        Result result = competition.finish(controller);
        std::string words = verdict(result.won, result.turns);
        if (is_hopeless) words += ", in a world that cannot be won";
        if (turns_shown < result.turns) words += fmt::format(" (the first {} shown)", turns_shown);
        scenes_.push_back(fmt::format(
            R"({{"name":{},"verdict":{},"passed":{},"isHopeless":{},"world":{},"framesPerTurn":{},)"
            R"("frames":[{}]}})",
            json_string(name), json_string(words), result.won, is_hopeless, detail::world_json(map),
            std::max<std::ptrdiff_t>(working, 1), fmt::join(frames, ",")));
        return result;
    }

    /// Adds the player, unless there is no scene.
    void add_to(Page& page) const {
        if (scenes_.empty()) return;
        page.widget("latticeReplay", fmt::format("[{}]", fmt::join(scenes_, ",\n")),
                    {evocase::assets::player_script, assets::replay_script});
    }

    /// Adds pictures of how the lost scenes ended. The page must already have this replay only.
    void add_failures_to(Page& page) const {
        if (!scenes_.empty()) page.widget("latticeFailures", "null", {});
    }

private:
    Rules rules_;
    std::vector<std::string> scenes_;
};

/// Calls `use(name, program, map)` for the first `most` rows of a ResultTable. Returns how many
/// rows there are in all.
template <class Use>
std::size_t for_each_match(std::span<const gp::Tree> programs, std::span<const Map> maps,
                           Pairing pairing, std::size_t most, Use use) {
    const std::size_t rows = pairing.matches(programs.size(), maps.size());
    for (std::size_t row = 0; row < std::min(rows, most); ++row) {
        const auto [program, map] = pairing.players(row, maps.size());
        const std::string world = fmt::format("world {}", map);
        use(programs.size() == 1 ? world : fmt::format("program {}, {}", program, world),
            language.compile<void>(programs[program]), maps[map]);
    }
    return rows;
}

/// A page of nothing but a replay: a scene for each of the first `most` rows of a ResultTable.
inline Page replay_page(std::span<const gp::Tree> programs, std::span<const Map> maps,
                        Pairing pairing = {}, std::size_t most = 48) {
    Replay replay{pairing.rules};
    const std::size_t rows = for_each_match(programs, maps, pairing, most,
                                            [&](const auto&... match) { replay.record(match...); });
    Page page{"Lattice robot"};
    if (rows > most) page.paragraph(fmt::format("The first {} of {} competitions.", most, rows));
    replay.add_to(page);
    return page;
}

}  // namespace evocase::lattice
