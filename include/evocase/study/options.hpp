#pragma once

#include <evocase/core/error.hpp>
#include <evocase/core/search.hpp>
#include <evocase/study/history.hpp>

#include <cstddef>
#include <cstdint>

namespace evocase {

struct StudyOptions {
    /// Every set-up runs with the seeds first_seed, first_seed + 1, and so on.
    std::size_t seeds = 8;
    std::uint64_t first_seed = 1;
    Limits limits = {.generations = 100};
    /// Champions play the held-out tests every so many generations. The last champion always does,
    /// and with 0 no other.
    std::size_t held_out_every = 1;
    /// Runs whose trials are played as one batch. More fill SIMD lanes and clusters better, and
    /// take more memory. Results do not depend on it.
    std::size_t runs_at_once = 64;

    void validate() const {
        require_between("Study", "seeds", 1, 1'000'000, seeds);
        require_at_least("Study", "limits.generations", 1, limits.generations);
        require_at_least("Study", "limits.trials", 1, limits.trials);
        require_at_least("Study", "runs_at_once", 1, runs_at_once);
    }
};

/// How far a study has come.
struct StudyProgress {
    std::size_t runs = 0;
    std::size_t finished_runs = 0;
    /// From 0 to 1, judged by the limits. Runs that stop when solved get there sooner.
    double fraction = 0;
    /// Played by this call of `run`, held-out trials apart.
    std::uint64_t trials = 0;
    /// The last generation of the newest run under way.
    GenerationRow latest;
};

}  // namespace evocase
