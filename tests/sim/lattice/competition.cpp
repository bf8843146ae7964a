#include "support.hpp"

#include <algorithm>
#include <string>
#include <vector>

BOOST_AUTO_TEST_SUITE(lattice_competition)

using namespace lattice_tests;

/// The picture after module 0 has acted once.
template <class Action>
std::string after(const std::string& picture, Action action, Rules rules = {}) {
    Competition competition{parse_map(picture), rules};
    competition.step([&](Module& self) {
        if (self.number() == 0) action(self);
    });
    return draw(competition.map(), competition.cells());
}

BOOST_AUTO_TEST_CASE(a_move_needs_room_and_a_grip) {
    const auto east = [](Module& self) { self.move_single(0.0); };
    BOOST_TEST(after("...\n1..\n0..", east) == "...\n1..\n.0.\n");
    BOOST_TEST(after("...\n.1.\n0..", east) == "...\n.1.\n.0.\n");
    BOOST_TEST(after("..1\n###\n0..", east) == "..1\n###\n0..\n");
    BOOST_TEST(after("...\n1..\n0#.", east) == "...\n1..\n0#.\n");
    BOOST_TEST(after("...\n1..\n02.", east) == "...\n1..\n02.\n");
    BOOST_TEST(after("...\n..1\n..0", east) == "...\n..1\n..0\n");
}

BOOST_AUTO_TEST_CASE(a_line_takes_broken_modules_along_from_both_sides) {
    const auto east = [](Module& self) { self.move_line(0.0); };
    BOOST_TEST(after("....\nx...\nx0x.", east) == "....\nx...\n.x0x\n");
}

BOOST_AUTO_TEST_CASE(keeping_connected_refuses_a_split) {
    const auto east = [](Module& self) { self.move_single(0.0); };
    BOOST_TEST(after("....\n..1.\n20..", east) == "....\n..1.\n2.0.\n");
    BOOST_TEST(after("....\n..1.\n20..", east, {.keep_connected = true}) == "....\n..1.\n20..\n");
}

BOOST_AUTO_TEST_CASE(sensors_see_through_each_other_and_across_a_wide_map) {
    const std::string rest(595, '.');
    after("....." + rest + "\n....." + rest + "\n0#.1." + rest, [](Module& self) {
        BOOST_TEST(self.sense_wall(0.0) == 1.0);
        BOOST_TEST(self.sense_module(0.0) == 1.0 / 3);
        BOOST_TEST(self.sense_module(0.25) == 0.0);
        BOOST_TEST(self.sense_wall(0.125) == 1.0 / 3);
    });
    after("....." + rest + "\n0...." + rest + "\n....." + rest,
          [](Module& self) { BOOST_TEST(self.sense_wall(0.0) == 1.0 / 600); });
}

BOOST_AUTO_TEST_CASE(a_snapshot_holds_each_modules_state) {
    Competition competition{World::from({})};
    competition.step([&](Module& self) {
        BOOST_TEST((competition.cells() == competition.map().start_cells()));
        self.rotate(0.25);
        self.set_register(0.5, static_cast<double>(self.number()));
        self.send(7, 0.0);
    });
    const Snapshot state = competition.snapshot();
    BOOST_TEST(state.turns == 1);
    BOOST_TEST(state.modules[3].memory.facing == 2U);
    BOOST_TEST(state.modules[3].memory.registers[2] == 3.0);
    BOOST_TEST(state.modules[3].memory.inbox[6] == 7.0);
    BOOST_TEST(state.modules[0].memory.inbox[6] == 0.0);
}

BOOST_AUTO_TEST_CASE(stepping_ends_as_the_fast_simulator_does) {
    const auto programs = read_programs(data("programs.txt"));
    const auto maps = read_maps(data("worlds.csv"));
    for (std::size_t index = 0; index < programs.size(); index += 5) {
        Competition competition{maps[index]};
        const Result result = competition.finish(language.compile<void>(programs[index]));
        BOOST_REQUIRE(result == play(programs[index], maps[index]));
        BOOST_REQUIRE(std::ssize(record(programs[index], maps[index])) == result.turns + 1);
        BOOST_CHECK_THROW(competition.step([](Module&) {}), evocase::ContractError);
    }
}

BOOST_AUTO_TEST_CASE(small_worlds_are_winnable_or_not) {
    BOOST_TEST((winnable(World::from({})) == Winnable::yes));
    BOOST_TEST((winnable(parse_map("....\n....\n####\n23..\n01..")) == Winnable::no));
    BOOST_TEST((winnable(parse_map("....\n....\n....\n....\n0...")) == Winnable::no));
    BOOST_TEST((winnable(parse_map("....\n....\n....\n....\nxx..")) == Winnable::no));
    BOOST_TEST((winnable(World::from({}), {.limit = 5}) == Winnable::unknown));
}

BOOST_AUTO_TEST_CASE(the_quick_proof_of_no_agrees_with_an_exhaustive_search) {
    Rng rng{5};
    int proofs = 0;
    for (int count = 0; count < 200; ++count) {
        Map map{6, 9};
        for (int wall = 0; wall < 7; ++wall) map.set_wall({rng.between(1, 4), rng.between(3, 5)});
        map.modules = {{{1, 1}}, {{2, 1}}, {{1, 2}}};
        if (detail::Foothold{map}.has_room_in_goal()) continue;
        ++proofs;
        BOOST_REQUIRE((detail::ConfigurationSearch{map, {}}.run(100'000) == Winnable::no));
    }
    BOOST_TEST(proofs > 20);
}

BOOST_AUTO_TEST_CASE(a_world_that_a_program_wins_is_winnable) {
    const auto programs = read_programs(data("programs.txt"));
    const auto maps = read_maps(data("worlds.csv"));
    for (std::size_t index = 0; index < programs.size(); ++index) {
        if (play(programs[index], maps[index]).won)
            BOOST_REQUIRE(winnable(maps[index]) == Winnable::yes);
    }
}

BOOST_AUTO_TEST_SUITE_END()
