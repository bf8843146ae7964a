// The sampler of custom_sampler.cpp, unchanged, choosing corridors for the snake.

#include <evocase/evocase.hpp>
#include <evocase/sim/snake/corridors/family.hpp>
#include <evocase/sim/snake/genes.hpp>
#include <evocase/sim/snake/traverse.hpp>
#include <evocase/storage/check.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>

using namespace evocase;

// [sampler]
/// Picks the tests nearest to a difficulty that rises as the run goes on.
struct Frontier {
    std::size_t count;
    double target = 0.2;  // the share of candidates that a test should defeat

    Indices operator()(const Standings& tests, Rng& rng) {
        const double wanted = target * static_cast<double>(tests.outcomes.columns());
        const Fitness gap = fitness_by_row(tests.outcomes, Sense::minimise, [&](std::size_t row) {
            return std::abs(static_cast<double>(tests.outcomes.wins(row)) - wanted);
        });
        target = std::min(0.8, target + 0.05);
        return gap.top(count, rng);
    }

    void serialize(auto& io) { io(target); }
};
// [/sampler]

int main() {
    // [check]
    check_sampler(Frontier{3});
    // [/check]

    // [corridors]
    const snake::CorridorFamily family{snake::easy};
    const Population gaits{16, Differential{snake::three_genes()}, Mean{}};
    const Population corridors{12, Generational{ga::Gaussian{family.space()}, Tournament{2}},
                               Tractable{Shared{}}};
    const Coevolved tests{corridors, PickTests{Frontier{3}}, PickCandidates{Fittest{4}},
                          HallOfFame<snake::CorridorGenome>{{.best = 1, .draw = 1}}};
    Evolution evolution{snake::OnGenomes{snake::Traverse{}, family}, gaits, tests};
    // [/corridors]

    evolution.run(5, [](const auto& generation) {
        fmt::print("generation {}: the champion passes {} of {} corridors\n", generation.number,
                   generation.most_wins(), generation.tests.size());
    });
}
