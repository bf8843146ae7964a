#pragma once

#include <evocase/core/outcome.hpp>
#include <evocase/core/rng.hpp>

#include <concepts>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

namespace evocase {

/// One candidate on one test.
template <class Candidate, class Test>
struct Trial {
    const Candidate* candidate = nullptr;
    const Test* test = nullptr;
    /// For a noisy problem's Rng. It depends on the run's seed and on nothing about the machine.
    std::uint64_t seed = 0;
};

/// The test of a problem that has just one, such as a function to minimise.
struct NoTest {
    bool operator==(const NoTest&) const = default;
    void serialize(auto& /*io*/) {}
};

/// What the problem plays in place of `candidate`: the result of its `prepare_candidate`, such as
/// a compiled program, or else the candidate itself.
template <class P, class Candidate>
decltype(auto) prepared_candidate(const P& problem, const Candidate& candidate) {
    if constexpr (requires { problem.prepare_candidate(candidate); }) {
        return problem.prepare_candidate(candidate);
    } else {
        return candidate;
    }
}

template <class P, class Test>
concept PreparesTests = requires(const P& problem, const Test& test) {
    problem.prepare_test(test);
};

/// The same for a test and `prepare_test`, such as a world with its sensor tables.
template <class P, class Test>
decltype(auto) prepared_test(const P& problem, const Test& test) {
    if constexpr (PreparesTests<P, Test>) {
        return problem.prepare_test(test);
    } else {
        return test;
    }
}

template <class P, class Candidate>
using PreparedCandidate = std::remove_cvref_t<decltype(prepared_candidate(
    std::declval<const P&>(), std::declval<const Candidate&>()))>;

template <class P, class Test>
using PreparedTest = std::remove_cvref_t<decltype(prepared_test(std::declval<const P&>(),
                                                                std::declval<const Test&>()))>;

template <class Type, class... Allowed>
concept OneOf = (std::same_as<Type, Allowed> || ...);

/// What a trial may return. A bare number is refused: it would not say whether the test passed.
template <class Result>
concept Verdict = OneOf<Result, bool, Outcome>;

template <class P, class Candidate, class Test, class... More>
using ResultOfTrial = std::invoke_result_t<const P&, const PreparedCandidate<P, Candidate>&,
                                           const PreparedTest<P, Test>&, More...>;

template <class P, class Candidate, class Test>
concept ExactProblem = Verdict<ResultOfTrial<P, Candidate, Test>>;

template <class P, class Candidate, class Test>
concept NoisyProblem = Verdict<ResultOfTrial<P, Candidate, Test, Rng&>>;

/// Plays one trial a call: `problem(candidate, test)`, or `problem(candidate, test, rng)`.
template <class P, class Candidate, class Test>
concept SingleProblem = ExactProblem<P, Candidate, Test> || NoisyProblem<P, Candidate, Test>;

/// Plays many trials a call. They come candidate by candidate and may mix tests and runs, and an
/// outcome must not depend on the other trials of its batch.
template <class P, class Candidate, class Test>
concept BatchedProblem = requires(const P& problem,
                                  std::span<const Trial<Candidate, PreparedTest<P, Test>>> trials,
                                  std::span<Outcome> outcomes) {
    problem.batch(trials, outcomes);
};

/// Plays candidates on tests. It is called from several threads at once.
///
/// Optional members: `sense` (default: maximise), `noisy` (for a batched problem that uses
/// Trial::seed), `prepare_candidate`, `prepare_test`, and `chunk_size(trials, workers)`, the number
/// of trials that one thread should take at a time.
template <class P, class Candidate, class Test>
concept Problem = BatchedProblem<P, Candidate, Test> || SingleProblem<P, Candidate, Test>;

template <class P>
constexpr Sense sense_of(const P& problem) {
    if constexpr (requires { Sense{problem.sense}; }) {
        return problem.sense;
    } else {
        return Sense::maximise;
    }
}

/// Whether playing the same trial again may give another outcome.
template <class Candidate, class Test, class P>
constexpr bool is_noisy(const P& problem) {
    if constexpr (requires { bool{problem.noisy}; }) {
        return problem.noisy;
    } else if constexpr (BatchedProblem<P, Candidate, Test>) {
        return false;
    } else {
        return !ExactProblem<P, Candidate, Test>;
    }
}

}  // namespace evocase
