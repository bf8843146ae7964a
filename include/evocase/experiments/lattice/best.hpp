#pragma once

#include <evocase/breeding/generational.hpp>
#include <evocase/breeding/lexicase.hpp>
#include <evocase/core/search.hpp>
#include <evocase/evocase.hpp>
#include <evocase/genome/gp.hpp>
#include <evocase/run/raced.hpp>
#include <evocase/run/steady_state.hpp>
#include <evocase/sim/lattice/compiler.hpp>
#include <evocase/sim/lattice/guarded.hpp>
#include <evocase/sim/lattice/moves.hpp>
#include <evocase/sim/lattice/world.hpp>

#include <cstddef>

// Recipes that win far more unseen worlds than the paper's set-ups do on the same budget.

namespace evocase::lattice {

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
inline auto best_general(Rules /*rules*/ = {}) {
    return archive_recipe(language,
                          {.breeding = {.max_depth = 17, .max_size = 200, .small_edits = 0.5}});
}

/// The best recipe, which knows the task through the guarded moves. Play it with
/// `Passage{guarded_language}`, and expand its champion to get a plain program.
inline auto best(Rules /*rules*/ = {}) {
    return archive_recipe(guarded_language,
                          {.breeding = {.max_depth = 17,
                                        .max_size = 200,
                                        .small_edits = 0.5,
                                        .weights = {{"MoveSingle", 0.1}, {"MoveLine", 0.1}}}});
}

}  // namespace evocase::lattice
