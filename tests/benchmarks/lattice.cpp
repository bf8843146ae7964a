// The lattice simulator beside a plain tree walk, on one core. `evocase` and `plain_walk` are
// microseconds of CPU time for each competition, and `speedup` is their ratio. The programs are
// evolved here, from seeds that were not used for tuning.

#include "../sim/lattice/plain_walk.hpp"

#include <evocase/evocase.hpp>
#include <evocase/sim/lattice.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace lattice_benchmarks {

using namespace evocase;

struct Workload {
    std::size_t generation;
    bool keep_connected;

    auto operator<=>(const Workload&) const = default;
};

constexpr std::size_t runs = 8;
constexpr std::size_t programs_per_run = 50;

/// Members of one generation in each of several runs with fresh random worlds.
const std::vector<gp::Tree>& programs_of(Workload workload) {
    static std::map<Workload, std::vector<gp::Tree>> evolved;
    std::vector<gp::Tree>& programs = evolved[workload];
    for (std::uint64_t seed = 501; programs.size() < runs * programs_per_run; ++seed) {
        Population trees{500, Generational{gp::Subtree{lattice::language}, Tournament{4}},
                         Shared{}};
        Evolution evolution{lattice::Passage{{.keep_connected = workload.keep_connected}}, trees,
                            Fresh{10, lattice::random_world}, Seed{seed}};
        if (workload.generation > 0) evolution.run(workload.generation);
        const auto members = evolution.step().members.first(programs_per_run);
        programs.insert(programs.end(), members.begin(), members.end());
    }
    return programs;
}

std::vector<lattice::World> worlds(std::size_t count) {
    Rng rng{509};
    return Fresh{count, lattice::random_world}.draw(rng);
}

std::vector<plain_walk::Grid> grids_of(const std::vector<lattice::World>& worlds) {
    std::vector<plain_walk::Grid> grids;
    grids.reserve(worlds.size());
    for (const lattice::World& world : worlds) grids.push_back(plain_walk::decode(world.genes));
    return grids;
}

/// The least CPU time of three calls, in microseconds.
double time_of(const auto& work) {
    std::clock_t least = 0;
    for (int count = 0; count < 3; ++count) {
        const std::clock_t start = std::clock();
        work();
        const std::clock_t taken = std::clock() - start;
        least = count == 0 ? taken : std::min(least, taken);
    }
    return static_cast<double>(least) * 1e6 / CLOCKS_PER_SEC;
}

void compare(benchmark::State& state, std::size_t competitions, const auto& own, const auto& peer) {
    if (own() != peer()) return state.SkipWithError("the results differ");
    const double peer_time = time_of(peer);
    double own_time = 0;
    while (state.KeepRunning()) own_time = time_of(own);
    state.counters["evocase"] = own_time / static_cast<double>(competitions);
    state.counters["plain_walk"] = peer_time / static_cast<double>(competitions);
    state.counters["speedup"] = peer_time / own_time;
}

/// From trees and worlds to outcomes, compiling and the preparation of worlds included.
void lattice_against_plain_walk(benchmark::State& state, Workload workload) {
    const std::vector<gp::Tree>& programs = programs_of(workload);
    const auto tests = worlds(static_cast<std::size_t>(state.range(0)));
    std::vector<plain_walk::Expression> expressions;
    expressions.reserve(programs.size());
    for (const gp::Tree& program : programs)
        expressions.push_back(plain_walk::parse(lattice::language.print(program)));
    const auto own = [&] {
        Arena<gp::Tree, lattice::World> arena{
            lattice::Passage{{.keep_connected = workload.keep_connected}}, Threads{1}};
        double turns = 0;
        for (const Outcome& outcome : arena.play(programs, tests)) turns += outcome.effort;
        return turns;
    };
    const auto peer = [&] {
        const std::vector<plain_walk::Grid> grids = grids_of(tests);
        double turns = 0;
        for (const plain_walk::Expression& expression : expressions) {
            for (const plain_walk::Grid& grid : grids) {
                plain_walk::Game game{grid, workload.keep_connected};
                game.play(expression);
                turns += game.turn;
            }
        }
        return turns;
    };
    compare(state, programs.size() * tests.size(), own, peer);
}

std::string walked_table(const std::vector<std::string>& lines,
                         const std::vector<lattice::World>& tests) {
    std::string table = "program,world,won,turns,x0,y0,x1,y1,x2,y2,x3,y3\n";
    const std::vector<plain_walk::Grid> grids = grids_of(tests);
    for (std::size_t program = 0; program < lines.size(); ++program) {
        const plain_walk::Expression expression = plain_walk::parse(lines[program]);
        for (std::size_t world = 0; world < grids.size(); ++world) {
            plain_walk::Game game{grids[world], false};
            game.play(expression);
            table += fmt::format("{},{},{:d},{}", program, world, game.won, game.turn);
            for (const auto& module : game.modules)
                table += fmt::format(",{},{}", module.place.x, module.place.y);
            table += '\n';
        }
    }
    return table;
}

/// What `evocase-lattice play` does once it has started: from program text to CSV text.
void lattice_play_against_plain_walk(benchmark::State& state) {
    const auto tests = worlds(static_cast<std::size_t>(state.range(0)));
    std::vector<std::string> lines;
    for (const gp::Tree& program : programs_of({100, false}))
        lines.push_back(lattice::language.print(program));
    const std::string text = fmt::to_string(fmt::join(lines, "\n"));
    const auto own = [&] {
        const std::vector<gp::Tree> programs = lattice::language.parse_all(text);
        const std::vector<lattice::Map> maps{tests.begin(), tests.end()};
        std::string table;
        lattice::ResultTable{programs, maps}.write(Threads{1},
                                                   [&](std::string_view piece) { table += piece; });
        return table;
    };
    compare(state, lines.size() * tests.size(), own, [&] { return walked_table(lines, tests); });
}

/// `speedup` is the wall-clock time of one thread over that of two.
void lattice_on_two_threads(benchmark::State& state) {
    const std::vector<gp::Tree>& programs = programs_of({100, false});
    const auto tests = worlds(500);
    const auto seconds_with = [&](std::size_t threads) {
        Arena<gp::Tree, lattice::World> arena{lattice::Passage{}, Threads{threads}};
        arena.play(programs, tests);
        const auto start = std::chrono::steady_clock::now();
        arena.play(programs, tests);
        return std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count();
    };
    while (state.KeepRunning()) state.counters["speedup"] = seconds_with(1) / seconds_with(2);
}

void once(benchmark::internal::Benchmark* run) {
    run->Iterations(1)->Unit(benchmark::kMillisecond);
}

void few_and_many_worlds(benchmark::internal::Benchmark* run) {
    once(run->ArgName("worlds")->Arg(10)->Arg(100));
}

BENCHMARK_CAPTURE(lattice_against_plain_walk, evolved, Workload{100, false})
    ->Apply(few_and_many_worlds);
BENCHMARK_CAPTURE(lattice_against_plain_walk, generation_0, Workload{0, false})
    ->Apply(few_and_many_worlds);
BENCHMARK_CAPTURE(lattice_against_plain_walk, keep_connected, Workload{100, true})
    ->Apply(few_and_many_worlds);
BENCHMARK(lattice_play_against_plain_walk)->Apply(few_and_many_worlds);
BENCHMARK(lattice_on_two_threads)->Apply(once);

}  // namespace lattice_benchmarks
