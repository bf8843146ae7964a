#pragma once

#include <evocase/core/concepts.hpp>

#include <cstddef>
#include <functional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace evocase {

/// A population that never changes: a fixed pool of tests for a sampler to learn about.
template <class GenomeType>
class Frozen {
public:
    using Genome = GenomeType;

    /// Random members, from `Genome make(Rng&)`.
    template <std::invocable<Rng&> Make>
    explicit Frozen(Make make)
        : create_{[make](std::size_t /*slot*/, Rng& rng) { return make(rng); }} {}

    /// The given members. A smaller population takes the first of them, and a larger one is
    /// refused.
    explicit Frozen(std::vector<Genome> members)
        : create_{[members = std::move(members)](std::size_t slot, Rng& /*rng*/) {
              require_at_least("Frozen", "the number of members", slot + 1, members.size());
              return members[slot];
          }} {}

    Genome create(std::size_t slot, Rng& rng) const { return create_(slot, rng); }

    Brood<Genome> breed(std::span<const Genome> members, const Standings& /*standings*/,
                        Rng& /*rng*/) const {
        return {all_indices(members.size()), {}};
    }

private:
    std::function<Genome(std::size_t, Rng&)> create_;
};

template <std::invocable<Rng&> Make>
Frozen(Make) -> Frozen<std::invoke_result_t<Make, Rng&>>;

}  // namespace evocase
