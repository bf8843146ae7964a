#include <evocase/report/figure_svg.hpp>
#include <evocase/report/heat_map.hpp>
#include <evocase/report/study_figures.hpp>

#include "../support.hpp"

#include <boost/test/unit_test.hpp>

#include <cmath>
#include <limits>
#include <string>
#include <vector>

BOOST_AUTO_TEST_SUITE(report_figures)

using namespace evocase;
using support::are_near;
using Rows = std::vector<GenerationRow>;

std::string drawing_of(std::vector<Figure::Point> points) {
    return figure_svg({.name = "name", .title = "title", .series = {{"line", std::move(points)}}});
}

/// Each generation costs ten trials, and is solved if its share is 1.
Rows rows_of(const std::vector<double>& shares) {
    Rows rows;
    for (const double share : shares) {
        rows.push_back({.generation = rows.size(),
                        .spent = {.trials = 10 * (rows.size() + 1)},
                        .solved = share == 1,
                        .held_out = share});
    }
    return rows;
}

std::vector<double> column(const Figure::Series& series, double Figure::Point::*field) {
    std::vector<double> values;
    for (const Figure::Point& point : series.points) values.push_back(point.*field);
    return values;
}

BOOST_AUTO_TEST_CASE(ticks_are_round_numbers) {
    BOOST_TEST(are_near(detail::Scale({0, 1}, false, 0, 1).ticks(), {0, 0.2, 0.4, 0.6, 0.8, 1}));
    BOOST_TEST(are_near(detail::Scale({-13, 12}, false, 0, 1).ticks(), {-10, -5, 0, 5, 10}));
    BOOST_TEST(are_near(detail::Scale({0, 2}, true, 0, 1).ticks(), {0, 1, 2}));
    BOOST_TEST(detail::Scale({0, 1}, false, 0, 1).label(3 * 0.2) == "0.6");
    BOOST_TEST(detail::Scale({0, 5e5}, true, 0, 1).label(2e5) == "200k");
    BOOST_TEST(detail::Scale({0, 3e6}, true, 0, 1).label(1.5e6) == "1.5M");
}

BOOST_AUTO_TEST_CASE(a_line_runs_from_corner_to_corner) {
    const std::string svg = drawing_of({{0, 0}, {5, 8}, {10, 10}});
    BOOST_TEST(svg.find("M68.0 290.0L303.0 90.0L538.0 40.0") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(awkward_values_give_finite_drawings) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::vector<std::vector<Figure::Point>> cases{
        {},
        {{0, 0}},
        {{0, 7}, {1, 7}},
        {{0, std::nan("")}, {1, infinity}, {2, 1, -infinity, infinity}},
        {{0, -1e308}, {1, 1e308}, {2, 1e299}, {3, -1e299}},
        {{0, 1e-320}, {1, 2e-320}},
        {{0, 1e15}, {1, 1e15 + 1}}};
    for (const auto& points : cases) {
        const std::string svg = drawing_of(points);
        BOOST_TEST(svg.find("nan") == std::string::npos);
        BOOST_TEST(svg.find("inf") == std::string::npos);
        BOOST_TEST(svg.size() < 5000U);
    }
}

BOOST_AUTO_TEST_CASE(a_long_line_is_thinned_and_keeps_its_end) {
    std::vector<Figure::Point> points(100'000);
    for (std::size_t index = 0; index < points.size(); ++index) {
        points[index].x = static_cast<double>(index + 1);
    }
    points.back().y = 1;
    const std::string svg = drawing_of(points);
    BOOST_TEST(svg.size() < 15'000U);
    BOOST_TEST(svg.find("L538.0 40.0\" fill=\"none\" stroke=\"#0072b2\"") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_mean_curve_carries_a_finished_run_forward) {
    const Rows brief = rows_of({0.2, 1});
    const Rows full = rows_of({0.4, std::nan(""), 0.6});
    const SetupRows setup{"A", 0, {&brief, &full}};
    const Figure::Series series = mean_series(setup, &GenerationRow::held_out, Against::trials);
    BOOST_TEST(are_near(column(series, &Figure::Point::x), {10, 20, 30}));
    BOOST_TEST(are_near(column(series, &Figure::Point::y), {0.3, 0.7, 0.8}));
    // Student's t for one degree of freedom is 12.706, and the standard error is 0.1.
    BOOST_TEST(series.points[0].high == 0.3 + 1.27062, boost::test_tools::tolerance(1e-5));
}

BOOST_AUTO_TEST_CASE(the_solved_curve_steps_at_each_first_solver) {
    const Rows early = rows_of({0, 1, 1});
    const Rows never = rows_of({0, 0, 0, 0});
    const Figure figure = solved_figure(std::vector<SetupRows>{{"A", 0, {&early, &never}}});
    BOOST_TEST(are_near(column(figure.series[0], &Figure::Point::x), {0, 20, 20, 40}));
    BOOST_TEST(are_near(column(figure.series[0], &Figure::Point::y), {0, 0, 0.5, 0.5}));
}

BOOST_AUTO_TEST_CASE(the_heat_map_puts_winners_first_and_leaves_unplayed_cells_white) {
    const Outcomes outcomes = support::passes({"0.", "01", "11", "10"});
    BOOST_TEST(detail::by_pattern(outcomes) == (Indices{2, 3, 1, 0}));
    const std::string svg = heat_map_svg(outcomes);
    const auto has = [&](const std::string& path, const char* colour) {
        return svg.find(fmt::format(R"("{}" fill="{}")", path, colour)) != std::string::npos;
    };
    BOOST_TEST(has(detail::Svg::box(92, 40, 298, 165), "#0072b2"));
    BOOST_TEST(has(detail::Svg::box(195, 165, 298, 290), "#f6d9b8"));
}

BOOST_AUTO_TEST_SUITE_END()
