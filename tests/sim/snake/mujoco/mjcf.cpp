#include <evocase/sim/snake/mujoco/mjcf.hpp>

#include <evocase/sim/snake/named_corridors.hpp>

#include <boost/test/unit_test.hpp>

#include <cstddef>
#include <string>

BOOST_AUTO_TEST_SUITE(snake_mjcf)

using namespace evocase;
using namespace evocase::snake;

std::size_t occurrences(const std::string& text, const std::string& part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
        ++count;
    }
    return count;
}

BOOST_AUTO_TEST_CASE(the_model_has_every_link_joint_and_solid) {
    const std::string model = to_mjcf({.modules = 5, .axes = "yyp"}, bump(easy));
    BOOST_TEST(occurrences(model, "<body ") == 6U);
    BOOST_TEST(occurrences(model, "</body>") == 6U);
    BOOST_TEST(occurrences(model, "<position ") == 5U);
    BOOST_TEST(occurrences(model, R"(axis="0 0 )") == 4U);
    BOOST_TEST(occurrences(model, R"(friction="0.1")") == 4U);
    BOOST_TEST(occurrences(model, R"(pos="4.3 0 0.05" size="1 0.3 0.05" friction="1")") == 1U);
}

BOOST_AUTO_TEST_CASE(options_reach_the_model) {
    BOOST_TEST(occurrences(to_mjcf({}, open_floor()), R"(cone="elliptic")") == 1U);
    const std::string model =
        to_mjcf({}, open_floor(), {FrictionCone::pyramidal, 2}, ServoModel::constraint);
    BOOST_TEST(occurrences(model, R"(cone="pyramidal")") == 1U);
    BOOST_TEST(occurrences(model, R"(timestep="0.00675")") == 1U);
    BOOST_TEST(occurrences(model, R"(frictionloss="2.5")") == 1U);
    BOOST_TEST(occurrences(model, "<actuator>") == 0U);
}

BOOST_AUTO_TEST_CASE(bad_values_are_refused) {
    BOOST_CHECK_THROW(to_mjcf({.modules = 1}, straight()), OptionError);
    BOOST_CHECK_THROW(to_mjcf({}, Corridor{.width = -1}), OptionError);
    BOOST_CHECK_THROW(to_mjcf({}, straight(), {.substeps = 0}), OptionError);
}

BOOST_AUTO_TEST_SUITE_END()
