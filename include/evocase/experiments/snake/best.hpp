#pragma once

#include <evocase/core/search.hpp>
#include <evocase/fitness/scores.hpp>
#include <evocase/genome/ga/differential.hpp>
#include <evocase/run/raced.hpp>
#include <evocase/run/search.hpp>
#include <evocase/run/sources.hpp>
#include <evocase/sim/snake/corridors/family.hpp>
#include <evocase/sim/snake/genes.hpp>
#include <evocase/sim/snake/named_corridors.hpp>

#include <cstddef>
#include <vector>

namespace evocase::snake {

struct BestOptions {
    /// 7, or the paper's 3.
    std::size_t genes = 7;
    /// What to train in, from perturbed starts. If empty, the preset's four short corridors.
    std::vector<Corridor> corridors{};
    /// The robot that random corridors must suit.
    Robot robot{};

    void validate() const { require(genes == 3 || genes == 7, "best", "genes", "3 or 7", genes); }
};

/// What `best` was tuned for. It must not stop when solved: the first solver is only lucky.
inline constexpr Limits best_limits{.trials = 8000};

/// The recommended search for a gait that passes corridors it has not seen.
inline auto best(const Preset& preset = paper, const BestOptions& options = {}) {
    options.validate();
    const auto corridors = options.corridors.empty() ? short_corridors(preset) : options.corridors;
    const auto make_test = [corridors](Rng& rng) {
        const Corridor& corridor = corridors[rng.below(corridors.size())];
        return corridor.starting_from(Perturbation::random(rng));
    };
    const auto space = options.genes == 7 ? seven_genes(preset) : three_genes(preset);
    return raced(Recipe{Population{32, Differential{space}, Mean{}}, Fresh{4, make_test}},
                 make_test, {.entrants = 32, .trials = 1280});
}

}  // namespace evocase::snake
