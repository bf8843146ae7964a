#pragma once

#include <evocase/sim/lattice/geometry.hpp>
#include <evocase/sim/lattice/module.hpp>
#include <evocase/sim/lattice/moves.hpp>
#include <evocase/sim/lattice/shapes.hpp>
#include <evocase/sim/lattice/terrain.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace evocase::lattice::detail {

/// Where all modules are, in two numbers.
struct Pose {
    const Sightlines* sightlines = nullptr;
    std::size_t view = 0;

    bool operator==(const Pose&) const = default;
};

/// A robot on a terrain, taking turns. Between turns, module 0 is the current one.
class Robot {
public:
    /// `terrain` must outlive the competition.
    void start(const Terrain& terrain, Rules rules) {
        const std::vector<Cell>& cells = terrain.start();
        module_.terrain_ = &terrain;
        module_.shapes_.prepare(cells.size(), rules);
        module_.memories_.assign(cells.size() + 1, Memory{});
        module_.memory_ = module_.memories_.data();
        module_.turn_ = 0;
        module_.clock_uses_ = {};
        for (Direction direction = 0; direction < directions; ++direction) {
            module_.strides_[direction] = terrain.stride(steps[direction]);
        }
        goal_ = terrain.sightlines({0, terrain.map().goal_row});
        set_pose({terrain.sightlines(cells[0]), module_.shapes_.find(cells)});
    }

    /// Calls `control(module)` for each working module in order.
    template <class Control>
    void play_turn(Control&& control) {
        const Placement* placements = module_.map().modules.data();
        const std::ptrdiff_t last = std::ssize(module_.map().modules) - 1;
        const std::ptrdiff_t row = row_stride();
        for (std::ptrdiff_t number = 0; number < last; ++number) {
            if (!placements[number].is_broken) control(module_);
            pass_on(1, row);
        }
        if (!placements[last].is_broken) control(module_);
        pass_on(-last, row);
        ++module_.turn_;
    }

    /// Goes back to module 0 after a controller has thrown.
    void abandon_turn() { pass_on(-static_cast<std::ptrdiff_t>(module_.number()), row_stride()); }

    bool is_in_goal() const {
        return module_.sightlines_ - module_.view_->y * row_stride() >= goal_;
    }

    int turns_played() const { return module_.turn_; }
    const ClockUses& clock_uses() const { return module_.clock_uses_; }
    std::size_t size() const { return module_.memories_.size() - 1; }
    std::span<const Memory> memories() const { return {module_.memories_.data(), size()}; }

    /// Writes each module's cell, also in the middle of a turn.
    void locate(std::span<Cell> cells) const {
        const Cell corner = module_.cell() - module_.view_->place();
        const View* first = module_.view_ - module_.number();
        for (std::size_t number = 0; number < cells.size(); ++number) {
            cells[number] = corner + first[number].place();
        }
    }

    /// Poses can be compared and restored only within one epoch.
    std::uint64_t epoch() const { return module_.shapes_.epoch(); }
    Pose pose() const { return {module_.sightlines_, module_.shapes_.index_of(module_.view_)}; }

    void set_pose(Pose pose) {
        module_.sightlines_ = pose.sightlines;
        module_.view_ = module_.shapes_.view(pose.view);
    }

private:
    std::ptrdiff_t row_stride() const { return module_.strides_[2]; }

    void pass_on(std::ptrdiff_t places, std::ptrdiff_t row) {
        const Cell step = module_.view_[places].place() - module_.view_->place();
        module_.sightlines_ += step.y * row + step.x;
        module_.view_ += places;
        module_.memory_ += places;
    }

    Module module_;
    const Sightlines* goal_ = nullptr;
};

}  // namespace evocase::lattice::detail
