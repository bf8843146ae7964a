// The lattice simulator on its own: a drawn map, a controller in C++, and the ceiling on a score.

#include <evocase/sim/lattice.hpp>

using namespace evocase;

int main() {
    // [step]
    const lattice::Map map = lattice::parse_map(R"(
        ########
        #......#
        #......#
        ####...#
        #......#
        #.oxo..#
        #.ooo..#
        ########)");
    lattice::Competition competition{map, {.keep_connected = true}};
    while (!competition.is_over()) {
        competition.step([](lattice::Module& self) {
            if (!self.move_line(0.25)) self.move_line(0.0);
        });
        fmt::print("turn {}\n{}", competition.turns(), lattice::draw(map, competition.cells()));
    }
    fmt::print("won: {}; winnable: {}\n", competition.won(), name_of(lattice::winnable(map)));
    // [/step]

    // [play]
    const auto world = lattice::World::from({.width = 20, .gap_left = 1, .gap_width = 4});
    const gp::Tree program =
        lattice::language.parse("(If (MoveLine 0.25) (MoveLine 0.25) (MoveSingle 0))");
    const lattice::Result result = lattice::play(program, world);
    // [/play]
    fmt::print("won: {} after {} turns\n", result.won, result.turns);
}
