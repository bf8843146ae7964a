#pragma once

#include <evocase/experiments/snake/best.hpp>

#include <functional>

// The recommended recipe of version 0.1, which the runs that it stored need in order to go on.

namespace evocase::snake::first_edition {

inline constexpr Limits best_limits{.trials = 14'000};

inline const BestOptions best_options{.variation = {.deviation = 0.04, .crossover_rate = 0.5},
                                      .race = {.entrants = 32, .trials = 2400}};

/// It never restarts.
inline auto best(const Preset& preset = paper, const BestOptions& options = best_options) {
    return detail::raced_gaits(preset, options, std::identity{});
}

}  // namespace evocase::snake::first_edition
