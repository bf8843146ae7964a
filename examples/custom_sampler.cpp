// A sampler of your own, compared with shared and random sampling on the lattice robot.

#include <evocase/evocase.hpp>
#include <evocase/experiments/lattice/paper.hpp>
#include <evocase/sim/lattice/passage.hpp>
#include <evocase/study/comparison_tables.hpp>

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
    // [study]
    Study<gp::Tree, lattice::World> study{
        lattice::Passage{},
        lattice::held_out_worlds(),
        {.seeds = 6, .limits = {.generations = 25}, .held_out_every = 0}};

    const Tractable measure{Shared{}};
    study.add("frontier", lattice::coevolution(measure, Frontier{6}));
    study.add("shared", lattice::coevolution(measure, Greedy{6, measure}));
    study.add("random", lattice::coevolution(measure, Random{6}));

    const auto groups = study.run().held_out_groups();
    for (const TextTable& table : comparison_tables(groups, "share of held-out worlds won")) {
        fmt::print("{}\n", table.text());
    }
    // [/study]
}
