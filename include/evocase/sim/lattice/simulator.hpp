#pragma once

#include <evocase/genome/gp/code.hpp>
#include <evocase/genome/gp/tree.hpp>
#include <evocase/sim/lattice/compiler.hpp>
#include <evocase/sim/lattice/cycles.hpp>
#include <evocase/sim/lattice/language.hpp>
#include <evocase/sim/lattice/moves.hpp>
#include <evocase/sim/lattice/robot.hpp>
#include <evocase/sim/lattice/terrain.hpp>

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace evocase::lattice {

/// How a competition ended.
struct Result {
    bool won = false;
    int turns = 0;
    /// Where each module stands.
    std::vector<Cell> cells;

    bool operator==(const Result&) const = default;
};

/// Plays whole competitions, one after another, on one thread. It gets faster as it learns the
/// shapes that robots take, which never changes a result.
class Simulator {
public:
    /// The result lasts until the next call.
    const Result& play(const Program& program, const Terrain& terrain, Rules rules = {}) {
        robot_.start(terrain, rules);
        result_.won = compete(program, terrain.map().turns);
        result_.turns = result_.won ? robot_.turns_played() : terrain.map().turns;
        result_.cells.resize(robot_.size());
        robot_.locate(result_.cells);
        return result_;
    }

private:
    enum class Ending : std::uint8_t { none, goal, cycle };

    bool compete(const Program& program, int turns) {
        cycles_.start(robot_, program.is_clock_watched ? program.first_late_turn : turns);
        const bool has_late = !program.late.instructions.empty();
        Ending ending = play_until(has_late ? std::min(program.first_late_turn, turns) : turns,
                                   program.early, turns);
        if (has_late && ending == Ending::none) ending = play_until(turns, program.late, turns);
        return ending == Ending::goal;
    }

    Ending play_until(int stop, const gp::Code& code, int turns) {
        gp::Frame frame{code};
        // A primitive with captures may depend on more than the robot's state.
        const bool skips_cycles = code.functions.empty();
        while (robot_.turns_played() < stop) {
            robot_.play_turn([&](Module& module) { frame.run(&module); });
            if (robot_.is_in_goal()) return Ending::goal;
            if (!skips_cycles) continue;
            if (const auto pose = cycles_.final_pose(robot_, turns)) {
                robot_.set_pose(*pose);
                return Ending::cycle;
            }
        }
        return Ending::none;
    }

    detail::Robot robot_;
    detail::CycleFinder cycles_;
    Result result_;
};

/// Lends out this thread's simulator, with all that it has learnt. A second loan gets a new one.
class BorrowedSimulator {
public:
    BorrowedSimulator()
        : simulator_{spare() ? std::move(spare()) : std::make_unique<Simulator>()} {}
    BorrowedSimulator(const BorrowedSimulator&) = delete;
    BorrowedSimulator& operator=(const BorrowedSimulator&) = delete;
    ~BorrowedSimulator() { spare() = std::move(simulator_); }

    Simulator* operator->() const { return simulator_.get(); }

private:
    static std::unique_ptr<Simulator>& spare() {
        thread_local std::unique_ptr<Simulator> simulator;
        return simulator;
    }

    std::unique_ptr<Simulator> simulator_;
};

/// One competition. For many, compile each program and prepare each Terrain once.
inline Result play(const gp::Tree& program, const Map& map, Rules rules = {},
                   const Language& dialect = language) {
    const BorrowedSimulator simulator;
    return simulator->play(compile(program, dialect), Terrain{map}, rules);
}

}  // namespace evocase::lattice
