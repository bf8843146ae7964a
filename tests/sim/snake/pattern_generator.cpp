#include "support.hpp"

#include <boost/test/unit_test.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>

BOOST_AUTO_TEST_SUITE(snake_pattern_generator)

using namespace snake_support;

constexpr double pi = std::numbers::pi;

/// The published equations, in double precision.
struct Oscillators {
    Gait gait;
    std::array<double, 8> phases{};
    /// How far amplitude and offset have come, as shares of their goals.
    std::array<double, 2> shares{};
    std::array<double, 2> rates{};

    void advance() {
        const std::array<double, 8> old = phases;
        for (std::size_t joint = 0; joint < 8; ++joint) {
            double rate = 2 * pi * gait.frequency;
            if (joint < 7) rate += 7 * std::sin(old[joint + 1] - old[joint] - gait.phase_lag);
            if (joint > 0) rate += 7 * std::sin(old[joint - 1] - old[joint] + gait.phase_lag);
            phases[joint] += control_step * rate;
        }
        for (std::size_t filter = 0; filter < 2; ++filter) {
            const double gain = filter == 0 ? 50 : 30;
            const double acceleration = gain * (gain / 4 * (1 - shares[filter]) - rates[filter]);
            shares[filter] += control_step * rates[filter];
            rates[filter] += control_step * acceleration;
        }
    }

    double target(std::size_t joint) const {
        const bool is_pitch = gait.separate_pitch && joint % 2 == 1;
        const double amplitude = shares[0] * (is_pitch ? gait.pitch_amplitude : gait.amplitude);
        const double offset = shares[1] * (is_pitch ? gait.pitch_offset : gait.offset);
        const double phase = phases[joint] + (is_pitch ? gait.plane_phase : 0);
        return std::clamp(pi / 2 * (offset + amplitude * std::cos(phase)), -pi / 2, pi / 2);
    }
};

BOOST_AUTO_TEST_CASE(targets_follow_the_published_equations) {
    for (const Gait& gait :
         {Gait{0.9, -0.4, 1.2}, Gait{-0.6, 0.2, -2.5, 0.3, -0.8, 3, 0.95, true}}) {
        Oscillators expected{gait};
        double worst = 0;
        Simulator{}.play(gait, lasting(open_floor(), 4), [&](const Frame& frame) {
            for (std::size_t joint = 0; joint < 8; ++joint) {
                worst = std::max(worst, std::abs(frame.targets[joint] - expected.target(joint)));
            }
            expected.advance();
        });
        BOOST_TEST(worst < 2e-4);
    }
}

BOOST_AUTO_TEST_CASE(the_wave_converges_and_its_phases_lock) {
    constexpr std::size_t period = 100;
    const Gait gait{.amplitude = 0.4,
                    .offset = -0.3,
                    .phase_lag = 0.9,
                    .frequency = 1 / (period * control_step)};
    const Trajectory frames = Simulator{}.record(gait, lasting(open_floor(), 12)).trajectory;
    std::complex<double> in_front;
    for (std::size_t joint = 0; joint < 8; ++joint) {
        double mean = 0;
        std::complex<double> wave;
        for (std::size_t step = 0; step < period; ++step) {
            const double share = frames[frames.size() - period + step].targets[joint] / (pi / 2);
            mean += share / period;
            wave += share * std::polar(2.0 / period, -2 * pi * static_cast<double>(step) / period);
        }
        BOOST_TEST(std::abs(mean - gait.offset) < 1e-3);
        BOOST_TEST(std::abs(std::abs(wave) - gait.amplitude) < 1e-3);
        if (joint > 0) BOOST_TEST(std::abs(std::arg(wave / in_front) - gait.phase_lag) < 1e-3);
        in_front = wave;
    }
}

BOOST_AUTO_TEST_SUITE_END()
