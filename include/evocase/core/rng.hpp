#pragma once

#include <evocase/core/arithmetic.hpp>
#include <evocase/core/indices.hpp>

#include <boost/random/normal_distribution.hpp>
#include <boost/random/taus88.hpp>
#include <boost/random/uniform_01.hpp>
#include <boost/random/uniform_int_distribution.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace evocase {

struct Seed {
    std::uint64_t value = 1;
};

/// A seed for a separate stream, made from a parent seed and a label. The mixing function is that
/// of SplitMix64 (Steele, Lea and Flood 2014).
constexpr std::uint64_t derive_seed(std::uint64_t seed, std::uint64_t label) {
    const auto mix = [](std::uint64_t bits) {
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    };
    return mix(mix(seed) + (label + 1) * 0x9e3779b97f4a7c15);
}

/// Random numbers that are the same with every compiler and standard library.
///
/// The engine is L'Ecuyer's taus88. It takes nanoseconds to seed, so every generation and every
/// noisy trial can have a stream of its own, and no generator state ever needs saving.
class Rng {
public:
    using result_type = std::uint32_t;

    explicit Rng(std::uint64_t seed) : engine_{seeded_engine(seed)} {}
    explicit Rng(Seed seed) : Rng{seed.value} {}

    /// With min() and max(), makes this an engine for any Boost.Random distribution.
    result_type operator()() { return engine_(); }
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return UINT32_MAX; }

    /// Uniform in low..high, both included.
    template <std::integral Integer>
    Integer between(Integer low, Integer high) {
        return boost::random::uniform_int_distribution<Integer>{low, high}(*this);
    }

    /// Uniform in 0..count-1.
    std::size_t below(std::size_t count) {
        if (count == 0) throw_error<ContractError>("Rng: cannot draw one of zero items");
        // Both give the same number, but division is quicker in 32 bits.
        if (count > UINT32_MAX) return between<std::size_t>(0, count - 1);
        return between<std::uint32_t>(0, static_cast<std::uint32_t>(count - 1));
    }

    /// Uniform in [0, 1).
    double uniform() { return boost::random::uniform_01<double>{}(*this); }

    double uniform(double low, double high) { return low + rounded(uniform() * (high - low)); }

    bool chance(double probability) { return uniform() < probability; }

    double normal(double mean, double deviation) {
        return mean + rounded(boost::random::normal_distribution<double>{}(*this) * deviation);
    }

    template <class Items>
    void shuffle(Items& items) {
        shuffle_front(items, items.size());
    }

    /// `count` different numbers below `size`, in random order; all of them if `count` is larger.
    Indices choose(std::size_t count, std::size_t size) {
        Indices chosen = all_indices(size);
        count = std::min(count, size);
        shuffle_front(chosen, count);
        chosen.resize(count);
        return chosen;
    }

private:
    static boost::random::taus88 seeded_engine(std::uint64_t seed) {
        const std::uint64_t first = derive_seed(seed, 0);
        const std::array words{static_cast<std::uint32_t>(first),
                               static_cast<std::uint32_t>(first >> 32),
                               static_cast<std::uint32_t>(derive_seed(seed, 1))};
        auto next = words.begin();
        return boost::random::taus88{next, words.end()};
    }

    // Fisher and Yates; std::shuffle differs between standard libraries.
    template <class Items>
    void shuffle_front(Items& items, std::size_t count) {
        for (std::size_t place = 0; place < count; ++place) {
            using std::swap;
            swap(items[place], items[place + below(items.size() - place)]);
        }
    }

    boost::random::taus88 engine_;
};

}  // namespace evocase
