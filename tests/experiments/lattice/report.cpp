#include <evocase/experiments/lattice/report/pages.hpp>
#include <evocase/experiments/lattice/report/terminal.hpp>

#include "../../support.hpp"

#include <boost/test/unit_test.hpp>

#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

BOOST_AUTO_TEST_SUITE(lattice_report)

using namespace evocase;
using namespace evocase::lattice;

/// Two modules that climb past each other, one cell each in a turn.
Map shaft() {
    return parse_map("####\n#..#\n#..#\n#01#\n####");
}

void climb(Module& module) {
    module.move_single(0.25);
}

bool contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

std::string html_of(const Replay& replay) {
    Page page{"title"};
    replay.add_to(page);
    return page.html();
}

BOOST_AUTO_TEST_CASE(a_scene_has_the_walls_and_a_frame_after_each_module) {
    Replay replay;
    BOOST_TEST(replay.record("</script>", climb, shaft()).won);
    const std::string html = html_of(replay);
    BOOST_TEST(contains(html, R"("name":"\u003c/script\u003e","verdict":"won in 1 turn")"));
    BOOST_TEST(contains(html, R"("walls":[[0,0,4],[0,1,1],[3,1,1],)"));
    BOOST_TEST(contains(html, R"("frames":[[1,1,0,2,1,0],[1,2,0,2,1,0],[1,2,0,2,2,0]])"));
}

BOOST_AUTO_TEST_CASE(a_very_long_competition_is_cut_short_but_judged_in_full) {
    Map map = shaft();
    map.turns = 100'000;
    Replay replay;
    replay.record(
        "idle", [](Module& /*module*/) {}, map);
    BOOST_TEST(contains(html_of(replay), "lost after 100000 turns (the first 12500 shown)"));
}

BOOST_AUTO_TEST_CASE(matches_follow_the_rows_of_the_result_table) {
    const std::vector<gp::Tree> programs(2, language.parse("(MoveSingle 0.25)"));
    const std::vector<Map> maps(2, shaft());
    std::string names;
    const auto note = [&](const std::string& name, const auto&...) { names += name + ';'; };
    BOOST_TEST(for_each_match(programs, maps, {}, 3, note) == 4U);
    BOOST_TEST(names == "program 0, world 0;program 0, world 1;program 1, world 0;");
    names.clear();
    BOOST_TEST(for_each_match(programs, maps, {.is_paired = true}, 3, note) == 2U);
    BOOST_TEST(names == "program 0, world 0;program 1, world 1;");
}

BOOST_AUTO_TEST_CASE(a_pipe_gets_a_plain_picture_for_each_turn) {
    const support::Scratch scratch;
    const std::string path = scratch.path / "watch.txt";
    std::FILE* file = std::fopen(path.c_str(), "w");
    watch("shaft", climb, shaft(), {.stream = file});
    std::fclose(file);
    BOOST_TEST(read_file(path, 1000) ==
               "shaft: turn 0\n####\n#..#\n#..#\n#01#\n####\n\n"
               "shaft: won in 1 turn\n####\n#..#\n#01#\n#..#\n####\n\n");
}

BOOST_AUTO_TEST_CASE(wins_are_counted_by_kind_of_barrier) {
    const World plain = World::from({});
    const World kinked = World::from({.gap_width = 5, .barrier_height = 5, .crook = 2, .kink = 2});
    const std::vector<Outcome> outcomes{{.passed = true}, {.passed = false}, {.passed = true}};
    BOOST_TEST(barrier_table(std::vector{plain, plain, kinked}, outcomes).csv() ==
               "kind,worlds,won,share\nplain gap,2,1,50.0%\ncrooks and kinks,1,1,100.0%\n");
}

BOOST_AUTO_TEST_CASE(worlds_that_never_change_are_shown_once) {
    const gp::Tree program = language.parse("(MoveSingle 0.25)");
    std::vector<TestSample<World>> samples{{0, {World{}}}, {1, {World{}}}};
    Page fixed{"title"};
    add_samples(fixed, samples, program);
    BOOST_TEST(!contains(fixed.html(), R"("generation":1)"));
    samples[1].tests = {World::from({})};
    Page changing{"title"};
    add_samples(changing, samples, program);
    BOOST_TEST(contains(changing.html(), R"("generation":1)"));
}

BOOST_AUTO_TEST_SUITE_END()
