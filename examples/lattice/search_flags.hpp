#pragma once

// A flag for every parameter of the paper's set-ups.

#include "../common/run_flags.hpp"

#include <evocase/experiments/lattice/paper.hpp>

#include <CLI/CLI.hpp>

#include <cstdint>

inline constexpr const char* program_group = "Programs (R1 to C4)";
inline constexpr const char* world_group = "Worlds (R1 to C4)";

inline void add_program_flags(CLI::App& command, evocase::lattice::PaperOptions& search) {
    const auto add = [&](const char* name, auto& value, const char* help) {
        add_setting(command, program_group, name, value, help);
    };
    evocase::gp::SubtreeOptions& subtree = search.subtree;
    add("--population", search.programs, "Programs in the population");
    add("--tournament", search.program_tournament, "Tournament size");
    add("--elites", search.program_elites, "Programs that go on unchanged");
    add("--inner-crossover", subtree.inner_crossover,
        "Share of children by crossover at functions");
    add("--leaf-crossover", subtree.leaf_crossover, "By crossover at terminals");
    add("--inner-mutation", subtree.inner_mutation, "By mutation at functions");
    add("--leaf-mutation", subtree.leaf_mutation, "By mutation at terminals; the rest are copies");
    add("--min-initial-depth", subtree.min_initial_depth, "Least depth limit in generation 0");
    add("--max-initial-depth", subtree.max_initial_depth, "Most depth in generation 0");
    add("--max-depth", subtree.max_depth, "Most depth of a child");
    add("--mutation-depth", subtree.mutation_depth, "Most depth of a subtree made by mutation");
}

inline void add_world_flags(CLI::App& command, evocase::lattice::PaperOptions& search) {
    const auto add = [&](const char* name, auto& value, const char* help) {
        add_setting(command, world_group, name, value, help);
    };
    add("--pool", search.worlds, "Worlds in the pool or population");
    add("--random-sample", search.random_sample, "Worlds that each program plays under R1 and R2");
    add("--world-sample", search.world_sample, "Worlds picked from the population under C1 to C4");
    add("--program-sample", search.program_sample, "Programs that each of those worlds plays");
    add("--world-tournament", search.world_tournament, "Tournament size");
    add("--world-elites", search.world_elites, "Worlds that go on unchanged");
    add("--world-mutation-rate", search.gaussian.mutation_rate, "Chance that each gene mutates");
    add("--world-deviation", search.gaussian.deviation, "Its deviation, as a share of the range");
    add("--world-crossover-rate", search.gaussian.crossover_rate, "Chance of uniform crossover");
    add("--hall-best", search.hall.best, "Worlds that enter the hall of fame each generation");
    add("--hall-draw", search.hall.draw, "Worlds drawn from the hall for each sample");
    add("--hall-capacity", search.hall.capacity, "Most worlds in the hall (default: no bound)");
    add("--intractable-chance", search.intractable_chance,
        "Chance that an unbeaten world enters the hall under C3 and C4 (default: 1 / pool)");
    const auto skip = [&search](std::int64_t count) {
        search.hall.duplicates = count > 0 ? evocase::Duplicates::skip : evocase::Duplicates::keep;
    };
    command.add_flag_function("--hall-skips-duplicates", skip, "Admit no world twice")
        ->default_str("false")
        ->group(world_group);
}
