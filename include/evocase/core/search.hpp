#pragma once

#include <evocase/core/generation.hpp>
#include <evocase/core/limits.hpp>
#include <evocase/core/request.hpp>

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

// How a search and whatever plays its trials talk to each other: ask, then tell.

namespace evocase {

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
