#include <evocase/sim/snake/corridors/layout.hpp>

#include <evocase/sim/snake/course.hpp>
#include <evocase/sim/snake/named_corridors.hpp>

#include <boost/test/unit_test.hpp>

#include <cmath>
#include <string>
#include <vector>

BOOST_AUTO_TEST_SUITE(snake_layout)

using namespace evocase;
using namespace evocase::snake;

auto says(const std::string& part) {
    return [=](const OptionError& error) {
        return std::string{error.what()}.find(part) != std::string::npos;
    };
}

BOOST_AUTO_TEST_CASE(pieces_give_the_named_corridors_exactly) {
    using P = Piece;
    for (const Preset& preset : {paper, easy, authors}) {
        const auto made = [&](const std::vector<Piece>& pieces) {
            return compose({.pieces = pieces}, preset);
        };
        BOOST_CHECK(made({P::straight(4.7)}) == straight(preset));
        BOOST_CHECK(made({P::straight(2), P::left(2.25)}) == turn_left(preset));
        BOOST_CHECK(made({P::straight(2), P::right(2.25)}) == turn_right(preset));
        BOOST_CHECK(made({P::straight(1.3), P::bump(2), P::straight(1.4)}) == bump(preset));
        const Layout a{.pieces = {P::straight(3), P::left(2.5), P::bump(2), P::straight(1.5),
                                  P::right(6), P::right(4)},
                       .time_limit = 300};
        BOOST_CHECK(compose(a, preset) == long_a(preset));
    }
}

BOOST_AUTO_TEST_CASE(a_bump_has_its_own_height_or_the_layouts_or_the_presets) {
    Layout layout{.pieces = {Piece::bump(1), Piece::bump(1, 0.3), Piece::bump(1, 0)}};
    BOOST_TEST(compose(layout, easy).steps.at(0).height == 0.1);
    layout.step_height = 0.05;
    const std::vector<Step> expected{{{2, 0}, {3, 0}, 0.05}, {{3, 0}, {4, 0}, 0.3}};
    BOOST_CHECK(compose(layout, easy).steps == expected);
}

BOOST_AUTO_TEST_CASE(the_time_limit_grows_with_the_length) {
    const auto limit = [](double length) {
        return compose({.pieces = {Piece::straight(length)}}).time_limit;
    };
    BOOST_TEST(limit(1) == 40);
    BOOST_TEST(limit(21) == 280);
    BOOST_TEST(limit(900) == 3600);
}

BOOST_AUTO_TEST_CASE(a_corridor_may_not_run_into_itself_or_the_room) {
    const Layout loop{
        .pieces = {Piece::straight(6), Piece::left(2), Piece::left(2), Piece::left(4)}};
    BOOST_CHECK_EXCEPTION(compose(loop), OptionError, says("(6, 2) to (6, -2) runs into an earl"));
    const Layout touching{.pieces = {Piece::straight(6), Piece::left(0.6), Piece::left(2)}};
    BOOST_CHECK_THROW(compose(touching), OptionError);
    const Layout back{.pieces = {Piece::straight(2), Piece::left(1.2), Piece::left(3.5)}};
    BOOST_CHECK_EXCEPTION(compose(back), OptionError, says("the start room"));
    BOOST_CHECK_NO_THROW((Course{compose(back, easy), Robot{}}));
}

BOOST_AUTO_TEST_CASE(bad_values_are_named) {
    BOOST_CHECK_EXCEPTION(compose({}), OptionError, says("number of pieces"));
    BOOST_CHECK_EXCEPTION(compose({.pieces = {Piece::left(-1)}}), OptionError, says("length"));
    BOOST_CHECK_THROW(compose({.pieces = {Piece::left(std::nan(""))}}), OptionError);
    BOOST_CHECK_EXCEPTION(compose({.pieces = {Piece::bump(1, 11)}}), OptionError, says("height"));
    BOOST_CHECK_EXCEPTION(compose({.pieces = {Piece::straight(1)}, .width = 0}), OptionError,
                          says("width"));
}

BOOST_AUTO_TEST_SUITE_END()
