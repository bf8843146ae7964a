// Differential evolution beside pagmo2, and how the matrix components scale.

#include <evocase/evocase.hpp>
#include <evocase/study/ranks.hpp>

#include <benchmark/benchmark.h>
#include <pagmo/algorithms/de.hpp>
#include <pagmo/population.hpp>
#include <pagmo/problem.hpp>

#include <cstddef>
#include <ctime>
#include <utility>
#include <vector>

namespace generic_benchmarks {

using namespace evocase;
using Point = std::vector<double>;

/// One function on [-5, 10] in each dimension, as a problem for either library.
struct Function {
    static constexpr Sense sense = Sense::minimise;
    bool is_rosenbrock = false;
    std::size_t dimensions = 1;

    double value(const Point& x) const {
        double sum = 0;
        for (std::size_t index = is_rosenbrock ? 1 : 0; index < x.size(); ++index) {
            const double before = is_rosenbrock ? x[index - 1] : 0;
            const double valley = x[index] - before * before;
            sum += is_rosenbrock ? 100 * valley * valley + (1 - before) * (1 - before)
                                 : valley * valley;
        }
        return sum;
    }

    Outcome operator()(const Point& x, NoTest /*test*/) const { return {.score = value(x)}; }
    Point fitness(const Point& x) const { return {value(x)}; }
    std::pair<Point, Point> get_bounds() const {
        return {Point(dimensions, -5), Point(dimensions, 10)};
    }
};

/// The median error over 25 seeds, and the CPU nanoseconds for each evaluation.
std::pair<double, double> over_seeds(std::size_t evaluations, const auto& final_error) {
    constexpr unsigned seeds = 25;
    std::vector<double> errors;
    const std::clock_t start = std::clock();
    for (unsigned seed = 101; seed < 101 + seeds; ++seed) errors.push_back(final_error(seed));
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    return {median(errors), 1e9 * seconds / static_cast<double>(seeds * evaluations)};
}

/// Both run DE/rand/1/bin with F = 0.8 and CR = 0.9, and draw a stray gene anew, as pagmo does.
void de_against_pagmo(benchmark::State& state, Function function) {
    const auto size = static_cast<std::size_t>(state.range(0));
    const auto generations = static_cast<unsigned>(state.range(1));
    const Differential breeder{ga::Reals{function.dimensions, {-5, 10}},
                               {.repair = Repair::resample}};
    while (state.KeepRunning()) {
        const auto [error, time] = over_seeds(size * generations, [&](unsigned seed) {
            Evolution evolution{function, Population{size, breeder, Mean{}}, no_tests(), Seed{seed},
                                Threads{1}};
            return evolution.run(generations).champion.fitness;
        });
        const auto [peer_error, peer_time] = over_seeds(size * generations, [&](unsigned seed) {
            const pagmo::de algorithm{generations - 1, 0.8, 0.9, 7, 0, 0, seed};
            return algorithm.evolve(pagmo::population{pagmo::problem{function}, size, seed})
                .champion_f()[0];
        });
        state.counters = {{"ns", time},
                          {"pagmo_ns", peer_time},
                          {"speedup", peer_time / time},
                          {"error", error},
                          {"pagmo_error", peer_error}};
    }
}

void small_and_large(benchmark::internal::Benchmark* run) {
    run->ArgNames({"population", "generations"})->Args({32, 1000})->Args({512, 200});
    run->Iterations(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(de_against_pagmo, rosenbrock_10, Function{true, 10})->Apply(small_and_large);
BENCHMARK_CAPTURE(de_against_pagmo, sphere_30, Function{false, 30})->Apply(small_and_large);

Standings random_standings(std::size_t rows, std::size_t columns) {
    Rng rng{5};
    Outcomes outcomes{rows, columns};
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const bool passed = rng.chance(0.5);
            outcomes.set(row, column, passed ? 1 : 0, passed);
        }
    }
    return {outcomes, Wins{}(outcomes)};
}

/// One generation's use of a component. A selector draws a parent for every row.
template <class Component>
void scale(benchmark::State& state, Component component) {
    const Standings standings = random_standings(static_cast<std::size_t>(state.range(0)),
                                                 static_cast<std::size_t>(state.range(1)));
    Rng rng{6};
    while (state.KeepRunning()) {
        if constexpr (Measure<Component>) {
            benchmark::DoNotOptimize(component(standings.outcomes));
        } else if constexpr (Sampler<Component>) {
            benchmark::DoNotOptimize(component(standings, rng));
        } else if constexpr (ArchiveRule<Component>) {
            benchmark::DoNotOptimize(component(standings.outcomes, {}));
        } else if constexpr (Selector<Component>) {
            auto pick = parent_picker(component, standings, rng);
            for (std::size_t row = 0; row < standings.size(); ++row)
                benchmark::DoNotOptimize(pick(rng));
        } else {
            component.admit(all_indices(standings.size()), standings, rng);
            benchmark::DoNotOptimize(component.draw(rng));
        }
    }
}

void tenfold_steps(benchmark::internal::Benchmark* run) {
    run->ArgNames({"rows", "columns"})->Args({50, 10})->Args({500, 100})->Args({5000, 1000});
    run->MinTime(0.05)->Unit(benchmark::kMicrosecond);
}

BENCHMARK_CAPTURE(scale, mean, Mean{})->Apply(tenfold_steps);
BENCHMARK_CAPTURE(scale, staged, Staged{})->Apply(tenfold_steps);
BENCHMARK_CAPTURE(scale, shared, Shared{})->Apply(tenfold_steps);
BENCHMARK_CAPTURE(scale, distinction, Distinction{})->Apply(tenfold_steps);
BENCHMARK_CAPTURE(scale, stratified_6, Stratified{6})->Apply(tenfold_steps);
BENCHMARK_CAPTURE(scale, informed_6, Informed{6})->Apply(tenfold_steps);
BENCHMARK_CAPTURE(scale, shared_sampling_50, (Greedy{50, Shared{}}))->Apply(tenfold_steps);
BENCHMARK_CAPTURE(scale, distinction_sampling_6, (Greedy{6, Distinction{}}))->Apply(tenfold_steps);
BENCHMARK_CAPTURE(scale, tournament, Tournament{})->Apply(tenfold_steps);
BENCHMARK_CAPTURE(scale, lexicase, Lexicase{})->Apply(tenfold_steps);
BENCHMARK_CAPTURE(scale, hall_of_fame, HallOfFame<std::size_t>{})->Apply(tenfold_steps);
BENCHMARK_CAPTURE(scale, maxsolve, MaxSolve{})->Apply(tenfold_steps);

}  // namespace generic_benchmarks
