#pragma once

#include <evocase/sim/lattice/geometry.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <span>
#include <utility>
#include <vector>

// How the sliding squares of Pamecha et al. move. Walls give no grip, so they matter only at the
// target cell, and everything here depends on the modules alone.

namespace evocase::lattice {

struct Rules {
    /// Refuse a move after which the modules are not in one piece, counting corner contact.
    bool keep_connected = false;

    bool operator==(const Rules&) const = default;
};

/// What a move shifts: the module alone, or the unbroken run through it along the move's axis.
enum class Group : std::uint8_t { single, line };

inline bool is_connected(std::span<const Cell> modules) {
    std::array<Cell, 8> few;
    std::vector<Cell> many(modules.size() > few.size() ? modules.size() : 0);
    const std::span<Cell> cells{many.empty() ? few.data() : many.data(), modules.size()};
    std::copy(modules.begin(), modules.end(), cells.begin());
    // The cells before `joined` are known to hang together.
    std::size_t joined = std::min<std::size_t>(1, cells.size());
    for (std::size_t from = 0; from < joined; ++from) {
        for (std::size_t other = joined; other < cells.size(); ++other) {
            const Cell gap = cells[other] - cells[from];
            if (std::abs(gap.x) <= 1 && std::abs(gap.y) <= 1)
                std::swap(cells[other], cells[joined++]);
        }
    }
    return joined == cells.size();
}

/// Makes the move of module `mover` as if there were no walls, and returns the cell that the front
/// of its group enters. If the move is not allowed, `modules` stays as it was.
inline std::optional<Cell> slide(std::span<Cell> modules, std::size_t mover, Direction direction,
                                 Group group, Rules rules) {
    const Cell step = steps[direction];
    const Cell side = steps[turned(direction, 2)];
    // Positions in the frame of the move: x counts cells ahead of the mover, and y to its left.
    const auto seen = [&, origin = modules[mover]](Cell cell) {
        const Cell gap = cell - origin;
        return Cell{gap.x * step.x + gap.y * step.y, gap.x * side.x + gap.y * side.y};
    };
    const auto is_on_axis = [&, origin = modules[mover]](int ahead) {
        return std::find(modules.begin(), modules.end(), origin + ahead * step) != modules.end();
    };

    int front = 0;
    int rear = 0;
    while (group == Group::line && is_on_axis(front + 1)) ++front;
    while (group == Group::line && is_on_axis(rear - 1)) --rear;
    if (group == Group::single && is_on_axis(1)) return std::nullopt;

    // A module beside the group can be pushed against, and one beside the target pulled on.
    const auto gives_grip = [&](Cell cell) {
        const Cell place = seen(cell);
        return std::abs(place.y) == 1 && place.x >= rear && place.x <= front + 1;
    };
    if (std::none_of(modules.begin(), modules.end(), gives_grip)) return std::nullopt;

    const Cell target = modules[mover] + (front + 1) * step;
    const auto shift = [&](int first, int last, int distance) {
        for (Cell& cell : modules) {
            const Cell place = seen(cell);
            if (place.y == 0 && place.x >= first && place.x <= last) cell = cell + distance * step;
        }
    };
    shift(rear, front, 1);
    if (!rules.keep_connected || is_connected(modules)) return target;
    shift(rear + 1, front + 1, -1);
    return std::nullopt;
}

}  // namespace evocase::lattice
