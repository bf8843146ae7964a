#include "../support.hpp"

#include <atomic>
#include <latch>
#include <stdexcept>

BOOST_AUTO_TEST_SUITE(threads)
using namespace support;

BOOST_AUTO_TEST_CASE(every_task_runs_once_even_when_nested) {
    const Threads pool{4};
    std::vector<std::atomic<int>> counts(30 * 30);
    for (int round = 0; round < 20; ++round) {
        pool.for_each(30, [&](std::size_t outer) {
            pool.for_each(30, [&](std::size_t inner) { ++counts[outer * 30 + inner]; });
        });
    }
    BOOST_TEST(
        std::ranges::all_of(counts, [](const std::atomic<int>& count) { return count == 20; }));
}

BOOST_AUTO_TEST_CASE(the_lowest_failure_reaches_the_caller_from_any_thread) {
    const Threads pool{3};
    std::latch all_started{3};
    BOOST_TEST(fails_with("task 1", [&] {
        pool.for_each(3, [&](std::size_t index) {
            all_started.arrive_and_wait();
            if (index > 0) throw std::runtime_error{fmt::format("task {}", index)};
        });
    }));
    std::atomic<int> count = 0;
    pool.for_each(10, [&](std::size_t /*index*/) { ++count; });
    BOOST_TEST(count == 10);
}

BOOST_AUTO_TEST_SUITE_END()
