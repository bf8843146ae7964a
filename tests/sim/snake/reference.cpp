// Agreement with 300 random gaits that MuJoCo 3.12 played at the easy preset. The motion is
// chaotic, so only distributions can be compared.

#include "support.hpp"

#include <evocase/exec/threads.hpp>
#include <evocase/io/table.hpp>
#include <evocase/sim/snake/gait_file.hpp>
#include <evocase/sim/snake/play.hpp>

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string>
#include <vector>

BOOST_AUTO_TEST_SUITE(snake_reference)

using namespace snake_support;

TextFile reference_file(const std::string& name) {
    return read_text_file(std::string{EVOCASE_TEST_DATA} + "/snake/reference-" + name + ".csv");
}

BOOST_AUTO_TEST_CASE(on_the_open_floor, *OnlyIfFast{}) {
    const TextFile file = reference_file("open-floor");
    const Table table{file, {.required = {"dx", "dy"}}};
    std::vector<double> expected;
    for (const TableRow& row : table.rows()) {
        expected.push_back(std::hypot(row.number("dx", -99, 99), row.number("dy", -99, 99)));
    }
    const std::vector<double> found =
        distances_moved(Simulator{}.play(parse_gaits(file), open_floor()));
    BOOST_TEST_MESSAGE("rank correlation " << rank_correlation(found, expected) << ", median "
                                           << median_of(found) << " against "
                                           << median_of(expected));
    BOOST_TEST(rank_correlation(found, expected) >= 0.55);
    BOOST_TEST(median_of(found) >= 0.3);
    BOOST_TEST(median_of(found) <= 0.6);
}

BOOST_AUTO_TEST_CASE(in_the_four_corridors, *OnlyIfFast{}) {
    const std::vector<Gait> gaits = parse_gaits(reference_file("open-floor"));
    const Table table{reference_file("corridors"), {.required = {"distance"}}};
    BOOST_TEST_REQUIRE(table.rows().size() == 4 * gaits.size());
    std::vector<double> expected(gaits.size());
    for (std::size_t row = 0; row < table.rows().size(); ++row) {
        expected[row / 4] += table.rows()[row].number("distance", 0, 99);
    }

    std::vector<double> found(gaits.size());
    std::vector<int> goals(gaits.size());
    for (const Corridor& corridor : short_corridors(easy)) {
        const std::vector<Episode> episodes = play_all(Simulator{}, gaits, corridor, Threads{});
        for (std::size_t gait = 0; gait < gaits.size(); ++gait) {
            found[gait] += episodes[gait].distance;
            goals[gait] += episodes[gait].reached ? 1 : 0;
        }
    }
    const double reached = std::accumulate(goals.begin(), goals.end(), 0) / 1200.0;
    const auto reached_all = std::count(goals.begin(), goals.end(), 4);
    BOOST_TEST_MESSAGE("rank correlation " << rank_correlation(found, expected) << ", reached "
                                           << reached << ", all four " << reached_all);
    BOOST_TEST(rank_correlation(found, expected) >= 0.4);
    BOOST_TEST(reached >= 0.05);
    BOOST_TEST(reached <= 0.15);
    BOOST_TEST(reached_all >= 1);
    BOOST_TEST(reached_all <= 15);
}

BOOST_AUTO_TEST_SUITE_END()
