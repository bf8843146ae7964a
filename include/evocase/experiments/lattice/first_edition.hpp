#pragma once

#include <evocase/experiments/lattice/best.hpp>

// The recommended recipes of version 0.1, which the runs that it stored need in order to go on.

namespace evocase::lattice::first_edition {

inline auto best_general() {
    return archive_recipe(language,
                          {.breeding = {.max_depth = 17, .max_size = 200, .small_edits = 0.5}});
}

inline auto best() {
    return archive_recipe(
        best_dialect(),
        {.breeding = {.max_depth = 17, .max_size = 100, .small_edits = 0.5, .constant_bias = 0.7}});
}

}  // namespace evocase::lattice::first_edition
