// Whole GP runs in users' languages beside DEAP, on one core. `evocase` and `deap` are programs
// bred and scored for each second of CPU time, and `speedup` is their ratio. The two runs have the
// same settings but not the same trees, so `size` and `deap_size` give the mean number of nodes.

#include "../../examples/gp/multiplexer.hpp"
#include "../../examples/gp/santa_fe.hpp"

#include <evocase/evocase.hpp>

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <optional>
#include <string>

namespace gp_benchmarks {

using namespace evocase;

constexpr std::size_t programs = 300;
constexpr std::size_t generations = 20;

struct Pace {
    double rate = 0;
    double size = 0;
};

Pace own_pace(const gp::Grammar& language, const auto& problem) {
    double trials = 0;
    double nodes = 0;
    const auto count_nodes = [&](const auto& generation) {
        for (const gp::Tree& tree : generation.members) nodes += static_cast<double>(tree.size());
    };
    constexpr std::uint64_t seeds = 20;
    const std::clock_t start = std::clock();
    for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
        Population trees{programs, Generational{gp::Subtree{language}, Tournament{7}}, Mean{}};
        Evolution evolution{problem, trees, no_tests(), Seed{seed}, Threads{1}};
        trials += static_cast<double>(evolution.run(generations, count_nodes).spent.trials);
    }
    return {trials * CLOCKS_PER_SEC / static_cast<double>(std::clock() - start),
            nodes / (seeds * programs * generations)};
}

std::optional<Pace> deap_pace(const std::string& problem) {
    const auto script = std::filesystem::path{__FILE__}.parent_path() / "peers/deap_gp.py";
    const std::string command = fmt::format("/usr/bin/python3 '{}' {} {} {}", script.string(),
                                            problem, programs, generations);
    std::FILE* output = popen(command.c_str(), "r");
    if (output == nullptr) return std::nullopt;
    Pace pace;
    const int numbers = std::fscanf(output, "%lf %lf", &pace.rate, &pace.size);
    return pclose(output) == 0 && numbers == 2 ? std::optional{pace} : std::nullopt;
}

void compare(benchmark::State& state, const std::string& peer, const gp::Grammar& language,
             const auto& problem) {
    const std::optional<Pace> deap = deap_pace(peer);
    if (!deap) return state.SkipWithError("DEAP did not run; install python3-deap");
    Pace own;
    while (state.KeepRunning()) own = own_pace(language, problem);
    state.counters["evocase"] = own.rate;
    state.counters["deap"] = deap->rate;
    state.counters["speedup"] = own.rate / deap->rate;
    state.counters["size"] = own.size;
    state.counters["deap_size"] = deap->size;
}

void gp_ant_against_deap(benchmark::State& state) {
    compare(state, "ant", santa_fe::language, santa_fe::Forage{});
}

/// DEAP takes the truth table row by row, as is usual there, or by whole columns as our example
/// does.
void gp_multiplexer_against_deap(benchmark::State& state, const std::string& peer) {
    compare(state, peer, multiplexer::language, &multiplexer::judge);
}

void once(benchmark::internal::Benchmark* run) {
    run->Iterations(1)->Unit(benchmark::kMillisecond);
}

BENCHMARK(gp_ant_against_deap)->Apply(once);
BENCHMARK_CAPTURE(gp_multiplexer_against_deap, rows, "multiplexer")->Apply(once);
BENCHMARK_CAPTURE(gp_multiplexer_against_deap, columns, "multiplexer-columns")->Apply(once);

}  // namespace gp_benchmarks
