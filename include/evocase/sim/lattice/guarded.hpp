#pragma once

#include <evocase/core/format.hpp>
#include <evocase/genome/gp/ops.hpp>
#include <evocase/sim/lattice/geometry.hpp>
#include <evocase/sim/lattice/language.hpp>

#include <array>
#include <string>
#include <string_view>
#include <vector>

// Moves that tend to keep the robot in one piece. They are knowledge of the task, not the paper's.

namespace evocase::lattice {

namespace detail {

/// The eight directions, spelled with the paper's six constants.
inline constexpr std::array<std::string_view, directions> spelled_directions{
    "0.0",  "(ProtectedDiv 0.25 (ProtectedDiv 1.0 0.5))",
    "0.25", "(ProtectedDiv 0.25 0.75)",
    "0.5",  "(ProtectedDiv 0.5 0.75)",
    "0.75", "(ProtectedDiv 0.25 (ProtectedDiv -1.0 0.5))"};

inline std::string guarded_move(std::string_view move, Direction way) {
    const auto sensor = [&](unsigned eighths) {
        return fmt::format("(ReadSensorSelf {})", spelled_directions[turned(way, eighths)]);
    };
    const auto stays_in_touch = [&](unsigned corner, unsigned side) {
        return fmt::format("(If (LessThan {} 1.0) (LessThan 0.0 1.0) (LessThan 0.75 {}))",
                           sensor(corner), sensor(side));
    };
    return fmt::format("(And (And (LessThan {} 1.0) {}) (And {} ({} {})))", sensor(4),
                       stays_in_touch(3, 2), stays_in_touch(5, 6), move, spelled_directions[way]);
}

}  // namespace detail

/// Macros from SingleAhead, SingleLeft, SingleBack and SingleRight to LineRight. Each moves only if
/// no module is directly behind, and each module on a rear diagonal has another beside the mover.
inline std::vector<gp::Primitive> guarded_moves() {
    constexpr std::array ways{"Ahead", "Left", "Back", "Right"};
    std::vector<gp::Primitive> macros;
    for (const std::string group : {"Single", "Line"}) {
        for (Direction way = 0; way < directions; way += 2) {
            macros.push_back(
                gp::macro<bool>(group + ways[way / 2], detail::guarded_move("Move" + group, way)));
        }
    }
    return macros;
}

/// The paper's language with the guarded moves. Its plain trees are trees of `language` too.
inline const Language guarded_language = language.with(guarded_moves());

}  // namespace evocase::lattice
