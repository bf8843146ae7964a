#include <evocase/experiments/snake/best.hpp>

#include "../../support.hpp"

#include <evocase/experiments/snake/generalisation.hpp>
#include <evocase/run/evolution.hpp>

#include <boost/test/unit_test.hpp>

#include <cmath>
#include <vector>

BOOST_AUTO_TEST_SUITE(snake_best)

using namespace evocase;
using namespace evocase::snake;

/// In place of physics: the best phase lag is 0.7, give or take as much luck as the start brings.
struct ToyTraverse {
    static constexpr Sense sense = Sense::minimise;

    Outcome operator()(const Gait& gait, const Corridor& corridor) const {
        const double error = std::abs(gait.phase_lag - 0.7 - 10 * corridor.start.dx);
        return {.score = 1 + error, .passed = error < 0.25};
    }
};

BOOST_AUTO_TEST_CASE(the_quartic_mean_prefers_steady_costs) {
    const Fitness fitness = QuarticMean{}(support::costs({{3, 3}, {1, 4}}));
    BOOST_TEST(support::are_near(fitness.values, {3, std::pow(128.5, 0.25)}));
    BOOST_TEST(fitness.best() == 0U);
}

BOOST_AUTO_TEST_CASE(it_finds_the_gait_that_suits_every_start_within_its_budget) {
    Evolution run{ToyTraverse{}, best(), Seed{1}, Threads{1}};
    const RunResult result = run.run(best_limits);
    BOOST_TEST(std::abs(result.champion.candidate.phase_lag - 0.7) < 0.06);
    BOOST_TEST(result.champion.tests > 300U);
    BOOST_TEST(result.spent.trials <= best_limits.trials);
}

BOOST_AUTO_TEST_CASE(it_starts_at_the_highest_frequency_of_its_genes) {
    for (const auto& [genes, frequency] : {std::pair{7U, 1.0}, std::pair{3U, 0.91}}) {
        Evolution run{ToyTraverse{}, best(authors, {.genes = genes}), Seed{1}, Threads{1}};
        for (const Gait& gait : run.step().members) {
            BOOST_TEST(gait.frequency == frequency);
            BOOST_TEST(gait.separate_pitch == (genes == 7));
        }
    }
    BOOST_CHECK_THROW(best(paper, {.genes = 5}), OptionError);
}

BOOST_AUTO_TEST_CASE(it_trains_in_the_given_corridors_from_new_starts) {
    Evolution run{ToyTraverse{}, best(paper, {.corridors = {long_a()}}), Seed{1}, Threads{1}};
    const Corridor first = run.step().tests.front();
    const Corridor second = run.step().tests.back();
    BOOST_CHECK(first.start != second.start);
    BOOST_CHECK(first.starting_from(second.start) == second);
    BOOST_CHECK(second.starting_from({}) == long_a());
}

BOOST_AUTO_TEST_CASE(generalisation_counts_starts_episodes_and_long_corridors) {
    // The first gait fails only the short bump, and the second all that starts too far back.
    const auto problem = [](const Gait& gait, const Corridor& corridor) {
        if (gait.amplitude == 0) return corridor.name != "bump";
        return corridor.time_limit == 40 && corridor.start.dx > 0;
    };
    Arena<Gait, Corridor> arena{problem, Threads{1}};
    const auto results =
        generalisation(arena, std::vector{Gait{0}, Gait{1}}, paper, {.starts = 200});
    BOOST_TEST(results.at(0).all_four == 0);
    BOOST_TEST(results.at(0).short_episodes == 0.75);
    BOOST_TEST(results.at(0).long_episodes == 1);
    BOOST_TEST(std::abs(results.at(1).all_four - 0.5) < 0.12);
    BOOST_TEST(results.at(1).short_episodes == results.at(1).all_four);
    BOOST_TEST(results.at(1).long_episodes == 0);
}

BOOST_AUTO_TEST_SUITE_END()
