#pragma once

#include <evocase/sim/lattice/geometry.hpp>
#include <evocase/sim/lattice/map.hpp>
#include <evocase/sim/lattice/moves.hpp>
#include <evocase/sim/lattice/shapes.hpp>
#include <evocase/sim/lattice/terrain.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace evocase::lattice {

namespace detail {

class Robot;

/// What a sensor reads at each distance, and at 0, which stands for "nothing there".
inline constexpr auto intensities = [] {
    std::array<double, Map::longest_side + 1> table{};
    for (std::size_t distance = 1; distance < table.size(); ++distance) {
        table[distance] = 1.0 / static_cast<double>(distance);
    }
    return table;
}();

}  // namespace detail

/// What travels with a module. Nothing in it is ever cleared.
struct Memory {
    /// 0, 2, 4 or 6: east, north, west or south. A whole word, so that no padding is compared.
    std::uint64_t facing = 0;
    std::array<double, 4> registers{};
    /// The last message from each world direction.
    std::array<double, directions> inbox{};

    bool operator==(const Memory&) const = default;
};

/// The module whose turn it is, as a primitive or a C++ controller sees it.
///
/// A direction is a fraction of a turn anticlockwise from where the module faces: 0.25 is to its
/// left. Every effect is immediate.
class Module {
public:
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;

    /// Each returns whether the move was made.
    bool move_single(Quarter direction) { return move(in_world(direction), Group::single); }
    bool move_line(Quarter direction) { return move(in_world(direction), Group::line); }

    void rotate(Quarter direction) { memory_->facing = in_world(direction); }

    /// 1/n for a wall n steps away. Modules do not block the view.
    double sense_wall(Eighth direction) const {
        const Direction outward = in_world(direction);
        std::size_t distance = (*sightlines_)[outward];
        if (distance == far_away) [[unlikely]] {
            distance = terrain_->steps_to_wall(sightlines_, outward);
        }
        return detail::intensities[distance];
    }

    /// 1/n for a module n steps away, and 0 for none. Walls do not block the view.
    double sense_module(Eighth direction) const {
        return detail::intensities[view_->distance[in_world(direction)]];
    }

    /// The message is lost unless a module touches this one in that direction.
    void send(double message, Eighth direction) {
        const Direction outward = in_world(direction);
        memories_[view_->neighbour[outward]].inbox[turned(outward, 4)] = message;
    }

    /// The last message from that direction while a module touches there, and otherwise 0.
    double receive(Eighth direction) const {
        const Direction outward = in_world(direction);
        const std::array<double, 2> either{0, memory_->inbox[outward]};
        return either[view_->distance[outward] == 1 ? 1 : 0];
    }

    double get_register(Quarter number) const { return memory_->registers[number.index]; }
    void set_register(Quarter number, double value) { memory_->registers[number.index] = value; }

    /// Counts from 0.
    int turn() const {
        last_timed_turn_ = turn_;
        return turn_;
    }

    // The paper's modules know none of the following.
    std::size_t number() const { return static_cast<std::size_t>(memory_ - memories_.data()); }
    Cell cell() const { return terrain_->cell_of(sightlines_); }
    Direction facing() const { return static_cast<Direction>(memory_->facing); }
    const Map& map() const { return terrain_->map(); }

private:
    friend class detail::Robot;

    Module() = default;

    template <unsigned count>
    Direction in_world(Sector<count> direction) const {
        return turned(facing(), direction.eighths());
    }

    bool move(Direction direction, Group group) {
        const detail::Transition transition =
            view_->moves[detail::View::move_index(direction, group)];
        if ((*sightlines_)[direction] <= transition.reach) return false;
        if (transition.after == detail::Transition::untried) [[unlikely]] {
            return learn_and_move(direction, group);
        }
        view_ = shapes_.view(transition.after);
        sightlines_ += strides_[direction];
        return true;
    }

    [[gnu::noinline, gnu::cold]] bool learn_and_move(Direction direction, Group group) {
        const std::uint32_t index =
            shapes_.learn(shapes_.index_of(view_), number(), direction, group);
        view_ = shapes_.view(index);
        return move(direction, group);
    }

    // Together, the view and the sightlines say where every module is.
    const detail::View* view_ = nullptr;
    const Sightlines* sightlines_ = nullptr;
    Memory* memory_ = nullptr;
    int turn_ = 0;
    /// A state that comes back proves a cycle only if no module has looked at the clock since.
    mutable int last_timed_turn_ = -1;
    std::array<std::ptrdiff_t, directions> strides_{};
    const Terrain* terrain_ = nullptr;
    /// One for each module, and a last one for lost messages: a branch would be hard to predict.
    std::vector<Memory> memories_;
    detail::Shapes shapes_;
};

}  // namespace evocase::lattice
