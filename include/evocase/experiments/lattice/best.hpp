#pragma once

#include <evocase/evocase.hpp>
#include <evocase/genome/gp.hpp>
#include <evocase/run/raced.hpp>
#include <evocase/run/steady_state.hpp>
#include <evocase/sim/lattice/compiler.hpp>
#include <evocase/sim/lattice/guarded.hpp>
#include <evocase/sim/lattice/world.hpp>

#include <cstddef>

// Recipes that win more unseen worlds than the paper's set-ups do on the same budget. They were
// tuned under the default move rule, and are the same under `keep_connected`.

namespace evocase::lattice {

/// The budget of the paper's 100 generations.
inline constexpr Limits best_limits{.trials = 500'000};

struct ArchiveOptions {
    gp::SubtreeOptions breeding{};
    Lexicase selector{.prefer_smaller = true};
    /// The generational search that founds the archive.
    std::size_t warm_up_programs = 500;
    std::size_t warm_up_worlds = 10;
    SteadyStateOptions archive{};
    RaceOptions race{};
};

/// Lexicase on fresh worlds, then a screened steady-state archive, then a race for the champion.
inline auto archive_recipe(const Language& dialect, const ArchiveOptions& options = {}) {
    const gp::Subtree variation{dialect, options.breeding};
    const Lexicase selector = options.selector;
    const Recipe warm_up{
        Population{options.warm_up_programs, Generational{variation, selector}, Mean{}},
        Fresh{options.warm_up_worlds, random_world}};
    const auto is_twin = [dialect](const gp::Tree& child, const gp::Tree& parent) {
        return compile_alike(child, parent, dialect);
    };
    const auto search = [=](const SearchOptions& run) {
        return SteadyState{warm_up(run), variation,       selector, random_world,
                           run,          options.archive, is_twin};
    };
    return raced(search, random_world, options.race);
}

/// The best recipe that adds no knowledge of the task: the paper's language, and only wins count.
inline auto best_general() {
    return archive_recipe(language,
                          {.breeding = {.max_depth = 17, .max_size = 200, .small_edits = 0.5}});
}

/// The best recipe, which knows the task: it moves only by the guarded moves, and breeds neither
/// messages nor arithmetic. Play it with `Passage{guarded_language}`, and expand its champion to
/// get a plain program.
inline auto best() {
    const Language dialect = guarded_language.without(
        {"MoveSingle", "MoveLine", "SendMessage", "ReadMessage", "Modulus", "ProtectedDiv"});
    return archive_recipe(
        dialect,
        {.breeding = {.max_depth = 17, .max_size = 100, .small_edits = 0.5, .constant_bias = 0.7}});
}

}  // namespace evocase::lattice
