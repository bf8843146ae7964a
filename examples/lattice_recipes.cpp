// Compares the lattice recipes at equal budget, on 2,000 worlds that no search sees.
// Usage: lattice_recipes [COMPETITIONS [SEEDS]]

#include <evocase/experiments/lattice/best.hpp>
#include <evocase/sim/lattice.hpp>

#include <cstdint>
#include <string>

using namespace evocase;

int main(int argc, char** argv) {
    const Limits limits{.trials = argc > 1 ? std::stoull(argv[1]) : 500'000};
    const std::uint64_t seeds = argc > 2 ? std::stoull(argv[2]) : 12;
    Rng rng{2000};
    const auto unseen = Fresh{2000, lattice::random_world}.draw(rng);

    const auto measure = [&](const char* name, const auto& recipe, std::uint64_t seed) {
        Evolution evolution{lattice::Passage{lattice::guarded_language}, recipe, Seed{seed}};
        const gp::Tree plain = lattice::without_dead_code(evolution.run(limits).champion.candidate,
                                                          lattice::guarded_language);
        fmt::print("{},{},{},{}\n", name, seed,
                   share_passed(play(lattice::Passage{}, plain, unseen)),
                   lattice::language.print(plain));
    };

    const Recipe sharing{
        Population{500, Generational{gp::Subtree{lattice::language}, Tournament{4}}, Shared{}},
        Fresh{10, lattice::random_world}};
    fmt::print("recipe,seed,won,program\n");
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        measure("best", lattice::best(), seed);
        measure("general", lattice::best_general(), seed);
        measure("sharing", raced(sharing, lattice::random_world), seed);
    }
}
