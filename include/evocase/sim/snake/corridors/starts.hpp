#pragma once

#include <evocase/core/error.hpp>
#include <evocase/core/rng.hpp>
#include <evocase/sim/snake/corridor.hpp>

#include <cstddef>
#include <utility>
#include <vector>

namespace evocase::snake {

/// All of `corridors` from each of `count` random starts, start by start.
inline std::vector<Corridor> from_random_starts(const std::vector<Corridor>& corridors,
                                                std::size_t count, Rng& rng) {
    std::vector<Corridor> tests;
    for (std::size_t draw = 0; draw < count; ++draw) {
        const Perturbation start = Perturbation::random(rng);
        for (const Corridor& corridor : corridors) tests.push_back(corridor.starting_from(start));
    }
    return tests;
}

/// A test source: the same corridors every generation, from one new perturbed start. Call it for a
/// single one of them, as a race does.
class FreshStarts {
public:
    using Test = Corridor;

    explicit FreshStarts(std::vector<Corridor> corridors) : corridors_{std::move(corridors)} {
        require_at_least("FreshStarts", "the number of corridors", 1, corridors_.size());
    }

    std::vector<Corridor> draw(Rng& rng) const { return from_random_starts(corridors_, 1, rng); }

    Corridor operator()(Rng& rng) const {
        const Corridor& corridor = corridors_[rng.below(corridors_.size())];
        return corridor.starting_from(Perturbation::random(rng));
    }

private:
    std::vector<Corridor> corridors_;
};

}  // namespace evocase::snake
