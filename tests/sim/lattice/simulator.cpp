#include "support.hpp"

#include <evocase/exec/threads.hpp>

#include <bit>
#include <cmath>
#include <string>
#include <vector>

BOOST_AUTO_TEST_SUITE(lattice_simulator)

using namespace lattice_tests;

const Language& full_language() {
    static const Language full =
        language.breeding({"Add", "Sub", "Mul", "Not", "Or"}).with(gp::random_constant(-2.0, 3.0));
    return full;
}

BOOST_AUTO_TEST_CASE(every_recorded_case_matches_under_both_rules) {
    const auto programs = read_programs(data("programs.txt"));
    const auto maps = read_maps(data("worlds.csv"));
    for (const bool connected : {false, true}) {
        std::string text;
        ResultTable{programs, maps, {true, {connected}}}.write(
            evocase::Threads{connected ? 3U : 1U}, [&](std::string_view piece) { text += piece; });
        const auto expected = evocase::read_text_file(
            data(connected ? "expected-keep-connected.csv" : "expected.csv"));
        BOOST_TEST((text == expected.text));
    }
}

BOOST_AUTO_TEST_CASE(evolved_programs_match_the_walk_on_other_worlds_also_when_pruned) {
    Rng rng{1};
    std::size_t before = 0;
    std::size_t after = 0;
    for (const gp::Tree& program : read_programs(data("programs.txt"))) {
        const gp::Tree pruned = without_dead_code(program);
        before += program.size();
        after += pruned.size();
        for (const Rules rules : {Rules{false}, Rules{true}}) {
            const World world = random_world(rng);
            const Result expected = walked(program, plain_walk::decode(world.genes), rules);
            BOOST_REQUIRE_MESSAGE(play(program, world, rules) == expected, language.print(program));
            BOOST_REQUIRE_MESSAGE(walked(pruned, grid_of(world), rules) == expected,
                                  language.print(program));
        }
    }
    BOOST_TEST(10 * after < 8 * before);
}

BOOST_AUTO_TEST_CASE(random_programs_match_the_walk) {
    Rng rng{2};
    const std::vector<gp::Weight> weights{{"GetTurn", 3}, {"MoveLine", 2}, {"Rotate", 0.3}};
    for (const Language* dialect : {&language, &full_language()}) {
        const gp::Subtree variation{*dialect, {.max_initial_depth = 7, .weights = weights}};
        for (std::size_t slot = 0; slot < 2500; ++slot) {
            const gp::Tree program = variation.create(slot, rng);
            const World world = random_world(rng);
            const Rules rules{slot % 500 < 100};
            const Result expected = walked(program, plain_walk::decode(world.genes), rules);
            BOOST_REQUIRE_MESSAGE(play(program, world, rules) == expected, language.print(program));
            BOOST_REQUIRE_MESSAGE(play(without_dead_code(program), world, rules) == expected,
                                  language.print(program));
        }
    }
}

// A robot of 64 takes so many shapes that the simulator has to forget them in mid-turn.
BOOST_AUTO_TEST_CASE(a_large_robot_with_broken_modules_matches_the_walk) {
    Map map{300, 14};
    map.set_wall({9, 10});
    for (int number = 0; number < 64; ++number) {
        map.modules.push_back({{3 + number % 8, 1 + number / 8}, number % 7 == 3});
    }
    const auto programs = read_programs(data("programs.txt"));
    for (std::size_t index = 0; index < programs.size(); index += 40) {
        const Rules rules{index % 3 == 0};
        BOOST_REQUIRE(play(programs[index], map, rules) ==
                      walked<64>(programs[index], grid_of(map), rules));
    }
}

BOOST_AUTO_TEST_CASE(only_the_first_branch_moves) {
    Competition competition{World::from({})};
    competition.step(language.compile<void>(
        language.parse("(If (LessThan 0.0 1.0) (MoveLine 0.25) (MoveLine 0.0))")));
    BOOST_TEST((competition.cells() == std::vector<Cell>{{2, 3}, {3, 3}, {2, 4}, {3, 4}}));
}

BOOST_AUTO_TEST_CASE(waiting_for_the_clock_is_not_taken_for_a_cycle) {
    const World open = World::from({.barrier_height = 0});
    const Result result =
        play(language.parse("(And (LessThan 15 (GetTurn)) (MoveLine 0.25))"), open);
    BOOST_TEST(result.won);
    BOOST_TEST(result.turns == 22);
}

BOOST_AUTO_TEST_CASE(the_remainder_is_that_of_fmod) {
    Rng rng{3};
    const auto draw = [&] {
        const double mantissa = rng.chance(0.5) ? rng.between(-8, 8) : rng.uniform(-1, 1) / 3;
        return std::ldexp(mantissa,
                          rng.chance(0.9) ? rng.between(-8, 8) : rng.between(-1070, 1010));
    };
    for (int count = 0; count < 50'000; ++count) {
        const double x = draw();
        const double y = draw();
        if (y != 0 &&
            gp::to_word(detail::protected_remainder(x, y)) != gp::to_word(std::fmod(x, y))) {
            BOOST_FAIL(fmt::format("{} modulo {}", x, y));
        }
    }
}

BOOST_AUTO_TEST_CASE(sectors_round_halves_up_and_wrap) {
    BOOST_TEST(Quarter{0.125}.index == 1U);
    BOOST_TEST(Quarter{0.875}.index == 0U);
    BOOST_TEST(Quarter{-0.25}.index == 3U);
    BOOST_TEST(Eighth{7.375}.index == 3U);
    BOOST_TEST(Eighth{-1e-300}.index == 0U);
    BOOST_TEST(Eighth{1e300}.index == 0U);
}

BOOST_AUTO_TEST_CASE(a_users_primitive_sees_memory_that_the_papers_do_not_read) {
    const Language dialect =
        language.with(gp::op("Recall", [](const Module& self) { return self.get_register(0.5); }));
    const gp::Tree program =
        dialect.parse("(And (LessThan 0 (SetRegisterEntry 0.5 0.25)) (MoveLine (Recall)))");
    BOOST_TEST(play(program, World::from({.barrier_height = 0}), {}, dialect).won);
}

BOOST_AUTO_TEST_CASE(a_users_condition_sees_it_too) {
    const Language dialect = language.with(gp::if_op<bool>(
        "IfRecalled", [](const Module& self) { return self.get_register(0.5) > 0; }));
    const gp::Tree program = dialect.parse(
        "(And (LessThan 0 (SetRegisterEntry 0.5 1)) (IfRecalled (MoveLine 0.25) (MoveLine 0)))");
    BOOST_TEST(play(program, World::from({.barrier_height = 0}), {}, dialect).won);
}

BOOST_AUTO_TEST_CASE(a_primitive_with_captures_sees_every_turn) {
    int calls = 0;
    const Language dialect = language.with(gp::op("Tick", [&calls] { return ++calls > 0; }));
    play(dialect.parse("(Tick)"), World::from({}), {}, dialect);
    BOOST_TEST(calls == 4 * 26);
}

BOOST_AUTO_TEST_CASE(the_problem_reports_wins_turns_and_optional_credit) {
    const auto outcome = [](const Passage& problem, const Parameters& parameters) {
        return problem(problem.prepare_candidate(language.parse("(MoveLine 0.25)")),
                       problem.prepare_test(World::from(parameters)));
    };
    BOOST_TEST((outcome(Passage{}, {.barrier_height = 0}) == evocase::Outcome{1, true, 6}));
    BOOST_TEST((outcome(Passage{}, {}) == evocase::Outcome{0, false, 26}));
    BOOST_TEST(
        (outcome(Passage{{.partial_credit = true}}, {}) == evocase::Outcome{3.0 / 11, false, 26}));
}

BOOST_AUTO_TEST_CASE(twins_compile_alike) {
    const gp::Tree plain = language.parse("(MoveLine 0.25)");
    BOOST_TEST(
        compile_alike(plain, language.parse("(MoveLine (SendMessage 0.3 (ReadSensorWall 0)))")));
    BOOST_TEST(!compile_alike(plain, language.parse("(MoveLine 0.5)")));
    BOOST_TEST(!compile_alike(plain, language.parse("(MoveSingle 0.25)")));
}

BOOST_AUTO_TEST_CASE(a_guarded_move_does_not_leave_a_module_behind) {
    const auto moves = [](const std::string& picture, const std::string& program) {
        Competition competition{parse_map(picture)};
        competition.step(guarded_language.compile<void>(guarded_language.parse(program)));
        return competition.cells() != competition.map().start_cells();
    };
    BOOST_TEST(moves("....\n..x.\n.0x.", "(SingleLeft)"));
    BOOST_TEST(moves("....\n.0x.\n.x..", "(MoveSingle 0.25)"));
    BOOST_TEST(!moves("....\n.0x.\n.x..", "(SingleLeft)"));
    BOOST_TEST(!moves("....\n.0x.\nx...", "(SingleLeft)"));
    BOOST_TEST(moves("....\nx0x.\nx...", "(SingleLeft)"));
}

BOOST_AUTO_TEST_CASE(the_guarded_moves_do_what_their_text_says) {
    Rng rng{4};
    const gp::Subtree variation{guarded_language.without({"MoveSingle", "MoveLine"})};
    for (std::size_t slot = 0; slot < 1000; ++slot) {
        const gp::Tree program = variation.create(slot, rng);
        const World world = random_world(rng);
        BOOST_REQUIRE_MESSAGE(play(program, world, {}, guarded_language) ==
                                  walked(guarded_language.expand(program), grid_of(world), {}),
                              guarded_language.print(program));
    }
}

BOOST_AUTO_TEST_SUITE_END()
