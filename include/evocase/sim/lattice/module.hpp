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
class ClockWatch;

/// The last turns in which the clock was used. A state that comes back proves a cycle only if the
/// clock has made no difference since.
struct ClockUses {
    int read = -1;
    /// A use whose result might be another in a later turn.
    int telling = -1;
    /// A use whose result comes back every third turn.
    int in_thirds = -1;
};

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
        clock_uses_.read = turn_;
        clock_uses_.telling = turn_;
        return turn_;
    }

    // The paper's modules know none of the following.
    std::size_t number() const { return static_cast<std::size_t>(memory_ - memories_.data()); }
    Cell cell() const { return terrain_->cell_of(sightlines_); }
    Direction facing() const { return static_cast<Direction>(memory_->facing); }
    const Map& map() const { return terrain_->map(); }

private:
    friend class detail::Robot;
    friend class detail::ClockWatch;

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

    // Together, the view and the sightlines say where every module is. The three pointers that
    // change lie apart, or a compiler would update two as one vector, which stalls the processor.
    const detail::View* view_ = nullptr;
    const Terrain* terrain_ = nullptr;
    const Sightlines* sightlines_ = nullptr;
    int turn_ = 0;
    mutable detail::ClockUses clock_uses_;
    Memory* memory_ = nullptr;

    std::array<std::ptrdiff_t, directions> strides_{};
    /// One for each module, and a last one for lost messages: a branch would be hard to predict.
    std::vector<Memory> memories_;
    detail::Shapes shapes_;
};

}  // namespace evocase::lattice
