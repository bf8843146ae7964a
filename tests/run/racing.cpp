#include "../support.hpp"

BOOST_AUTO_TEST_SUITE(racing)
using namespace support;

BOOST_AUTO_TEST_CASE(a_race_halves_the_field_on_equal_shares_of_its_trials) {
    Race<int, int> race{{10, 50, 90, 30, 70, 20, 40, 60}, 250, Sense::maximise, 1};
    Indices fields;
    while (const auto request = race.ask([](Rng& rng) { return rng.between(0, 99); })) {
        fields.push_back(request->candidates.size());
        std::vector<Outcome> outcomes;
        for (const Cell& cell : request->cells) {
            outcomes.push_back(
                {.passed = request->candidates[cell.row] > request->tests[cell.column]});
        }
        race.tell(outcomes);
    }
    BOOST_TEST(fields == (Indices{8, 4, 2}));
    BOOST_TEST(race.as_generation(0).champion.candidate == 90);
    BOOST_TEST(race.as_generation(0).champion.tests == 10U + 20 + 41);
    BOOST_TEST(race.as_generation(0).spent.trials == 80U + 80 + 82);
}

BOOST_AUTO_TEST_CASE(the_race_is_paid_from_the_budget_and_forgotten_on_extension) {
    const auto recipe = raced(fresh_recipe(), random_point, {.entrants = 8, .trials = 240});
    Evolution evolution{dominates, recipe};
    History<Point, Point> extended;
    const auto result = evolution.run(Limits{.trials = 1040}, extended);
    BOOST_TEST(result.generations == 9U);
    BOOST_TEST(result.spent.trials == 1040U);
    BOOST_TEST(result.champion.tests == 70U);

    evolution.run(15, extended);
    History<Point, Point> straight;
    BOOST_TEST((Evolution{dominates, recipe}.run(15, straight).generations) == 15U);
    BOOST_TEST(generations_csv(extended.rows) == generations_csv(straight.rows));
}

BOOST_AUTO_TEST_CASE(earlier_champions_can_enter_the_race) {
    const auto recipe =
        raced(fresh_recipe(), random_point, {.entrants = 8, .trials = 240, .veterans = 3});
    auto search = recipe({});
    std::vector<Point> champions;
    while (champions.size() < 6) {
        const std::vector<Outcome> losses(search.ask({.generations = 7})->size());
        if (search.tell(losses)) champions.push_back(search.generation().champion.candidate);
    }
    const auto entrants = search.ask({.generations = 7})->candidates;
    BOOST_TEST(entrants.size() == 8U);
    BOOST_TEST(std::equal(entrants.begin(), entrants.begin() + 4, champions.rbegin()));
}

// Screens a child against a parent, given both full rows. Returns the verdict and its cost.
std::pair<bool, std::size_t> screened(const std::string& parent, const std::string& child) {
    Outcomes matrix = passes({parent, std::string(child.size(), '.')});
    Screen screen{1, 0};
    Rng rng{1};
    for (std::size_t cost = 0;;) {
        std::vector<Cell> cells;
        screen.advance(matrix, {.neutral_chance = 0}, rng, cells);
        if (cells.empty()) return {screen.is_accepted(), cost};
        cost += cells.size();
        for (const Cell& cell : cells) matrix.set(1, cell.column, 0, child[cell.column] == '1');
    }
}

BOOST_AUTO_TEST_CASE(a_screen_turns_children_away_early) {
    using Verdict = std::pair<bool, std::size_t>;
    const std::string ones(20, '1');
    const std::string zeros(20, '0');
    BOOST_TEST((screened(ones + zeros, zeros + ones) == Verdict{false, 2}));
    BOOST_TEST((screened(ones + zeros, ones + zeros) == Verdict{false, 6}));
    BOOST_TEST((screened(ones + zeros, ones + ones) == Verdict{true, 40}));
    BOOST_TEST((screened(zeros, ones) == Verdict{true, 20}));
}

BOOST_AUTO_TEST_CASE(the_steady_state_archive_improves_and_its_rows_are_true) {
    Evolution evolution{dominates, steady_recipe(0)};
    const auto result = evolution.run(40, [](const auto& generation) {
        for (std::size_t row = 0; row < generation.members.size(); ++row) {
            const auto wins = std::ranges::count_if(generation.tests, [&](const Point& test) {
                return dominates(generation.members[row], test);
            });
            BOOST_REQUIRE(generation.standings.outcomes.wins(row) ==
                          static_cast<std::size_t>(wins));
        }
    });
    BOOST_TEST(result.champion.wins >= 28U);
    BOOST_TEST(result.spent.trials < 40U * 10 * 30 / 2);
}

BOOST_AUTO_TEST_CASE(redrawing_passed_tests_fills_the_archive_with_failed_ones) {
    // Whatever the candidate, a test passes four times in five.
    const auto problem = [](const Point& /*candidate*/, const Point& test) {
        return test[0] % 5 != 0;
    };
    const auto wins = [&](double redraw_passed) {
        return Evolution{problem, steady_recipe(redraw_passed)}.run(40).champion.wins;
    };
    BOOST_TEST(wins(0) > 18U);
    BOOST_TEST(wins(0.99) < 6U);
}

BOOST_AUTO_TEST_SUITE_END()
