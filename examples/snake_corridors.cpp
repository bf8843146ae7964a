// Builds a corridor from pieces, takes it apart, and evolves corridors against gaits.

#include <evocase/evocase.hpp>
#include <evocase/genome/ga/gaussian.hpp>
#include <evocase/sim/snake/corridors/decompose.hpp>
#include <evocase/sim/snake/corridors/family.hpp>
#include <evocase/sim/snake/corridors/layout_file.hpp>
#include <evocase/sim/snake/genes.hpp>
#include <evocase/sim/snake/traverse.hpp>

using namespace evocase;

void compose_and_decompose() {
    // [compose]
    using snake::Piece;
    const snake::Layout layout{.name = "dog-leg",
                               .pieces = {Piece::straight(2), Piece::left(1.5), Piece::bump(1, 0.1),
                                          Piece::straight(1.5), Piece::right(3)}};
    const snake::Corridor corridor = snake::compose(layout, snake::paper);
    for (const snake::Corridor& part : snake::decompose(corridor)) {
        fmt::print("{}\n", part.name);  // straight, turn-left, bump, turn-right
    }
    // [/compose]
}

void coevolve() {
    // [coevolve]
    const snake::CorridorFamily family{snake::easy, {.step_height = {{0.05, 0.3}}}};
    Population gaits{16, Differential{snake::seven_genes()}, Mean{}};
    Population corridors{12, Generational{ga::Gaussian{family.space()}, Tournament{2}},
                         Distinction{}};
    Coevolved tests{corridors, PickTests{Greedy{2, Distinction{}}},
                    PickCandidates{Greedy{4, Shared{}}},
                    HallOfFame<snake::CorridorGenome>{{.best = 1, .draw = 1}}};
    Evolution run{snake::OnGenomes{snake::Traverse{}, family}, gaits, tests, Seed{1}};
    run.run(4);
    const snake::CorridorGenome& latest = run.search().source().archive().entries().back();
    fmt::print("{}", snake::format_layout(family.layout(latest)));
    // [/coevolve]
}

int main() {
    compose_and_decompose();
    coevolve();
}
