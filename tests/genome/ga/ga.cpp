#include "../../support.hpp"

#include <set>

BOOST_AUTO_TEST_SUITE(genetic_algorithms)
using namespace support;

template <class V>
Point child_of(const V& variation, const std::vector<Point>& couple, Rng& rng) {
    std::size_t next = 0;
    const auto select = [&]() -> const Point& { return couple.at(next++); };
    return variation.vary(Parents<Point>{select}, rng);
}

template <class P>
RunResult<Numbers> minimise(P problem, const DifferentialOptions& options, int generations) {
    const Population points{24, Differential{ga::Reals{4, {-5, 5}}, options}, Mean{}};
    return Evolution{problem, points, no_tests(), Seed{1}, Threads{1}}.run(generations);
}

BOOST_AUTO_TEST_CASE(mutation_has_the_stated_rate_and_spread_and_clips) {
    const ga::Gaussian variation{ga::Integers{2, {0, 500}}};
    Rng rng{1};
    double changed = 0;
    double squares = 0;
    for (int draw = 0; draw < 8000; ++draw) {
        const Point child = child_of(variation, {{250, 500}}, rng);
        BOOST_REQUIRE(child[1] <= 500);
        changed += child[0] != 250 ? 1 : 0;
        squares += (child[0] - 250) * (child[0] - 250);
    }
    BOOST_TEST(std::abs(changed / 8000 - 0.5) < 0.025);
    BOOST_TEST(std::abs(std::sqrt(squares / changed) - 50) < 2);
}

BOOST_AUTO_TEST_CASE(crossovers_give_exactly_their_children) {
    const auto children = [](ga::Crossover crossover) {
        const ga::Gaussian variation{
            point_space(), {.mutation_rate = 0, .crossover_rate = 1, .crossover = crossover}};
        Rng rng{1};
        std::set<Point> seen;
        for (int draw = 0; draw < 200; ++draw)
            seen.insert(child_of(variation, {{0, 0, 0}, {1, 1, 1}}, rng));
        return seen;
    };
    BOOST_TEST((children(ga::Crossover::one_point) == std::set<Point>{{0, 1, 1}, {0, 0, 1}}));
    BOOST_TEST(children(ga::Crossover::uniform).size() == 8U);
}

BOOST_AUTO_TEST_CASE(every_variant_of_de_solves_the_sphere) {
    using enum DifferentialBase;
    for (const DifferentialBase base : {random, best, current_to_best}) {
        for (const auto crossover :
             {DifferentialCrossover::binomial, DifferentialCrossover::exponential}) {
            BOOST_TEST(
                minimise(Sphere{}, {.base = base, .crossover = crossover}, 200).champion.fitness <
                1e-6);
        }
    }
}

BOOST_AUTO_TEST_CASE(a_challenger_is_a_base_plus_a_weighted_difference_of_others) {
    const std::vector<Numbers> members{{1000}, {1}, {10}, {100}};
    const Standings standings = standings_of(costs({{4}, {3}, {2}, {1}}));
    const auto challengers_of_first = [&](DifferentialBase base) {
        const Differential breeder{ga::Reals{1, {-1e4, 1e4}}, {.weight = 0.5, .base = base}};
        Rng rng{1};
        std::set<double> seen;
        for (int draw = 0; draw < 100; ++draw)
            seen.insert(breeder.breed(members, standings, rng).newborn[0][0]);
        return Numbers{seen.begin(), seen.end()};
    };
    BOOST_TEST(are_near(challengers_of_first(DifferentialBase::random),
                        {-44, -39.5, 46, 59.5, 95.5, 104.5}));
    BOOST_TEST(are_near(challengers_of_first(DifferentialBase::best),
                        {50.5, 55, 95.5, 104.5, 145, 149.5}));
    BOOST_TEST(are_near(challengers_of_first(DifferentialBase::current_to_best),
                        {500.5, 505, 545.5, 554.5, 595, 599.5}));
}

BOOST_AUTO_TEST_CASE(each_repair_does_what_its_name_says) {
    // The first member's mutants are 9 + 2 (9 - 7) = 13, 9 + 2 (7 - 9) = 5, and 7.
    const std::vector<Numbers> members{{2}, {9}, {9}, {7}};
    const auto repaired = [&](Repair repair) {
        const Differential breeder{ga::Reals{1, {0, 10}}, {.weight = 2, .repair = repair}};
        Rng rng{1};
        std::set<double> seen;
        for (int draw = 0; draw < 100; ++draw)
            seen.insert(breeder.breed(members, blank_standings(4), rng).newborn[0][0]);
        return Numbers{seen.begin(), seen.end()};
    };
    BOOST_TEST(are_near(repaired(Repair::clip), {5, 7, 10}));
    BOOST_TEST(are_near(repaired(Repair::reflect), {5, 7}));
    BOOST_TEST(are_near(repaired(Repair::midpoint), {5, 6, 7}));
    BOOST_TEST(repaired(Repair::resample).size() > 10U);
}

struct Guarded : Sphere {
    Outcome operator()(const Numbers& point, NoTest test) const {
        for (const double gene : point)
            require(std::abs(gene) <= 5, "test", "gene", "in range", gene);
        return Sphere::operator()(point, test);
    }
};

BOOST_AUTO_TEST_CASE(the_problem_never_sees_a_gene_out_of_bounds) {
    for (const Repair repair :
         {Repair::clip, Repair::reflect, Repair::midpoint, Repair::resample}) {
        BOOST_CHECK_NO_THROW(minimise(Guarded{}, {.weight = 2, .repair = repair}, 50));
    }
}

struct Holed : Sphere {
    Outcome operator()(const Numbers& point, NoTest test) const {
        if (point[0] > 3) return {.score = std::nan(""), .passed = true};
        if (point[0] < -4) return {.faulted = true};
        return Sphere::operator()(point, test);
    }
};

BOOST_AUTO_TEST_CASE(nan_and_faults_lose_are_replaced_and_are_counted) {
    const Population points{24, Differential{ga::Reals{4, {-5, 5}}}, Mean{}};
    Evolution evolution{Holed{}, points, no_tests(), Seed{1}, Threads{1}};
    BOOST_TEST(!evolution.step().solved());
    BOOST_TEST(evolution.run(200).spent.faults > 10U);
    for (const double fitness : evolution.step().standings.fitness.values)
        BOOST_TEST(fitness < 1e-4);
    BOOST_TEST(std::abs(evolution.champion().candidate[0]) < 0.01);
}

BOOST_AUTO_TEST_SUITE_END()
