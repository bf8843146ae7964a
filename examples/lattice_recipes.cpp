// Compares search methods on the lattice robot at equal budget, on 2,000 worlds that none sees.
// Usage: lattice_recipes [COMPETITIONS [SEEDS [METHOD]]]

#include <evocase/evocase.hpp>
#include <evocase/experiments/lattice/best.hpp>
#include <evocase/experiments/lattice/paper.hpp>
#include <evocase/sim/lattice.hpp>
#include <evocase/study/comparison_tables.hpp>

#include <cstddef>
#include <string>

using namespace evocase;
using lattice::random_world;
using LatticeStudy = Study<gp::Tree, lattice::World>;

/// Calls `add(name, recipe)` for each method. All but the first end in a race.
void list_methods(const auto& add) {
    const auto add_raced = [&](const char* name, const auto& recipe) {
        add(name, raced(recipe, random_world));
    };
    const auto sharing = [](const gp::Subtree& breeding, Tournament selector = {}) {
        return Population{500, Generational{breeding, selector}, Shared{}};
    };
    const gp::Subtree breeding{lattice::language};
    const Fresh fresh{10, random_world};
    add("R2", lattice::r2());
    add_raced("sharing", Recipe{sharing(breeding), fresh});
    add_raced("hall-of-fame", lattice::c2());
    add_raced("size-control", Recipe{sharing(gp::Subtree{lattice::language, {.size_fair = true}},
                                             {.prefer_smaller = true}),
                                     fresh});

    // [methods]
    const Population lexicase{500, Generational{breeding, Lexicase{}}, Wins{}};
    add_raced("lexicase", Recipe{lexicase, Fixed{100, random_world}});
    add_raced("down-sampled", Recipe{lexicase, Resampled{Fixed{100, random_world}, Random{10}}});

    const Population pool{100, Frozen{random_world}, Wins{}};
    add_raced("informed", Recipe{lexicase, Coevolved{pool, PickTests{Informed{10}},
                                                     PickCandidates{Random{5}}}});

    const Generational replay{
        ga::Gaussian{lattice::genes}, Tournament{2}, {.elites = 20, .immigrants = 40}};
    const Coevolved learnable{Population{100, replay, Learnability{}}, PickTests{Fittest{10}},
                              PickCandidates{Random{10}}};
    add_raced("learnability", Recipe{sharing(breeding), learnable});

    const PickCandidates submit{Fittest{3}};
    add_raced("maxsolve", Recipe{sharing(breeding),
                                 archived<gp::Tree>(Fresh{7, random_world}, submit, MaxSolve{})});
    add_raced("ipca", Recipe{sharing(breeding),
                             archived<gp::Tree>(Fresh{7, random_world}, submit, Ipca{})});

    add_raced("steady-state",
              steady_state(Recipe{lexicase, fresh}, breeding, Lexicase{}, random_world));
    // [/methods]
    add("general", lattice::best_general());

    add_raced(
        "macros",
        Recipe{sharing(gp::Subtree{lattice::guarded_language.without({"MoveSingle", "MoveLine"})}),
               fresh});
    add("best", lattice::best());
}

int main(int argc, char** argv) {
    const StudyOptions options{.seeds = argc > 2 ? std::stoull(argv[2]) : 12,
                               .first_seed = 101,
                               .limits = {.trials = argc > 1 ? std::stoull(argv[1]) : 500'000},
                               .held_out_every = 0,
                               .runs_at_once = 4};
    LatticeStudy study{lattice::Passage{lattice::guarded_language}, {}, options};
    list_methods([&](const std::string& name, const auto& recipe) {
        if (argc <= 3 || name == argv[3]) study.add(name, recipe);
    });
    const LatticeStudy::Result result = study.run();

    // Each champion is scored as a plain program in the paper's primitives.
    const auto unseen = lattice::held_out_worlds(2000, 2);
    fmt::print("recipe,seed,won,program\n");
    const auto groups = result.groups([&](const auto& run) {
        const gp::Tree plain =
            lattice::without_dead_code(run.history.champion.candidate, lattice::guarded_language);
        const double won = share_passed(play(lattice::Passage{}, plain, unseen));
        fmt::print("{},{},{},{}\n", run.setup, run.seed, won, lattice::language.print(plain));
        return won;
    });
    fmt::print(stderr, "{}\n{}", summary_table(compare(groups), "share of worlds won").text(),
               spending_table(result).text());
}
