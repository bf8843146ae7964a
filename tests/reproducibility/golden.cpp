// Prints a checksum of the whole state of several short runs. Every build, on every machine, must
// print tests/data/golden.txt. The argument is the number of threads.

#include <evocase/evocase.hpp>
#include <evocase/experiments/lattice/paper.hpp>
#include <evocase/experiments/snake/paper.hpp>
#include <evocase/sim/lattice/passage.hpp>
#include <evocase/sim/snake/traverse.hpp>
#include <evocase/storage/checkpoint.hpp>

#include <string>
#include <vector>

namespace {

using namespace evocase;

template <class P, class R>
void print_run(const char* name, P problem, const R& recipe, const Threads& threads) {
    Evolution evolution{problem, recipe, Seed{7}, threads};
    evolution.run(4);
    fmt::print("{}: {}", name, fingerprint(evolution));
}

struct NoisyDistance {
    static constexpr Sense sense = Sense::minimise;

    Outcome operator()(const std::vector<double>& point, double target, Rng& rng) const {
        const double miss = std::abs(rng.normal(point[0] + point[1], 0.1) - target);
        return {.score = miss, .passed = miss < 0.3};
    }
};

}  // namespace

int main(int argc, char** argv) {
    const Threads threads{argc > 1 ? std::stoul(argv[1]) : 1};

    const lattice::PaperOptions small{.programs = 100, .worlds = 20};
    print_run("lattice C1", lattice::Passage{}, lattice::c1(small), threads);
    print_run("lattice C3", lattice::Passage{{.keep_connected = true}}, lattice::c3(small),
              threads);

    std::vector<snake::Corridor> corridors{snake::bump(), snake::turn_left(snake::easy)};
    for (snake::Corridor& corridor : corridors) corridor.time_limit = 2;
    print_run("snake", snake::Traverse{},
              snake::strategy(Mean{}, corridors, {.population = 5, .seven_genes = true}), threads);

    const ga::Reals space{2, {-1.5, 2.1}};
    const Fresh targets{6, [](Rng& rng) { return rng.uniform(0.1, 0.9); }};
    const Generational lexicase{ga::Gaussian{space, {.crossover_rate = 0.5}},
                                Lexicase{.automatic_epsilon = true}};
    print_run("lexicase", NoisyDistance{}, Recipe{Population{50, lexicase, Worst{}}, targets},
              threads);
    const Differential differential{
        space, {.base = DifferentialBase::current_to_best, .repair = Repair::reflect}};
    print_run("staged", NoisyDistance{}, Recipe{Population{50, differential, Staged{}}, targets},
              threads);
}
