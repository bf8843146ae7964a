// Gives the lattice robot a new sensor, takes its messages away, and evolves a program.

#include <evocase/evocase.hpp>
#include <evocase/sim/lattice.hpp>

using namespace evocase;

int main() {
    // [dialect]
    const auto touches = [](const lattice::Module& self, lattice::Eighth way) {
        return self.sense_module(way) == 1;
    };
    const lattice::Language dialect =
        lattice::language.with(gp::op("Touches", touches)).without({"SendMessage", "ReadMessage"});

    Population programs{500, Generational{gp::Subtree{dialect}, Tournament{4}}, Shared{}};
    Evolution evolution{lattice::Passage{dialect}, programs, Fresh{10, lattice::random_world}};
    const gp::Tree champion = evolution.run(30).champion.candidate;
    // [/dialect]

    const auto unseen = held_out_tests(500, lattice::random_world);
    fmt::print("{}\nwins {:.1f}% of 500 unseen worlds\n",
               dialect.print_indented(lattice::without_dead_code(champion, dialect)),
               100 * share_passed(play(lattice::Passage{dialect}, champion, unseen)));
}
