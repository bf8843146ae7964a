// The built-in engine beside MuJoCo at its fastest sensible setting, on one core at `paper`.
// `built_in` and `mujoco` are simulated seconds for each second of CPU time, and `speedup` is their
// ratio. Motion is chaotic, so the engines' episodes differ in length and only rates compare.

#ifdef EVOCASE_WITH_MUJOCO

#include <evocase/experiments/snake/paper.hpp>
#include <evocase/run/evolution.hpp>
#include <evocase/sim/snake/mujoco/simulator.hpp>
#include <evocase/sim/snake/traverse.hpp>

#include <benchmark/benchmark.h>

#include <cstddef>
#include <ctime>
#include <vector>

namespace snake_mujoco_benchmarks {

using namespace evocase;
using namespace evocase::snake;

/// `work` returns the seconds that it simulated.
double rate_of(const auto& work) {
    const std::clock_t start = std::clock();
    const double simulated = work();
    return simulated * CLOCKS_PER_SEC / static_cast<double>(std::clock() - start);
}

/// Random gaits in the four short corridors, as one batch.
double batch_rate(const auto& problem, std::size_t count) {
    Rng rng{47};
    std::vector<Gait> gaits(count);
    for (Gait& gait : gaits) gait = ga::random_genome(three_genes(), rng);
    return rate_of([&] {
        Arena<Gait, Corridor> arena{problem, Threads{1}};
        double simulated = 0;
        for (const Outcome& outcome : arena.play(gaits, short_corridors())) {
            simulated += outcome.effort;
        }
        return simulated;
    });
}

/// One run of the paper's S1, with its population of 32, to its first solver. Seed 1 finds none.
double run_rate(const auto& problem, benchmark::Counter& generations) {
    return rate_of([&] {
        Evolution run{problem, strategy(Staged{}, paper_sequence("S1")), Seed{2}, Threads{1}};
        const auto result = run.run(Limits{.generations = 50, .stop_when_solved = true});
        generations = static_cast<double>(result.generations);
        return result.spent.effort;
    });
}

MujocoTraverse fastest_mujoco() {
    return MujocoTraverse{{}, MujocoOptions::fastest()};
}

void report(benchmark::State& state, double built_in, double mujoco) {
    state.counters["built_in"] = built_in;
    state.counters["mujoco"] = mujoco;
    state.counters["speedup"] = built_in / mujoco;
}

void snake_batch_against_mujoco(benchmark::State& state, InstructionSet set) {
    if (!is_available(set)) return state.SkipWithError("this processor lacks the instruction set");
    // MuJoCo plays one episode at a time, so its rate does not depend on the batch's size.
    static const double mujoco = batch_rate(fastest_mujoco(), 24);
    const Traverse problem{{}, {.instruction_set = set}};
    while (state.KeepRunning()) report(state, batch_rate(problem, 16 * lane_count(set)), mujoco);
}

void snake_s1_against_mujoco(benchmark::State& state) {
    const double mujoco = run_rate(fastest_mujoco(), state.counters["mujoco_generations"]);
    while (state.KeepRunning())
        report(state, run_rate(Traverse{}, state.counters["generations"]), mujoco);
}

void once(benchmark::internal::Benchmark* run) {
    run->Iterations(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(snake_batch_against_mujoco, avx512, InstructionSet::avx512)->Apply(once);
BENCHMARK_CAPTURE(snake_batch_against_mujoco, avx2, InstructionSet::avx2)->Apply(once);
BENCHMARK_CAPTURE(snake_batch_against_mujoco, baseline, InstructionSet::baseline)->Apply(once);
BENCHMARK(snake_s1_against_mujoco)->Apply(once);

}  // namespace snake_mujoco_benchmarks

#endif
