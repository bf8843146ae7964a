// The snake's speed. `simulated` counts simulated seconds for each second of CPU time, or of wall
// time where there are threads.

#include <evocase/core/rng.hpp>
#include <evocase/exec/threads.hpp>
#include <evocase/experiments/snake/paper.hpp>
#include <evocase/run/evolution.hpp>
#include <evocase/sim/snake/genes.hpp>
#include <evocase/sim/snake/named_corridors.hpp>
#include <evocase/sim/snake/play.hpp>
#include <evocase/sim/snake/traverse.hpp>

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace snake_benchmarks {

using namespace evocase;
using namespace evocase::snake;

std::vector<Gait> random_gaits(std::size_t count) {
    Rng rng{31};
    std::vector<Gait> gaits(count);
    for (Gait& gait : gaits) gait = ga::random_genome(three_genes(), rng);
    return gaits;
}

void report_rate(benchmark::State& state, double simulated_seconds) {
    state.counters["simulated"] = {simulated_seconds, benchmark::Counter::kIsRate};
}

void play(benchmark::State& state, const Simulator& simulator,
          const std::vector<Corridor>& corridors, std::size_t threads = 1) {
    const std::vector<Gait> gaits = random_gaits(static_cast<std::size_t>(state.range(0)));
    Threads executor{threads};
    double simulated = 0;
    while (state.KeepRunning()) {
        for (const Corridor& corridor : corridors) {
            for (const Episode& episode : play_all(simulator, gaits, corridor, executor)) {
                simulated += episode.time;
            }
        }
    }
    report_rate(state, simulated);
}

/// Runs of the paper's S1 with its population of 32, for about as long as one takes to solve.
void snake_s1_run(benchmark::State& state) {
    const Limits limits{.generations = 20};
    double simulated = 0;
    while (state.KeepRunning()) {
        for (std::int64_t seed = 1; seed <= state.range(0); ++seed) {
            Evolution run{Traverse{}, strategy(Staged{}, paper_sequence("S1")),
                          Seed{static_cast<std::uint64_t>(seed)}, Threads{1}};
            simulated += run.run(limits).spent.effort;
        }
    }
    report_rate(state, simulated);
}

void snake_corridors(benchmark::State& state, InstructionSet set, const Preset& preset) {
    if (!is_available(set)) return state.SkipWithError("this processor lacks the instruction set");
    play(state, Simulator{{}, {.instruction_set = set}}, short_corridors(preset));
}

void snake_open_floor(benchmark::State& state) {
    play(state, Simulator{}, {open_floor()});
}
void snake_long_corridor(benchmark::State& state) {
    play(state, Simulator{}, {long_z(easy)});
}
void snake_sixteen_modules(benchmark::State& state) {
    play(state, Simulator{{.modules = 16}}, {bump()});
}

void snake_threads(benchmark::State& state) {
    play(state, Simulator{}, {turn_left()}, static_cast<std::size_t>(state.range(1)));
}

void snake_prepare_course(benchmark::State& state) {
    const Corridor corridor = long_z();
    while (state.KeepRunning()) benchmark::DoNotOptimize(Course{corridor, {}});
}

void large_batch(benchmark::internal::Benchmark* run) {
    run->ArgName("gaits")->Arg(256)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(snake_corridors, avx512_paper, InstructionSet::avx512, paper)
    ->Apply(large_batch)
    ->Arg(32)
    ->Arg(1);
BENCHMARK_CAPTURE(snake_corridors, avx512_easy, InstructionSet::avx512, easy)->Apply(large_batch);
BENCHMARK_CAPTURE(snake_corridors, avx2_paper, InstructionSet::avx2, paper)->Apply(large_batch);
BENCHMARK_CAPTURE(snake_corridors, baseline_paper, InstructionSet::baseline, paper)
    ->Apply(large_batch);
BENCHMARK(snake_open_floor)->Apply(large_batch);
BENCHMARK(snake_long_corridor)->ArgName("gaits")->Arg(128)->Unit(benchmark::kMillisecond);
BENCHMARK(snake_sixteen_modules)->Apply(large_batch);
BENCHMARK(snake_threads)
    ->ArgNames({"gaits", "threads"})
    ->Args({1024, 1})
    ->Args({1024, 2})
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(snake_s1_run)->ArgName("seeds")->Arg(3)->Unit(benchmark::kMillisecond);
BENCHMARK(snake_prepare_course)->Unit(benchmark::kMicrosecond);

}  // namespace snake_benchmarks
