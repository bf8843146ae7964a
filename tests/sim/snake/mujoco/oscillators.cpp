#include <evocase/sim/snake/mujoco/oscillators.hpp>

#include <evocase/sim/snake/named_corridors.hpp>
#include <evocase/sim/snake/simulator.hpp>

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

BOOST_AUTO_TEST_SUITE(snake_oscillators)

using namespace evocase::snake;

BOOST_AUTO_TEST_CASE(both_pattern_generators_give_the_same_targets) {
    const Robot robot{.modules = 7, .axes = "ypp"};
    for (const Gait& gait :
         {Gait{-0.8, 0.4, 0.7}, Gait{0.9, -0.2, -1.1, -0.5, 0.3, 2, 0.9, true}}) {
        Oscillators oscillators{robot, gait};
        std::vector<double> targets(robot.joints());
        double largest_gap = 0;
        Simulator{robot}.play(gait, open_floor(), [&](const Frame& frame) {
            if (frame.time > 0) oscillators.advance(targets);
            for (std::size_t joint = 0; joint < targets.size(); ++joint) {
                largest_gap =
                    std::max(largest_gap, std::abs(targets[joint] - frame.targets[joint]));
            }
        });
        BOOST_TEST(targets[0] != 0);
        BOOST_TEST(largest_gap < 1e-3);
    }
}

BOOST_AUTO_TEST_SUITE_END()
