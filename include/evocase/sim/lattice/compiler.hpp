#pragma once

#include <evocase/genome/gp/code.hpp>
#include <evocase/genome/gp/emitter.hpp>
#include <evocase/genome/gp/facts.hpp>
#include <evocase/genome/gp/macros.hpp>
#include <evocase/genome/gp/prune.hpp>
#include <evocase/genome/gp/tree.hpp>
#include <evocase/sim/lattice/clock_watch.hpp>
#include <evocase/sim/lattice/expert.hpp>
#include <evocase/sim/lattice/language.hpp>

#include <algorithm>
#include <cstddef>

namespace evocase::lattice {

/// A tree compiled for a Simulator. It moves as the tree does, but may leave out writes to memory
/// that nothing reads.
///
/// Evolved programs mostly ask for the turn only to act differently at the start. Once that is
/// past, a second version takes over that looks at the clock less, so that its cycles show.
struct Program {
    gp::Code early;
    /// Empty if it would be the same.
    gp::Code late;
    int first_late_turn = 0;
    /// Whether the late version still reads the clock, and notes what it does with the values.
    bool is_clock_watched = false;
};

namespace detail {

inline bool reads_turn(const gp::Instruction& instruction) {
    return instruction.handler == handler_of(Op::get_turn);
}

inline bool divides_by_turn(const gp::Instruction& instruction) {
    return reads_turn(instruction) &&
           instruction.at(instruction.next)->handler == handler_of(Op::divide);
}

inline bool has(const gp::Code& code, bool (*is_sought)(const gp::Instruction&)) {
    return std::any_of(code.instructions.begin(), code.instructions.end(), is_sought);
}

/// Compiles one tree for one stretch of turns after another.
class StagedCompiler {
public:
    StagedCompiler(const gp::Tree& tree, const Language& dialect)
        : dialect_{dialect}, source_{dialect, checked(tree, dialect)}, expert_{dialect} {}

    const Expert& expert() const { return expert_; }

    gp::Code from_turn(int turn) {
        expert_.skip_to(turn);
        gp::analyse(dialect_, source_.tree(), expert_, facts_);
        gp::Code code;
        gp::emit(dialect_, source_.tree(), facts_, gp::RootValue::dropped, code);
        return code;
    }

private:
    static const gp::Tree& checked(const gp::Tree& tree, const Language& dialect) {
        dialect.check(tree);
        return tree;
    }

    const Language& dialect_;
    gp::detail::Compilable source_;
    Expert expert_;
    gp::Facts facts_;
};

}  // namespace detail

/// `dialect` is `language`, or one made from it.
inline Program compile(const gp::Tree& tree, const Language& dialect = language) {
    detail::StagedCompiler compiler{tree, dialect};
    Program program{compiler.from_turn(0), {}};
    if (!detail::has(program.early, detail::reads_turn)) return program;
    // From turn 2 the clock is above every sensor and constant. From turn 9 they all point ahead
    // when they are divided by it.
    program.first_late_turn = detail::has(program.early, detail::divides_by_turn) ? 9 : 2;
    program.late = compiler.from_turn(program.first_late_turn);
    program.is_clock_watched =
        compiler.expert().follows_clock() && detail::has(program.late, detail::reads_turn);
    if (program.is_clock_watched) detail::ClockWatch::install(program.late);
    return program;
}

/// A smaller plain program that makes the same moves in every competition.
inline gp::Tree without_dead_code(const gp::Tree& tree, const Language& dialect = language) {
    return gp::without_dead_code(dialect, tree, gp::RootValue::dropped, detail::Expert{dialect});
}

/// Whether two trees compile to the same instructions, and so play alike in every world.
inline bool compile_alike(const gp::Tree& a, const gp::Tree& b,
                          const Language& dialect = language) {
    return a == b || detail::StagedCompiler{a, dialect}.from_turn(0) ==
                         detail::StagedCompiler{b, dialect}.from_turn(0);
}

}  // namespace evocase::lattice
