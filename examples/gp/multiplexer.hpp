#pragma once

// The Boolean 11-multiplexer (Koza 1992): three address lines pick one of eight data lines.

#include <evocase/core/outcome.hpp>
#include <evocase/core/problem.hpp>
#include <evocase/genome/gp.hpp>

#include <array>
#include <bitset>
#include <cstddef>

namespace multiplexer {

namespace gp = evocase::gp;

inline constexpr std::size_t address_lines = 3;
inline constexpr std::size_t lines = 11;
inline constexpr std::size_t rows = std::size_t{1} << lines;

/// A column of the truth table, so that one run of a program computes all its rows.
using Column = std::bitset<rows>;

struct TruthTable {
    std::array<Column, lines> inputs;
    Column output;

    TruthTable() {
        for (std::size_t row = 0; row < rows; ++row) {
            for (std::size_t line = 0; line < lines; ++line)
                inputs[line][row] = (row >> line & 1) != 0;
            output[row] = inputs[address_lines + row % (1U << address_lines)][row];
        }
    }
};

template <std::size_t line>
Column input(const TruthTable& table) {
    return table.inputs[line];
}

inline const auto language = gp::language<TruthTable, Column>(
    gp::op("And", [](const Column& a, const Column& b) { return a & b; }),
    gp::op("Or", [](const Column& a, const Column& b) { return a | b; }),
    gp::op("Not", [](const Column& a) { return ~a; }),
    gp::op("If", [](const Column& test, const Column& a,
                    const Column& b) { return (test & a) | (~test & b); }),
    gp::op<input<0>>("A0"), gp::op<input<1>>("A1"), gp::op<input<2>>("A2"), gp::op<input<3>>("D0"),
    gp::op<input<4>>("D1"), gp::op<input<5>>("D2"), gp::op<input<6>>("D3"), gp::op<input<7>>("D4"),
    gp::op<input<8>>("D5"), gp::op<input<9>>("D6"), gp::op<input<10>>("D7"));

/// Scores the rows that a program gets right.
inline evocase::Outcome judge(const gp::Tree& program, evocase::NoTest) {
    thread_local TruthTable table;
    const std::size_t wrong = (language.run(program, table) ^ table.output).count();
    return {.score = static_cast<double>(rows - wrong), .passed = wrong == 0};
}

}  // namespace multiplexer
