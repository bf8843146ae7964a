#pragma once

#include <evocase/genome/gp/code.hpp>
#include <evocase/genome/gp/emitter.hpp>
#include <evocase/genome/gp/facts.hpp>
#include <evocase/genome/gp/prune.hpp>
#include <evocase/genome/gp/tree.hpp>
#include <evocase/sim/lattice/expert.hpp>
#include <evocase/sim/lattice/language.hpp>

#include <algorithm>
#include <cstddef>

namespace evocase::lattice {

/// A tree compiled for a Simulator. It moves as the tree does, but may leave out writes to memory
/// that nothing reads.
///
/// Evolved programs mostly ask for the turn only to act differently at the start. Once that is
/// past, a second version takes over that no longer looks at the clock, so that its cycles show.
struct Program {
    static constexpr int first_late_turn = 2;

    gp::Code early;
    /// Empty if it would be the same.
    gp::Code late;
};

namespace detail {

inline bool reads_turn(const gp::Code& code, const Language& dialect) {
    const gp::Handler get_turn =
        dialect.primitives()[static_cast<std::size_t>(Op::get_turn)].compute[0];
    return std::any_of(
        code.instructions.begin(), code.instructions.end(),
        [&](const gp::Instruction& instruction) { return instruction.handler == get_turn; });
}

inline Program compile_plain(const gp::Tree& tree, const Language& dialect) {
    Program program;
    Expert expert{dialect};
    gp::Facts facts;
    gp::analyse(dialect, tree, expert, facts);
    gp::emit(dialect, tree, facts, gp::RootValue::dropped, program.early);
    if (!reads_turn(program.early, dialect)) return program;
    expert.skip_to(Program::first_late_turn);
    gp::analyse(dialect, tree, expert, facts);
    gp::emit(dialect, tree, facts, gp::RootValue::dropped, program.late);
    return program;
}

}  // namespace detail

/// `dialect` is `language`, or one made from it.
inline Program compile(const gp::Tree& tree, const Language& dialect = language) {
    if (dialect.has_macros()) return detail::compile_plain(dialect.expand(tree), dialect);
    dialect.check(tree);
    return detail::compile_plain(tree, dialect);
}

/// A smaller plain program that makes the same moves in every competition.
inline gp::Tree without_dead_code(const gp::Tree& tree, const Language& dialect = language) {
    return gp::without_dead_code(dialect, tree, gp::RootValue::dropped, detail::Expert{dialect});
}

/// Whether two trees compile to the same instructions, and so play alike in every world.
inline bool compile_alike(const gp::Tree& a, const gp::Tree& b,
                          const Language& dialect = language) {
    return a == b || compile(a, dialect).early == compile(b, dialect).early;
}

}  // namespace evocase::lattice
