// Evolves a Boolean 11-multiplexer, in a language whose values are whole truth-table columns.

#include "gp/multiplexer.hpp"

#include <evocase/evocase.hpp>

using namespace evocase;

int main() {
    const gp::Subtree breeding{multiplexer::language, {.max_depth = 17, .max_size = 300}};
    Population circuits{4000, Generational{breeding, Tournament{7}}, Mean{}};
    Evolution evolution{multiplexer::judge, circuits, no_tests(), Seed{1}};
    const auto result = evolution.run(Limits{.generations = 200, .stop_when_solved = true});

    fmt::print("{} of {} rows after {} generations\n", result.champion.fitness, multiplexer::rows,
               result.generations);
    fmt::print("{}\n", multiplexer::language.print_indented(result.champion.candidate));
    return result.champion.solved() ? 0 : 1;
}
