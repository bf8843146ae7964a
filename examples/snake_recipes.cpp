// Compares search methods on the snake at equal budget, from starts that none sees.
// Usage: snake_recipes [TRIALS [SEEDS]]

#include <evocase/evocase.hpp>
#include <evocase/experiments/snake/best.hpp>
#include <evocase/experiments/snake/generalisation.hpp>
#include <evocase/experiments/snake/paper.hpp>
#include <evocase/sim/snake/traverse.hpp>
#include <evocase/study/comparison_tables.hpp>

#include <cstddef>
#include <string>

using namespace evocase;
using SnakeStudy = Study<snake::Gait, snake::Corridor>;

void add_methods(SnakeStudy& study) {
    const auto corridors = snake::short_corridors();
    const snake::FreshStarts starts{{snake::turn_left(), snake::turn_right(), snake::bump()}};
    const snake::BestOptions best;
    const auto add_raced = [&](const char* name, const auto& breeder, const auto& measure,
                               const auto& tests, std::size_t size) {
        study.add(name,
                  raced(Recipe{Population{size, breeder, measure}, tests}, starts, best.race));
    };

    study.add("average", snake::strategy(Mean{}, corridors));

    const Differential differential{snake::seven_genes(), snake::PaperOptions{}.differential};
    add_raced("seven-genes", differential, Mean{}, Fixed{corridors}, 32);
    add_raced("restarts", Restarting{differential, {.patience = 15}}, Mean{}, Fixed{corridors}, 32);
    add_raced("fresh-starts", differential, Mean{}, starts, 32);

    const snake::QuickStarting variation{snake::seven_genes(), best.variation};
    const Generational lexicase{variation, Lexicase{.automatic_epsilon = true}, {.elites = 0}};
    add_raced("lexicase", lexicase, Mean{}, starts, best.population);
    study.add("best", snake::best());
}

int main(int argc, char** argv) {
    const StudyOptions options{.seeds = argc > 2 ? std::stoull(argv[2]) : 12,
                               .first_seed = 101,
                               .limits = {.trials = argc > 1 ? std::stoull(argv[1]) : 14'000}};
    Arena<snake::Gait, snake::Corridor> arena{snake::Traverse{}, Threads{}};
    SnakeStudy study{arena, {}, options};
    add_methods(study);
    const SnakeStudy::Result result = study.run();

    const auto scores = snake::generalisation(arena, result.champions(), snake::paper,
                                              {.starts = 100, .long_corridors = 1, .seed = 3});
    std::size_t next = 0;
    const auto groups = result.groups([&](const auto& /*run*/) { return scores[next++].all_four; });
    fmt::print("{}\n{}",
               summary_table(compare(groups), "share of starts with all four passed").text(),
               spending_table(result).text());
}
