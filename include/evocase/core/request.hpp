#pragma once

#include <evocase/core/error.hpp>
#include <evocase/core/outcomes.hpp>
#include <evocase/core/problem.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

namespace evocase {

/// A candidate's row and a test's column.
struct Cell {
    std::size_t row = 0;
    std::size_t column = 0;

    void serialize(auto& io) { io(row, column); }
};

/// Appends the cells that have not run, row by row.
inline void list_open_cells(const Outcomes& matrix, std::vector<Cell>& cells) {
    for (std::size_t row = 0; row < matrix.rows(); ++row) {
        for (std::size_t column = 0; column < matrix.columns(); ++column) {
            if (!matrix.ran(row, column)) cells.push_back({row, column});
        }
    }
}

/// The trials that a search is waiting for. It points into the search, and lasts until `tell`.
template <class Candidate, class Test>
struct Request {
    std::span<const Candidate> candidates;
    std::span<const Test> tests;
    std::span<const Cell> cells;
    std::uint64_t seed = 0;

    std::size_t size() const { return cells.size(); }

    std::uint64_t seed_of(const Cell& cell) const {
        return seed + cell.row * tests.size() + cell.column;
    }

    Trial<Candidate, Test> operator[](std::size_t index) const {
        const Cell& cell = cells[index];
        return {&candidates[cell.row], &tests[cell.column], seed_of(cell)};
    }
};

/// What a search has spent.
struct Tally {
    /// Trials played. Reused outcomes and held-out scoring do not count.
    std::uint64_t trials = 0;
    /// Trials that broke down or scored NaN.
    std::uint64_t faults = 0;
    /// The sum of Outcome::effort.
    double effort = 0;

    void count(const Outcome& outcome) {
        ++trials;
        faults += outcome.is_fault() ? 1U : 0U;
        effort += outcome.effort;
    }

    /// Counts trials and writes them into their cells. A fault becomes a loss that scores NaN.
    void record(std::span<const Outcome> outcomes, std::span<const Cell> cells, Outcomes& matrix) {
        for (std::size_t index = 0; index < cells.size(); ++index) {
            const Outcome& outcome = outcomes[index];
            count(outcome);
            matrix.set(
                cells[index].row, cells[index].column,
                outcome.is_fault() ? std::numeric_limits<double>::quiet_NaN() : outcome.score,
                outcome.passed && !outcome.is_fault());
        }
    }

    void serialize(auto& io) { io(trials, faults, effort); }
};

/// Throws unless `tell` was given one outcome for each trial that `ask` handed out.
inline void check_told(bool has_asked, std::size_t asked, std::size_t told) {
    if (!has_asked) throw_error<ContractError>("tell() was called without ask()");
    if (told == asked) return;
    throw_error<ContractError>("tell() got {} outcomes for {} trials", told, asked);
}

}  // namespace evocase
