// Run on three ranks by the script beside it.

#include "../support.hpp"

#include <evocase/exec/mpi.hpp>

#include <stdexcept>

BOOST_AUTO_TEST_SUITE(ranks)
using namespace support;
BOOST_TEST_GLOBAL_FIXTURE(MpiSession);

BOOST_AUTO_TEST_CASE(ranks_with_unequal_threads_give_the_run_of_one_process) {
    const Mpi uneven{Threads{static_cast<std::size_t>(1 + Mpi{}.rank())}};
    BOOST_TEST(uneven.ranks() == 3);
    BOOST_TEST(diary_of(coevolution_recipe(), {.generations = 5}, 1, uneven) ==
               diary_of(coevolution_recipe(), {.generations = 5}));
}

BOOST_AUTO_TEST_CASE(an_exception_on_one_rank_reaches_them_all) {
    const Mpi cluster{Threads{2}};
    const auto fragile = [rank = cluster.rank()](const Point& candidate, const Point& test) {
        if (rank == 2) throw std::runtime_error{"the robot fell over"};
        return dominates(candidate, test);
    };
    Evolution evolution{fragile, fresh_recipe(), Seed{1}, cluster};
    BOOST_TEST(fails_with("rank 2: the robot fell over", [&] { evolution.step(); }));
}

BOOST_AUTO_TEST_SUITE_END()
