// Sorting networks coevolved against their test inputs, after Hillis (1990), on genomes defined
// here. No network sorts 8 wires with fewer than 19 comparators.

#include <evocase/evocase.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <utility>
#include <vector>

using namespace evocase;

constexpr unsigned wires = 8;
constexpr std::size_t comparators = 19;

// [genome]
/// Each comparator is a pair of wires, the lower first.
using Network = std::vector<std::pair<unsigned, unsigned>>;

struct Rewire {
    using Genome = Network;

    static std::pair<unsigned, unsigned> random_comparator(Rng& rng) {
        const Indices ends = rng.choose(2, wires);
        return std::minmax({static_cast<unsigned>(ends[0]), static_cast<unsigned>(ends[1])});
    }

    Network create(std::size_t /*slot*/, Rng& rng) const {
        Network network(comparators);
        for (auto& comparator : network) comparator = random_comparator(rng);
        return network;
    }

    /// Takes one comparator out, and puts a new one in anywhere.
    Network vary(const Parents<Network>& parents, Rng& rng) const {
        Network child = parents.next();
        const int last = static_cast<int>(comparators) - 1;
        child.erase(child.begin() + rng.between(0, last));
        const int place = rng.between(0, last);
        child.insert(child.begin() + place, random_comparator(rng));
        return child;
    }
};
// [/genome]

// [problem]
/// One bit for each wire. A network that sorts all such inputs sorts any numbers.
using Input = unsigned;

bool sorts(const Network& network, Input bits) {
    for (const auto& [low, high] : network) {
        const unsigned is_reversed = (bits >> low) & ~(bits >> high) & 1U;
        bits ^= (is_reversed << low) | (is_reversed << high);
    }
    return std::countr_zero(bits | 1U << wires) + std::popcount(bits) == wires;
}
// [/problem]

struct FlipOneBit {
    using Genome = Input;

    Input create(std::size_t /*slot*/, Rng& rng) const {
        return rng.between(0U, (1U << wires) - 1);
    }
    Input vary(const Parents<Input>& parents, Rng& rng) const {
        const Input parent = parents.next();
        return parent ^ 1U << rng.below(wires);
    }
};

bool sorts_everything(const Network& network) {
    for (Input input = 0; input < 1U << wires; ++input) {
        if (!sorts(network, input)) return false;
    }
    return true;
}

int main() {
    // [coevolution]
    const Population networks{300, Generational{Rewire{}, Lexicase{}, {.elites = 30}}, Shared{}};
    const Population inputs{200, Generational{FlipOneBit{}, Tournament{2}}, Shared{}};
    const Coevolved tests{inputs, PickTests{Greedy{40, Shared{}}},
                          PickCandidates{Greedy{20, Shared{}}},
                          HallOfFame<Input>{{.draw = 40, .duplicates = Duplicates::skip}}};

    Evolution evolution{sorts, networks, tests, Seed{1}};
    const auto result = evolution.run(5000, [](const auto& generation) {
        return sorts_everything(generation.champion.candidate);  // true stops the run
    });
    // [/coevolution]

    const bool is_correct = sorts_everything(result.champion.candidate);
    fmt::print("After {} generations, this network {} all {} inputs:\n", result.generations,
               is_correct ? "sorts" : "does not sort", 1U << wires);
    for (const auto& [low, high] : result.champion.candidate) fmt::print("{}-{} ", low, high);
    fmt::print("\n");
    return is_correct ? 0 : 1;
}
