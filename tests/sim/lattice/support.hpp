#pragma once

#include "../../genome/gp/support.hpp"
#include "plain_walk.hpp"

#include <evocase/sim/lattice.hpp>

#include <cstddef>
#include <string>

namespace lattice_tests {

using namespace evocase::lattice;
using evocase::InputError;
using evocase::OptionError;
using evocase::Rng;
using gp_tests::contains;
using gp_tests::message_of;
namespace gp = evocase::gp;

inline std::string data(const std::string& name) {
    return EVOCASE_TEST_DATA "/lattice/" + name;
}

inline plain_walk::Grid grid_of(const Map& map) {
    plain_walk::Grid grid{map.columns, map.rows, {}, {}};
    for (const auto wall : map.walls)
        grid.cells.push_back(wall != 0 ? plain_walk::wall : plain_walk::empty);
    for (const Placement& module : map.modules) {
        if (module.is_broken) grid.broken |= 1ULL << grid.starts.size();
        grid.starts.push_back({module.cell.x, module.cell.y});
    }
    return grid;
}

/// What the independent tree walk makes of a competition.
template <std::size_t modules = 4>
Result walked(const gp::Tree& program, const plain_walk::Grid& grid, Rules rules) {
    plain_walk::Game<modules> game{grid, rules.keep_connected};
    game.play(plain_walk::parse(language.print(program)));
    Result result{game.won, game.turn, {}};
    for (const auto& module : game.modules)
        result.cells.push_back({module.place.x, module.place.y});
    return result;
}

}  // namespace lattice_tests
