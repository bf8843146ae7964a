#include <evocase/io/file.hpp>
#include <evocase/report/progress.hpp>

#include "../support.hpp"

#include <boost/test/unit_test.hpp>

#include <cstdio>
#include <string>
#include <utility>
#include <vector>

// check_pages.py watches the bar on a real terminal.
BOOST_AUTO_TEST_SUITE(report_progress)

using namespace evocase;

/// What a meter writes to a file, given pairs of a time and a fraction.
std::string lines_for(const std::vector<std::pair<double, double>>& readings, bool quiet = false) {
    const support::Scratch scratch;
    const std::string path = scratch.path / "progress.txt";
    std::FILE* file = std::fopen(path.c_str(), "w");
    ProgressMeter meter{{.quiet = quiet, .stream = file}};
    for (const auto& [seconds, fraction] : readings) {
        meter.show({.runs = 4,
                    .finished_runs = 1,
                    .fraction = fraction,
                    .trials = 22'000,
                    .latest = {.spent = {}, .best_fitness = 2.5}},
                   seconds);
    }
    std::fclose(file);
    return read_file(path, 1000);
}

BOOST_AUTO_TEST_CASE(a_pipe_gets_few_plain_lines_and_a_resumed_start_does_not_count_as_pace) {
    BOOST_TEST(lines_for({{1, 0.5}, {2, 0.51}, {10, 0.6}, {11, 0.625}}) ==
               "50%, best 2.5, 22k trials/s, 1/4 runs done\n"
               "62%, 0:30 left, best 2.5, 2000 trials/s, 1/4 runs done\n");
}

BOOST_AUTO_TEST_CASE(as_an_observer_it_learns_the_limits_from_the_run) {
    const support::Scratch scratch;
    const std::string path = scratch.path / "progress.txt";
    std::FILE* file = std::fopen(path.c_str(), "w");
    Evolution{support::dominates, support::fresh_recipe()}.run(
        4, ProgressMeter{{.stream = file, .seconds_per_line = 0}});
    std::fclose(file);
    const std::string text = read_file(path, 1000);
    BOOST_TEST(text.starts_with("25%, best "));
    BOOST_TEST(text.find("\n100%, 0:00 left") != std::string::npos);
    BOOST_TEST(text.ends_with("generation 3\n"));
}

BOOST_AUTO_TEST_CASE(quiet_writes_nothing) {
    BOOST_TEST(lines_for({{1, 0.5}, {20, 0.6}}, true).empty());
}

BOOST_AUTO_TEST_CASE(times_read_like_a_clock) {
    BOOST_TEST(clock_text(59.6) == "1:00");
    BOOST_TEST(clock_text(3723) == "1:02:03");
}

BOOST_AUTO_TEST_SUITE_END()
