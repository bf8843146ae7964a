#pragma once

#include <evocase/genome/gp/code.hpp>
#include <evocase/genome/gp/language.hpp>
#include <evocase/sim/lattice/geometry.hpp>
#include <evocase/sim/lattice/language.hpp>
#include <evocase/sim/lattice/module.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

// A stuck robot that reads the clock is never in the same state twice, but it mostly uses the turn
// only as a direction, or as "a large number". This finds the cycles of such robots, exactly.
//
// Values made from the turn t drift: t and t / c grow, and c / t shrinks. Two of them are alike if
// both are large or both tiny, with one sign and one direction. Alike values move a robot alike
// until one is divided, or is compared with another that drifts. Such a use is telling. So if a
// state is like an earlier one, and no use between them was telling, the robot repeats its moves.

namespace evocase::lattice::detail {

inline bool is_large(double value) {
    return std::abs(value) >= 5;
}

inline bool is_tiny(double value) {
    return std::abs(value) < 1.0 / 16 && value != 0;
}

inline bool may_drift(double value) {
    return is_large(value) || is_tiny(value);
}

inline bool are_alike(double a, double b) {
    if (std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b)) return true;
    if ((a < 0) != (b < 0)) return false;
    if (is_tiny(a) && is_tiny(b)) return true;
    return is_large(a) && is_large(b) && Eighth{a}.index == Eighth{b}.index &&
           Quarter{a}.index == Quarter{b}.index;
}

inline bool are_alike(const Memory& a, const Memory& b) {
    const auto hold_alike = [](const auto& first, const auto& second) {
        return std::equal(first.begin(), first.end(), second.begin(),
                          [](double x, double y) { return are_alike(x, y); });
    };
    return a.facing == b.facing && hold_alike(a.registers, b.registers) &&
           hold_alike(a.inbox, b.inbox);
}

/// Puts versions that note their telling uses in the place of the clock and the arithmetic.
class ClockWatch {
public:
    /// `code` must hand reals to no primitives but the paper's.
    static void install(gp::Code& code) {
        // From the last to the first, so that a read is met before the instruction that follows it.
        for (auto next = code.instructions.rbegin(); next != code.instructions.rend(); ++next) {
            gp::Instruction& instruction = *next;
            if (instruction.handler == handler_of(Op::get_turn)) {
                replace_read(instruction, code);
            } else if (instruction.handler == handler_of(Op::divide)) {
                instruction.handler = computing<divide>;
            } else if (instruction.handler == handler_of(Op::modulus)) {
                instruction.handler = computing<take_remainder>;
            } else if (instruction.handler == primitive_of(Op::less).test[0]) {
                instruction.handler = &Handlers<compare, bool>::template test<false>;
            }
        }
    }

private:
    static double read(const Module& self, bool is_telling) {
        self.clock_uses_.read = self.turn_;
        note(self, is_telling || !is_large(self.turn_));
        return self.turn_;
    }

    static void note(const Module& self, bool is_telling) {
        if (is_telling) self.clock_uses_.telling = self.turn_;
    }

    static bool compare(const Module& self, double x, double y) {
        note(self, may_drift(x) && may_drift(y));
        return x < y;
    }

    static double divide(const Module& self, double x, double y) {
        note(self, x != 0 && y != 0 && (may_drift(x) || may_drift(y)));
        return protected_quotient(x, y);
    }

    static double take_remainder(const Module& self, double x, double y) {
        note(self, x != 0 && y != 0 && (may_drift(x) || is_tiny(y)));
        return protected_remainder(x, y);
    }

    // The next four read the clock themselves, so they know how their results go on.

    static double get_turn(const Module& self, double /*unused*/, double /*unused*/) {
        return read(self, false);
    }

    static double divide_by_turn(const Module& self, double x, double /*turn*/) {
        return protected_quotient(x,
                                  read(self, x != 0 && (may_drift(x) || !is_tiny(x / self.turn_))));
    }

    template <auto operation>
    static double on_turn_in_thirds(const Module& self, double /*turn*/, double y) {
        self.clock_uses_.in_thirds = self.turn_;
        return operation(read(self, false), y);
    }

    template <auto function, class Result>
    using Handlers =
        gp::detail::Handlers<gp::detail::Inlined<function>, const Module, Result, double, double>;

    template <auto function>
    static constexpr gp::Handler computing = &Handlers<function, double>::template compute<false>;

    /// Whether `slot` holds a constant such as 0.75, that goes into 3 and is no larger than 1.
    static bool divides_three(gp::Offset slot, const gp::Code& code) {
        if (slot >= 0) return false;
        const auto y = std::bit_cast<double>(
            code.constants[static_cast<std::size_t>(-slot / gp::word_size - 1)]);
        return std::abs(y) <= 1 && !is_tiny(y) && protected_remainder(3, y) == 0;
    }

    static void replace_read(gp::Instruction& reading, const gp::Code& code) {
        const gp::Instruction& user = *reading.at(reading.next);
        const bool divides = user.handler == handler_of(Op::divide);
        const bool is_in_thirds =
            user.operands[0] == reading.result && divides_three(user.operands[1], code);
        gp::Handler joint = nullptr;
        if (divides && user.operands[1] == reading.result) {
            joint = computing<divide_by_turn>;
        } else if (is_in_thirds && divides) {
            joint = computing<on_turn_in_thirds<protected_quotient>>;
        } else if (is_in_thirds && user.handler == handler_of(Op::modulus)) {
            joint = computing<on_turn_in_thirds<protected_remainder>>;
        } else {
            reading.handler = computing<get_turn>;
            return;
        }
        reading = {.handler = joint,
                   .next = reading.next + user.next,
                   .result = user.result,
                   .operands = user.operands};
    }
};

}  // namespace evocase::lattice::detail
