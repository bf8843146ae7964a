#pragma once

#include <evocase/sim/lattice/geometry.hpp>
#include <evocase/sim/lattice/moves.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

namespace evocase::lattice::detail {

/// All that one module of one shape can sense and do, walls aside.
struct View {
    static constexpr std::uint32_t unknown = 0xFFFFFFFF;
    static constexpr std::uint16_t blocked = 0xFFFF;

    /// Moves go along the four even directions, which leaves the odd entries for line moves.
    static std::size_t move_index(Direction direction, Group group) {
        return direction + (group == Group::line ? 1 : 0);
    }

    /// For each move, this module's view afterwards.
    std::array<std::uint32_t, directions> after{unknown, unknown, unknown, unknown,
                                                unknown, unknown, unknown, unknown};
    /// For each move, how many cells ahead must be clear of walls; 0 until it has been tried.
    std::array<std::uint16_t, directions> reach{};
    /// For each direction, the steps to the nearest module, or 0, and that module's number.
    std::array<std::uint16_t, directions> distance{};
    std::array<std::uint8_t, directions> nearest{};
    /// This module's cell, counted from the south-west corner of the shape's bounding box.
    std::int16_t x = 0;
    std::int16_t y = 0;

    Cell place() const { return {x, y}; }
};

/// Remembers the shapes that a robot has taken, wherever it stood, and what each move makes of
/// them. Robots keep to a few shapes, so nearly every move and sensor is one look-up.
///
/// A shape has one view for each of its modules, side by side in the modules' order.
class Shapes {
public:
    /// Keeps what has been learnt if neither the rules nor the number of modules change.
    void prepare(std::size_t modules, Rules rules) {
        if (modules == modules_ && rules == rules_) return;
        modules_ = modules;
        rules_ = rules;
        forget();
    }

    const View* view(std::uint32_t index) const { return views_.data() + index; }
    std::uint32_t index_of(const View* view) const {
        return static_cast<std::uint32_t>(view - views_.data());
    }

    /// Rises whenever all shapes are forgotten, after which their indices mean something else.
    std::uint64_t epoch() const { return epoch_; }

    /// The view of module 0. Like learn(), it may move the views in memory.
    std::uint32_t find(std::span<const Cell> cells) {
        if (views_.size() >= most_views) forget();
        cells_.assign(cells.begin(), cells.end());
        return find_or_add();
    }

    /// Works out a move that has not been tried. Returns the index that view `index` has now.
    std::uint32_t learn(std::uint32_t index, std::size_t mover, Direction direction, Group group) {
        cells_.resize(modules_);
        for (std::size_t module = 0; module < modules_; ++module) {
            cells_[module] = views_[index - mover + module].place();
        }
        const auto number = static_cast<std::uint32_t>(mover);
        if (views_.size() >= most_views) {
            forget();
            index = find_or_add() + number;
        }
        const Cell origin = cells_[mover];
        const std::size_t move = View::move_index(direction, group);
        if (const auto target = slide(cells_, mover, direction, group, rules_)) {
            const std::uint32_t after = find_or_add() + number;
            views_[index].after[move] = after;
            views_[index].reach[move] = steps_across(*target - origin);
        } else {
            views_[index].reach[move] = View::blocked;
        }
        return index;
    }

private:
    // About 10 MB. A robot that has split can take millions of shapes.
    static constexpr std::size_t most_views = std::size_t{1} << 17;

    static std::uint16_t steps_across(Cell gap) {
        return static_cast<std::uint16_t>(std::max(std::abs(gap.x), std::abs(gap.y)));
    }

    void forget() {
        views_.clear();
        buckets_.assign(64, View::unknown);
        ++epoch_;
    }

    std::uint32_t find_or_add() {
        Cell corner = cells_[0];
        for (const Cell cell : cells_)
            corner = {std::min(corner.x, cell.x), std::min(corner.y, cell.y)};
        for (Cell& cell : cells_) cell = cell - corner;
        if (2 * views_.size() >= buckets_.size() * modules_) grow_buckets();
        std::uint32_t& first = bucket([&](std::size_t module) { return cells_[module]; });
        if (first == View::unknown) {
            first = static_cast<std::uint32_t>(views_.size());
            for (const Cell cell : cells_) views_.push_back(view_from(cell));
        }
        return first;
    }

    // Open addressing: the bucket that holds the shape, or else the empty one where it belongs.
    template <class CellOf>
    std::uint32_t& bucket(CellOf cell_of) {
        std::uint64_t hash = 0;
        for (std::size_t module = 0; module < modules_; ++module) {
            const Cell cell = cell_of(module);
            hash = (hash + static_cast<std::uint64_t>(cell.x << 10 | cell.y)) * 0x9e3779b97f4a7c15;
        }
        for (hash >>= 40;; ++hash) {
            std::uint32_t& first = buckets_[hash & (buckets_.size() - 1)];
            if (first == View::unknown) return first;
            std::size_t same = 0;
            while (same < modules_ && views_[first + same].place() == cell_of(same)) ++same;
            if (same == modules_) return first;
        }
    }

    void grow_buckets() {
        buckets_.assign(4 * buckets_.size(), View::unknown);
        for (std::size_t first = 0; first < views_.size(); first += modules_) {
            const auto cell_of = [&](std::size_t module) { return views_[first + module].place(); };
            bucket(cell_of) = static_cast<std::uint32_t>(first);
        }
    }

    View view_from(Cell origin) const {
        View view{.x = static_cast<std::int16_t>(origin.x),
                  .y = static_cast<std::int16_t>(origin.y)};
        for (std::size_t other = 0; other < modules_; ++other) {
            const Cell gap = cells_[other] - origin;
            const std::uint16_t distance = steps_across(gap);
            const Cell step{std::clamp(gap.x, -1, 1), std::clamp(gap.y, -1, 1)};
            if (distance == 0 || distance * step != gap) continue;
            const auto direction = static_cast<std::size_t>(
                std::find(steps.begin(), steps.end(), step) - steps.begin());
            if (view.distance[direction] != 0 && view.distance[direction] < distance) continue;
            view.distance[direction] = distance;
            view.nearest[direction] = static_cast<std::uint8_t>(other);
        }
        return view;
    }

    std::size_t modules_ = 0;
    Rules rules_;
    std::uint64_t epoch_ = 0;
    std::vector<View> views_;
    std::vector<std::uint32_t> buckets_;
    std::vector<Cell> cells_;
};

}  // namespace evocase::lattice::detail
