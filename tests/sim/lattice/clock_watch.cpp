#include "support.hpp"

#include <optional>
#include <string>
#include <vector>

BOOST_AUTO_TEST_SUITE(lattice_clock_watch)

using namespace lattice_tests;

/// The turns after which a cycle is proved, within 200.
std::optional<int> turns_to_cycle(const std::string& text) {
    const Program program = compile(language.parse(text));
    BOOST_REQUIRE(program.is_clock_watched);
    const Terrain terrain{World::from({})};
    detail::Robot robot;
    robot.start(terrain, {});
    detail::CycleFinder cycles;
    cycles.start(robot, program.first_late_turn);
    while (robot.turns_played() < 200) {
        gp::Frame frame{robot.turns_played() < program.first_late_turn ? program.early
                                                                       : program.late};
        robot.play_turn([&](Module& module) { frame.run(&module); });
        if (cycles.final_pose(robot, 200)) return robot.turns_played();
    }
    return std::nullopt;
}

BOOST_AUTO_TEST_CASE(a_stuck_robot_is_found_although_it_reads_the_clock) {
    const char* storing =
        "(If (LessThan (GetRegisterEntry 0) (ReadSensorSelf 0)) (SetRegisterEntry 0 (GetTurn)) "
        "0.75)";
    for (const std::string direction :
         {"(If (MoveLine 0.75) 0.5 (GetTurn))",
          "(If (MoveLine 0.75) 0.5 (ProtectedDiv 1 (GetTurn)))", storing,
          "(Modulus (GetTurn) 0.75)", "(ProtectedDiv (GetTurn) 0.75)"}) {
        BOOST_TEST(turns_to_cycle("(MoveLine " + direction + ")").value_or(200) < 40, direction);
    }
}

BOOST_AUTO_TEST_CASE(a_robot_that_may_yet_move_is_not) {
    for (const std::string condition :
         {"(LessThan 150 (GetTurn))", "(LessThan (ProtectedDiv 1 (GetTurn)) 0.005)",
          "(LessThan 0.9 (Modulus (ProtectedDiv (GetTurn) 200) 1))"}) {
        BOOST_TEST(turns_to_cycle("(And " + condition + " (MoveLine 0.25))").value_or(200) > 150,
                   condition);
    }
}

BOOST_AUTO_TEST_CASE(programs_full_of_clock_arithmetic_match_the_walk) {
    Rng rng{5};
    const gp::Subtree variation{
        language.with(gp::constants(0.03, 0.3, 7.0, 40.0)),
        {.weights = {{"GetTurn", 8}, {"ProtectedDiv", 3}, {"Modulus", 2}, {"MoveLine", 2}}}};
    for (std::size_t slot = 0; slot < 3000; ++slot) {
        const gp::Tree program = variation.create(slot, rng);
        const Map map = random_world(rng);
        const Rules rules{slot % 200 < 100};
        BOOST_REQUIRE_MESSAGE(play(program, map, rules) == walked(program, grid_of(map), rules),
                              language.print(program));
    }
}

BOOST_AUTO_TEST_SUITE_END()
