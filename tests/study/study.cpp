#include "../support.hpp"

#include <evocase/study/comparison_tables.hpp>

BOOST_AUTO_TEST_SUITE(studies)
using namespace support;

StudyResult<Point, Point> small_study(std::size_t held_out, std::size_t runs_at_once,
                                      std::size_t threads) {
    Study<Point, Point> study{
        dominates,
        held_out_tests(held_out, random_point),
        {.seeds = 3, .limits = {.generations = 6}, .runs_at_once = runs_at_once},
        Threads{threads}};
    study.add("fresh", fresh_recipe());
    study.add("a,\"b\"", coevolution_recipe());
    BOOST_TEST(fails_with("unique", [&] { study.add("fresh", fresh_recipe()); }));
    return study.run();
}

BOOST_AUTO_TEST_CASE(results_depend_on_neither_batching_nor_threads) {
    const std::string csv = generations_csv(small_study(50, 1, 1));
    BOOST_TEST(generations_csv(small_study(50, 4, 3)) == csv);
    BOOST_TEST(std::ranges::count(csv, '\n') == 1 + 2 * 3 * 6);
    BOOST_TEST(csv.find("\n\"a,\"\"b\"\"\",3,5,990,") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(each_run_is_its_own_evolution_scored_on_the_held_out_tests) {
    const auto study = small_study(50, 64, 2);
    const RunRecord<Point, Point>& run = study.runs.at(4);
    Evolution{dominates, coevolution_recipe(), Seed{2}}.run(6, [&](const auto& generation) {
        const double share =
            share_passed(play(dominates, generation.champion.candidate, study.held_out));
        BOOST_TEST(run.history.rows.at(generation.number).held_out == share);
    });
    BOOST_TEST(run.final_held_out() > 0);
}

BOOST_AUTO_TEST_CASE(the_held_out_tests_never_reach_the_search) {
    BOOST_TEST((small_study(50, 64, 1).champions() == small_study(7, 64, 1).champions()));
}

BOOST_AUTO_TEST_CASE(the_spending_table_gives_each_setups_trials) {
    BOOST_TEST(spending_table(small_study(5, 64, 1)).csv() ==
               "setup,least,mean,most\nfresh,600,600,600\n\"a,\"\"b\"\"\",990,990,990\n");
}

BOOST_AUTO_TEST_CASE(a_long_history_keeps_few_samples) {
    History<Point, Point> history;
    Evolution{dominates, fresh_recipe(), Seed{1}, Threads{1}}.run(300, history);
    BOOST_TEST(history.rows.size() == 300U);
    BOOST_TEST(history.samples.size() == 38U);
    BOOST_TEST(history.samples.back().generation == 296U);
}

BOOST_AUTO_TEST_SUITE_END()
