// Evolves an ant that eats all 89 pellets of the Santa Fe trail, in a language of its own.

#include "gp/santa_fe.hpp"

#include <evocase/evocase.hpp>

using namespace evocase;

int main() {
    // The trail is deceptive, so a run that has stalled is better started afresh.
    for (std::uint64_t seed = 1; seed <= 100; ++seed) {
        // [evolve]
        const gp::Subtree breeding{santa_fe::language, {.max_size = 60}};
        Population ants{1000, Generational{breeding, Tournament{7}}, Mean{}};
        Evolution evolution{santa_fe::Forage{}, ants, no_tests(), Seed{seed}};
        const auto result = evolution.run(Limits{.generations = 50, .stop_when_solved = true});
        // [/evolve]
        fmt::print("seed {}: {} pellets after {} generations\n", seed, result.champion.fitness,
                   result.generations);
        if (!result.champion.solved()) continue;
        fmt::print("{}\n", santa_fe::language.print_indented(result.champion.candidate));
        return 0;
    }
    return 1;
}
