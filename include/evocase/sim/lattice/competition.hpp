#pragma once

#include <evocase/core/error.hpp>
#include <evocase/genome/gp/tree.hpp>
#include <evocase/sim/lattice/language.hpp>
#include <evocase/sim/lattice/map.hpp>
#include <evocase/sim/lattice/module.hpp>
#include <evocase/sim/lattice/moves.hpp>
#include <evocase/sim/lattice/robot.hpp>
#include <evocase/sim/lattice/simulator.hpp>
#include <evocase/sim/lattice/terrain.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace evocase::lattice {

/// What runs in each working module, once a turn: a lambda, or a compiled tree.
template <class C>
concept Controller = std::invocable<C&, Module&>;

struct ModuleState {
    Cell cell;
    bool is_broken = false;
    Memory memory;

    bool operator==(const ModuleState&) const = default;
};

/// A competition between two turns.
struct Snapshot {
    /// How many have been played.
    int turns = 0;
    bool won = false;
    std::vector<ModuleState> modules;

    bool operator==(const Snapshot&) const = default;
};

/// A competition that is played turn by turn, with no shortcuts.
class Competition {
public:
    explicit Competition(Map map, Rules rules = {})
        : terrain_{std::make_unique<const Terrain>(std::move(map))},
          robot_{std::make_unique<detail::Robot>()} {
        robot_->start(*terrain_, rules);
    }

    const Map& map() const { return terrain_->map(); }
    int turns() const { return robot_->turns_played(); }
    bool won() const { return turns() > 0 && robot_->is_in_goal(); }
    bool is_over() const { return won() || turns() == map().turns; }

    /// Plays one turn. For a tree, pass `language.compile<void>(tree)`.
    template <Controller C>
    void step(C&& controller) {
        if (is_over()) throw_error<ContractError>("Competition: step() was called after the end");
        try {
            robot_->play_turn(controller);
        } catch (...) {
            robot_->abandon_turn();
            throw;
        }
    }

    /// Plays the remaining turns.
    template <Controller C>
    Result finish(C&& controller) {
        while (!is_over()) step(controller);
        return {won(), turns(), cells()};
    }

    std::vector<Cell> cells() const {
        std::vector<Cell> cells(robot_->size());
        robot_->locate(cells);
        return cells;
    }

    Snapshot snapshot() const {
        Snapshot state{turns(), won(), {}};
        for (const Cell cell : cells()) {
            const std::size_t number = state.modules.size();
            state.modules.push_back(
                {cell, map().modules[number].is_broken, robot_->memories()[number]});
        }
        return state;
    }

private:
    std::unique_ptr<const Terrain> terrain_;
    std::unique_ptr<detail::Robot> robot_;
};

/// The state at the start and after each turn.
template <Controller C>
std::vector<Snapshot> record(C&& controller, const Map& map, Rules rules = {}) {
    Competition competition{map, rules};
    std::vector<Snapshot> states{competition.snapshot()};
    while (!competition.is_over()) {
        competition.step(controller);
        states.push_back(competition.snapshot());
    }
    return states;
}

inline std::vector<Snapshot> record(const gp::Tree& program, const Map& map, Rules rules = {},
                                    const Language& dialect = language) {
    return record(dialect.compile<void>(program), map, rules);
}

}  // namespace evocase::lattice
