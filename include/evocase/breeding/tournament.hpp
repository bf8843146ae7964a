#pragma once

#include <evocase/core/error.hpp>
#include <evocase/core/standings.hpp>

#include <cstddef>

namespace evocase {

/// The fittest of `size` rows drawn with replacement; on a tie, the first drawn.
struct Tournament {
    std::size_t size = 4;
    /// Settles ties for the smaller genome: lexicographic parsimony (Luke and Panait 2002).
    bool prefer_smaller = false;

    void validate() const { require_at_least("Tournament", "size", 1, size); }

    std::size_t operator()(const Standings& standings, Rng& rng) const {
        validate();
        std::size_t winner = rng.below(standings.size());
        for (std::size_t drawn = 1; drawn < size; ++drawn) {
            const std::size_t rival = rng.below(standings.size());
            if (wins(rival, winner, standings)) winner = rival;
        }
        return winner;
    }

    bool wins(std::size_t rival, std::size_t holder, const Standings& standings) const {
        if (standings.fitness.beats(rival, holder)) return true;
        return prefer_smaller && !standings.fitness.beats(holder, rival) &&
               standings.size_of(rival) < standings.size_of(holder);
    }
};

}  // namespace evocase
