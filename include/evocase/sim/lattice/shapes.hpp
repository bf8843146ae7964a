#pragma once

#include <evocase/sim/lattice/geometry.hpp>
#include <evocase/sim/lattice/moves.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

namespace evocase::lattice::detail {

/// What a move does to a shape.
struct Transition {
    static constexpr std::uint32_t untried = 0xFFFFFF;
    static constexpr std::uint32_t blocked = 0xFF;

    /// How many cells ahead of the mover must be clear of walls.
    std::uint32_t reach : 8 = 1;
    /// The mover's view afterwards.
    std::uint32_t after : 24 = untried;
};

/// All that one module of one shape can sense and do, walls aside. It fills one cache line.
struct alignas(64) View {
    /// Moves go along the four even directions, which leaves the odd entries for line moves.
    static std::size_t move_index(Direction direction, Group group) {
        return direction + (group == Group::line ? 1 : 0);
    }

    std::array<Transition, directions> moves{};
    /// For each direction, the steps to the nearest module, or 0.
    std::array<std::uint16_t, directions> distance{};
    /// For each direction, the number of the module that touches, or else the number of modules.
    std::array<std::uint8_t, directions> neighbour{};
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

    const View* view(std::size_t index) const { return views_.data() + index; }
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
            views_[index].moves[move] = {steps_across(*target - origin) & Transition::blocked,
                                         after & Transition::untried};
        } else {
            views_[index].moves[move].reach = Transition::blocked;
        }
        return index;
    }

private:
    // 8 MB. A robot that has split can take millions of shapes.
    static constexpr std::size_t most_views = std::size_t{1} << 17;

    /// With its hash beside it, a shape is rarely fetched only to be found different.
    struct Bucket {
        static constexpr std::uint32_t empty = 0xFFFFFFFF;

        std::uint32_t hash = 0;
        std::uint32_t first_view = empty;
    };

    static std::uint16_t steps_across(Cell gap) {
        return static_cast<std::uint16_t>(std::max(std::abs(gap.x), std::abs(gap.y)));
    }

    void forget() {
        views_.clear();
        buckets_.assign(std::max<std::size_t>(64, buckets_.size()), {});
        ++epoch_;
    }

    std::uint32_t find_or_add() {
        Cell corner = cells_[0];
        for (const Cell cell : cells_)
            corner = {std::min(corner.x, cell.x), std::min(corner.y, cell.y)};
        std::uint64_t mixed = 0;
        for (Cell& cell : cells_) {
            cell = cell - corner;
            mixed =
                (mixed + static_cast<std::uint64_t>(cell.x << 10 | cell.y)) * 0x9e3779b97f4a7c15;
        }
        if (2 * views_.size() > buckets_.size() * modules_) grow();
        const auto hash = static_cast<std::uint32_t>(mixed >> 32);
        Bucket& bucket = probe(
            hash, [&](const Bucket& other) { return other.hash == hash && holds_cells(other); });
        if (bucket.first_view == Bucket::empty) {
            bucket = {hash, static_cast<std::uint32_t>(views_.size())};
            add_views();
        }
        return bucket.first_view;
    }

    // Open addressing: the bucket that matches, or else the empty one where the shape belongs.
    template <class Matches>
    Bucket& probe(std::size_t hash, Matches matches) {
        for (;; ++hash) {
            Bucket& bucket = buckets_[hash & (buckets_.size() - 1)];
            if (bucket.first_view == Bucket::empty || matches(bucket)) return bucket;
        }
    }

    bool holds_cells(const Bucket& bucket) const {
        return std::equal(cells_.begin(), cells_.end(), view(bucket.first_view),
                          [](Cell cell, const View& known) { return cell == known.place(); });
    }

    void grow() {
        // Pages that are never touched cost nothing, and the views are then not copied again.
        if (views_.size() > most_views / 256) views_.reserve(most_views + 2 * modules_);
        for (const Bucket& old :
             std::exchange(buckets_, std::vector<Bucket>(4 * buckets_.size()))) {
            if (old.first_view != Bucket::empty)
                probe(old.hash, [](const Bucket&) { return false; }) = old;
        }
    }

    void add_views() {
        const std::size_t first = views_.size();
        for (const Cell cell : cells_) {
            View& view = views_.emplace_back();
            view.neighbour.fill(static_cast<std::uint8_t>(modules_));
            view.x = static_cast<std::int16_t>(cell.x);
            view.y = static_cast<std::int16_t>(cell.y);
        }
        for (std::size_t from = 0; from < modules_; ++from) {
            for (std::size_t to = 0; to < from; ++to) {
                const Cell gap = cells_[to] - cells_[from];
                const Direction direction = bearing(gap);
                const std::uint16_t distance = steps_across(gap);
                if (distance * steps[direction] != gap) continue;
                show(views_[first + from], direction, distance, to);
                show(views_[first + to], turned(direction, 4), distance, from);
            }
        }
        // A module that touches no other has no grip, and is common in a robot that has split.
        for (View& view : std::span{views_}.subspan(first)) {
            if (std::find(view.distance.begin(), view.distance.end(), 1) != view.distance.end())
                continue;
            view.moves.fill({.reach = Transition::blocked});
        }
    }

    static Direction bearing(Cell gap) {
        constexpr std::array<Direction, 9> by_signs{5, 6, 7, 4, 0, 0, 3, 2, 1};
        const int index = 4 + 3 * std::clamp(gap.y, -1, 1) + std::clamp(gap.x, -1, 1);
        return by_signs[static_cast<std::size_t>(index)];
    }

    static void show(View& view, Direction direction, std::uint16_t distance, std::size_t module) {
        if (view.distance[direction] != 0 && view.distance[direction] < distance) return;
        view.distance[direction] = distance;
        if (distance == 1) view.neighbour[direction] = static_cast<std::uint8_t>(module);
    }

    std::size_t modules_ = 0;
    Rules rules_;
    std::uint64_t epoch_ = 0;
    std::vector<View> views_;
    std::vector<Bucket> buckets_;
    std::vector<Cell> cells_;
};

}  // namespace evocase::lattice::detail
