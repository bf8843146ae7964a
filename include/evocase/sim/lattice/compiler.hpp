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
    gp::Code early;
    /// Empty if it would be the same.
    gp::Code late;
    int first_late_turn = 0;
};

namespace detail {

inline gp::Handler handler_of(Op op, const Language& dialect) {
    return dialect.primitives()[static_cast<std::size_t>(op)].compute[0];
}

inline bool reads_turn(const gp::Code& code, const Language& dialect) {
    const gp::Handler get_turn = handler_of(Op::get_turn, dialect);
    return std::any_of(
        code.instructions.begin(), code.instructions.end(),
        [&](const gp::Instruction& instruction) { return instruction.handler == get_turn; });
}

inline bool divides_by_turn(const gp::Code& code, const Language& dialect) {
    return std::any_of(code.instructions.begin(), code.instructions.end(),
                       [&](const gp::Instruction& instruction) {
                           return instruction.handler == handler_of(Op::get_turn, dialect) &&
                                  instruction.at(instruction.next)->handler ==
                                      handler_of(Op::divide, dialect);
                       });
}

/// Compiles one tree for one stretch of turns after another.
class StagedCompiler {
public:
    StagedCompiler(const gp::Tree& tree, const Language& dialect)
        : dialect_{dialect},
          expanded_{dialect.has_macros() ? dialect.expand(tree) : gp::Tree{}},
          tree_{dialect.has_macros() ? expanded_ : tree},
          expert_{dialect} {
        dialect.check(tree);
    }

    gp::Code from_turn(int turn) {
        expert_.skip_to(turn);
        gp::analyse(dialect_, tree_, expert_, facts_);
        gp::Code code;
        gp::emit(dialect_, tree_, facts_, gp::RootValue::dropped, code);
        return code;
    }

private:
    const Language& dialect_;
    gp::Tree expanded_;
    const gp::Tree& tree_;
    Expert expert_;
    gp::Facts facts_;
};

}  // namespace detail

/// `dialect` is `language`, or one made from it.
inline Program compile(const gp::Tree& tree, const Language& dialect = language) {
    detail::StagedCompiler compiler{tree, dialect};
    Program program{compiler.from_turn(0), {}};
    if (!detail::reads_turn(program.early, dialect)) return program;
    // From turn 2 the clock is above every sensor and constant. From turn 9 they all point ahead
    // when they are divided by it.
    program.first_late_turn = detail::divides_by_turn(program.early, dialect) ? 9 : 2;
    program.late = compiler.from_turn(program.first_late_turn);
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
