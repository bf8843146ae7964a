#pragma once

#include <evocase/core/problem.hpp>
#include <evocase/core/standings.hpp>

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

// How a search and whatever plays its trials talk to each other: ask, then tell.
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
    if (!has_asked) throw ContractError{"tell() was called without ask()"};
    if (told == asked) return;
    throw ContractError{fmt::format("tell() got {} outcomes for {} trials", told, asked)};
}

enum class StopReason : std::uint8_t { generation_limit, trial_limit, solved, observer };

constexpr std::string_view describe(StopReason reason) {
    switch (reason) {
        case StopReason::generation_limit:
            return "reached the generation limit";
        case StopReason::trial_limit:
            return "spent the trial budget";
        case StopReason::solved:
            return "passed every test";
        default:
            return "stopped by an observer";
    }
}

/// When a run ends. The limits count from the start of the run, not from where it was resumed.
struct Limits {
    static constexpr std::uint64_t none = std::numeric_limits<std::uint64_t>::max();

    /// Generations are numbered from 0, so the last is `generations - 1`.
    std::uint64_t generations = none;
    /// Never exceeded: a request that would go over is not handed out.
    std::uint64_t trials = none;
    /// End once a candidate passes every test of its generation.
    bool stop_when_solved = false;

    /// The reason to start no further generation, if there is one.
    std::optional<StopReason> reached(std::size_t finished, bool is_solved) const {
        if (stop_when_solved && is_solved) return StopReason::solved;
        if (finished >= generations) return StopReason::generation_limit;
        return std::nullopt;
    }

    bool operator==(const Limits&) const = default;
    void serialize(auto& io) { io(generations, trials, stop_when_solved); }
};

/// The candidate that passed the most tests, and of those the fittest.
template <class Candidate>
struct Champion {
    Candidate candidate{};
    std::size_t wins = 0;
    /// The number of tests that `wins` is out of.
    std::size_t tests = 0;
    double fitness = 0;

    bool solved() const { return tests > 0 && wins == tests; }
    void serialize(auto& io) { io(candidate, wins, tests, fitness); }
};

/// A finished generation, as observers see it. It points into the search until the next `ask`.
template <class Candidate, class Test>
struct Generation {
    std::size_t number;
    /// Since the start of the run.
    Tally spent;
    std::span<const Candidate> members;
    std::span<const Test> tests;
    const Standings& standings;
    const Champion<Candidate>& champion;
    /// Whether this is a closing race for the title, in which nothing is bred. See Raced.
    bool is_race = false;

    std::size_t most_wins() const { return champion.wins; }
    bool solved() const { return champion.solved(); }
};

/// Reads each generation. It returns nothing, or `true` to stop the run.
template <class O, class Candidate, class Test>
concept Observer = std::is_void_v < std::invoke_result_t < O&,
        const Generation<Candidate, Test>
& >> || std::same_as<std::invoke_result_t<O&, const Generation<Candidate, Test>&>, bool>;

/// What a search must know of its run and its problem.
struct SearchOptions {
    std::uint64_t seed = 1;
    Sense sense = Sense::maximise;
    /// A noisy problem's outcomes are never reused.
    bool noisy = false;
};

/// An algorithm that hands out trials and learns from their outcomes.
///
/// `ask` returns the same request until `tell` answers it, and nothing once a limit is reached.
/// `tell` returns true when that finished a generation, which `generation()` then shows.
template <class S>
concept Searcher = requires(S search, const Limits& limits, std::span<const Outcome> outcomes) {
    {
        search.ask(limits)
        } -> std::same_as<std::optional<Request<typename S::Candidate, typename S::Test>>>;
    { search.tell(outcomes) } -> std::same_as<bool>;
    { search.generation() } -> std::same_as<Generation<typename S::Candidate, typename S::Test>>;
};

/// A search that is yet to be given its seed, so that a study can start it many times.
template <class R>
concept SearchRecipe = Searcher<std::invoke_result_t<const R&, const SearchOptions&>>;

}  // namespace evocase
