#include "../support.hpp"

BOOST_AUTO_TEST_SUITE(breeding)
using namespace support;

template <Selector S>
boost::test_tools::predicate_result picks(S selector, const Standings& standings,
                                          const Numbers& wanted) {
    Rng rng{1};
    auto pick = parent_picker(selector, standings, rng);
    Numbers shares(standings.size());
    for (int draw = 0; draw < 4000; ++draw) shares.at(pick(rng)) += 1.0 / 4000;
    const auto is_near = [](double a, double b) {
        return b == 0 ? a == 0 : std::abs(a - b) < 0.03;
    };
    boost::test_tools::predicate_result result{std::ranges::equal(shares, wanted, is_near)};
    result.message() << fmt::format("found {}", fmt::join(shares, ", "));
    return result;
}

BOOST_AUTO_TEST_CASE(a_tournament_honours_a_minimised_score) {
    BOOST_TEST(
        picks(Tournament{2}, standings_of(costs({{3}, {1}, {2}})), {1. / 9, 5. / 9, 3. / 9}));
}

BOOST_AUTO_TEST_CASE(size_settles_only_ties) {
    Standings standings = standings_of(passes({"1", "1", "0"}));
    standings.sizes = {9, 5, 1};
    BOOST_TEST(picks(Tournament{2, true}, standings, {3. / 9, 5. / 9, 1. / 9}));
    BOOST_TEST(picks(Lexicase{.prefer_smaller = true}, standings, {0, 1, 0}));
}

BOOST_AUTO_TEST_CASE(lexicase_picks_specialists_and_each_twin) {
    const Standings standings = standings_of(passes({"110", "110", "001", "100", "..."}));
    BOOST_TEST(picks(Lexicase{}, standings, {1. / 3, 1. / 3, 1. / 3, 0, 0}));
}

BOOST_AUTO_TEST_CASE(lexicase_reaches_every_twin_of_a_large_population) {
    std::vector<std::string> rows(500, std::string(100, '0'));
    for (std::size_t row = 0; row < rows.size(); ++row) rows[row][row % 5] = '1';
    Rng rng{1};
    auto pick = Lexicase{}.prepare(standings_of(passes(rows)), rng);
    std::vector<int> counts(500);
    for (int draw = 0; draw < 10000; ++draw) ++counts.at(pick(rng));
    BOOST_TEST(std::ranges::min(counts) > 0);
}

BOOST_AUTO_TEST_CASE(epsilon_lets_an_all_rounder_through) {
    // The median absolute deviation of either column is 1.
    const Standings standings = standings_of(costs({{1, 9}, {2, 2}, {9, 1}}));
    BOOST_TEST(picks(Lexicase{}, standings, {0.5, 0, 0.5}));
    BOOST_TEST(picks(Lexicase{.epsilon = 1}, standings, {0, 1, 0}));
    BOOST_TEST(picks(Lexicase{.automatic_epsilon = true}, standings, {0, 1, 0}));
}

BOOST_AUTO_TEST_CASE(down_sampling_holds_for_a_whole_generation) {
    const Standings standings = standings_of(passes({"10", "01"}));
    Rng rng{1};
    std::vector<int> winners(2);
    for (int generation = 0; generation < 20; ++generation) {
        auto pick = Lexicase{.test_share = 0.5}.prepare(standings, rng);
        const std::size_t winner = pick(rng);
        ++winners.at(winner);
        for (int draw = 0; draw < 10; ++draw) BOOST_REQUIRE(pick(rng) == winner);
    }
    BOOST_TEST(std::ranges::min(winners) > 0);
}

BOOST_AUTO_TEST_CASE(elites_are_kept_and_immigrants_are_new) {
    const std::vector<Point> members{{1, 1, 1}, {2, 2, 2}, {3, 3, 3}, {4, 4, 4}};
    Generational breeder{ga::Gaussian{point_space(), {.mutation_rate = 0}},
                         Tournament{},
                         {.elites = 2, .immigrants = 1}};
    Rng rng{1};
    const Brood<Point> brood =
        breeder.breed(members, standings_of(costs({{4}, {1}, {3}, {2}})), rng);
    BOOST_TEST(brood.kept == (Indices{1, 3}));
    BOOST_REQUIRE(brood.newborn.size() == 2);
    BOOST_TEST(std::ranges::count(members, brood.newborn[0]) == 1);
    BOOST_TEST(std::ranges::count(members, brood.newborn[1]) == 0);
}

BOOST_AUTO_TEST_CASE(a_stalled_run_restarts_and_keeps_its_champion) {
    const Restarting breeder{Differential{ga::Reals{2, {-5, 5}}}, {.patience = 40, .tolerance = 1}};
    Evolution evolution{Sphere{}, Population{12, breeder, Mean{}}, no_tests(), Seed{1}, Threads{1}};
    History<Numbers, NoTest> history;
    const auto result = evolution.run(43, history);
    BOOST_TEST(history.rows[40].best_fitness < 1e-3);
    BOOST_TEST(history.rows[41].mean_fitness > 1);
    BOOST_TEST(result.champion.fitness == history.rows[40].best_fitness);
}

BOOST_AUTO_TEST_CASE(restarts_can_come_at_fixed_times_with_a_growing_population) {
    const RestartOptions options{
        .patience = 2, .tolerance = std::numeric_limits<double>::infinity(), .growth = 3};
    const Restarting breeder{point_breeder(), options};
    Indices sizes;
    Evolution{dominates, Population{4, breeder, Wins{}}, Fresh{3, random_point}}.run(
        7, [&](const auto& generation) { sizes.push_back(generation.members.size()); });
    BOOST_TEST(sizes == (Indices{4, 4, 4, 12, 12, 12, 36}));
}

BOOST_AUTO_TEST_CASE(growth_stops_at_the_largest_population_but_shrinks_none) {
    const auto sizes_from = [](std::size_t first) {
        const RestartOptions options{.patience = 1,
                                     .tolerance = std::numeric_limits<double>::infinity(),
                                     .growth = 3,
                                     .largest_population = 10};
        const Restarting breeder{point_breeder(), options};
        Indices sizes;
        Evolution{dominates, Population{first, breeder, Wins{}}, Fresh{3, random_point}}.run(
            5, [&](const auto& generation) { sizes.push_back(generation.members.size()); });
        return sizes;
    };
    BOOST_TEST(sizes_from(4) == (Indices{4, 4, 10, 10, 10}));
    BOOST_TEST(sizes_from(12) == (Indices{12, 12, 12, 12, 12}));
}

BOOST_AUTO_TEST_SUITE_END()
