#pragma once

#include <evocase/core/request.hpp>
#include <evocase/core/standings.hpp>

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

namespace evocase {

/// The candidate that passed the most tests, and of those the fittest. See ChampionRule.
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

    const Candidate& fittest() const { return members[standings.fitness.best()]; }
    std::size_t most_wins() const { return champion.wins; }
    bool solved() const { return champion.solved(); }
};

/// Reads each generation. It returns nothing, or `true` to stop the run.
///
/// Optional: `expect(limits, spent)`, which hears how far a run is to go and what it has spent.
template <class O, class Candidate, class Test>
concept Observer = requires(O& observer, const Generation<Candidate, Test>& generation) {
    { observer(generation) } -> OneOf<void, bool>;
};

}  // namespace evocase
