#pragma once

#include "../../support.hpp"

#include <evocase/core/rng.hpp>
#include <evocase/sim/snake/genes.hpp>
#include <evocase/sim/snake/named_corridors.hpp>
#include <evocase/sim/snake/simulator.hpp>
#include <evocase/study/ranks.hpp>

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace snake_support {

using namespace evocase;
using namespace evocase::snake;
using support::fails_with;

// Tests of distributions take thousands of episodes, which is too slow without optimisation or
// under a sanitizer. They run the same code as the short tests.
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define EVOCASE_TEST_SLOW_BUILD
#endif
#endif
#if defined(EVOCASE_TEST_SLOW_BUILD) || defined(__SANITIZE_ADDRESS__) || \
    defined(__SANITIZE_THREAD__) || !defined(__OPTIMIZE__)
using OnlyIfFast = boost::unit_test::disabled;
#else
using OnlyIfFast = boost::unit_test::enabled;
#endif

/// It gets through most corridors at either preset.
inline constexpr Gait strong_gait{-1, -0.106863, 0.717927, -1, 0.356335, -0.325958, 1, true};

inline std::vector<Gait> random_gaits(std::size_t count, std::uint64_t seed) {
    Rng rng{seed};
    std::vector<Gait> gaits(count);
    for (Gait& gait : gaits) gait = ga::random_genome(three_genes(), rng);
    return gaits;
}

inline Corridor lasting(Corridor corridor, double seconds) {
    corridor.time_limit = seconds;
    return corridor;
}

/// High enough never to land in a test.
inline Corridor in_the_air(double seconds) {
    return lasting(open_floor(), seconds).starting_from({.dz = 20});
}

inline std::vector<double> distances_moved(const std::vector<Episode>& episodes) {
    std::vector<double> distances;
    distances.reserve(episodes.size());
    for (const Episode& episode : episodes) distances.push_back(distance({}, episode.displacement));
    return distances;
}

inline double median_of(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
}

}  // namespace snake_support
