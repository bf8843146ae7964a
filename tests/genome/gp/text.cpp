#include "support.hpp"

#include <evocase/sim/lattice/language.hpp>

#include <limits>
#include <string>

BOOST_AUTO_TEST_SUITE(gp_text)

using namespace gp_tests;

std::string refusal(const std::string& text) {
    return message_of<InputError>([&] { lattice::language.parse_all(text, "f"); });
}

std::string canonical(const std::string& text) {
    return lattice::language.print(lattice::language.parse(text));
}

BOOST_AUTO_TEST_CASE(malformed_text_is_refused_with_its_place) {
    BOOST_TEST(refusal("(MoveLine)") == "f:1:1: MoveLine takes 1 argument, but has 0");
    BOOST_TEST(refusal("(MoveLine 0.25) 0.5") == "f:1:17: '0.5' follows the end of the program");
    BOOST_TEST(refusal("(MoveLine 0.25") == "f:1:1: this '(' is never closed");
    BOOST_TEST(refusal("0.5\n(MoveLine 0.25\n(GetTurn)\n") == "f:2:1: this '(' is never closed");
    BOOST_TEST(refusal("(GetTurn)\n)") == "f:2:1: this ')' closes nothing");
    BOOST_TEST(refusal("\n (Jump 1)") == "f:2:3: unknown function 'Jump'");
    BOOST_TEST(refusal("()") == "f:1:2: a name must follow '('");
    BOOST_TEST(refusal("; nothing\n") == "f:2:1: there is no program");
    BOOST_TEST(refusal("(Rotate GetTurn)") == "f:1:9: GetTurn needs brackets, as in (GetTurn ...)");
    for (const std::string number : {"nan", "inf", "1e999", "0,5", "0x10"}) {
        BOOST_TEST(refusal("(Rotate " + number + ")") ==
                   "f:1:9: '" + number + "' is not a finite number");
    }
}

BOOST_AUTO_TEST_CASE(type_errors_name_the_argument) {
    BOOST_TEST(refusal("(Rotate (MoveLine 0))") ==
               "f:1:9: argument 1 of Rotate must be of type real, but is Boolean");
    BOOST_TEST(refusal("(If (MoveLine 0) 0.5\n  (MoveLine 0))") ==
               "f:2:3: argument 3 of If must be of type real, but is Boolean");
    BOOST_TEST(contains(refusal("(Not true)"), "no type of this language has the constant"));
    BOOST_CHECK_THROW(talk.parse("(Less 1 2)"), InputError);
    BOOST_CHECK_THROW(talk.parse("(Say 1.5)"), InputError);
    BOOST_CHECK_THROW(talk.parse("(Say 3000000000)"), InputError);
}

BOOST_AUTO_TEST_CASE(text_may_be_written_freely) {
    BOOST_TEST(canonical("; a comment\r\n( if(MOVELINE\t.25);why\n 0 +3.0E-1 )\n") ==
               "(If (MoveLine 0.25) 0.0 0.3)");
    BOOST_TEST(canonical("(Rotate\xC2\xA0\xE2\x88\x92"
                         "1.)") == "(Rotate -1.0)");
    BOOST_TEST(lattice::language.parse_all("(MoveLine\n 0.25) ; first\n\n0.5\n(GetTurn)").size() ==
               3U);
    BOOST_TEST(talk.print(talk.parse("(Say 12.0)")) == "(Say 12)");
}

BOOST_AUTO_TEST_CASE(awkward_constants_come_back_exactly) {
    for (const double value :
         {0.1 + 0.2, -0.0, 1e22, 1e300, std::numeric_limits<double>::denorm_min()}) {
        gp::Tree tree = lattice::language.parse("(LessThan (GetTurn) 0)");
        tree.nodes[2].value = value;
        BOOST_TEST((lattice::language.parse(lattice::language.print(tree)) == tree));
    }
}

BOOST_AUTO_TEST_CASE(random_trees_come_back_even_with_overloads) {
    const auto mixed =
        talk.with(gp::op("Less", [](double a, double b) { return a < b; }), gp::if_op<double>("If"),
                  gp::constants(1.0), gp::random_constant(-1.0, 1.0));
    const gp::Subtree variation{mixed};
    Rng rng{2};
    for (std::size_t slot = 0; slot < 500; ++slot) {
        const gp::Tree tree = variation.create(slot, rng);
        BOOST_REQUIRE(mixed.parse(mixed.print(tree)) == tree);
        BOOST_REQUIRE(mixed.parse(mixed.print_indented(tree, 30)) == tree);
    }
}

BOOST_AUTO_TEST_CASE(indenting_breaks_only_what_does_not_fit) {
    const gp::Tree tree = talk.parse("(If (Less (Input) 1) (Say 1) (Say 2))");
    BOOST_TEST(talk.print_indented(tree, 20) == "(If\n  (Less (Input) 1)\n  (Say 1)\n  (Say 2))");
    BOOST_TEST(talk.print_indented(tree) == talk.print(tree));
}

BOOST_AUTO_TEST_CASE(the_limits_are_named) {
    BOOST_TEST(contains(refusal(nested("Rotate", 100'000, "0")), "nested more than 1000 deep"));
    std::string wide = "0";
    for (int level = 0; level < 19; ++level) wide = fmt::format("(Add {0} {0})", wide);
    BOOST_TEST(contains(refusal(wide), "more than 1000000 nodes"));
}

BOOST_AUTO_TEST_CASE(the_deepest_program_runs) {
    const gp::Tree tree = talk.parse(nested("Say", gp::deepest_program, "1"));
    Log log;
    talk.run(gp::without_dead_code(talk, tree), log);
    BOOST_TEST(tree.depth() == gp::deepest_program);
    BOOST_TEST(log.said.size() == gp::deepest_program);
}

BOOST_AUTO_TEST_SUITE_END()
