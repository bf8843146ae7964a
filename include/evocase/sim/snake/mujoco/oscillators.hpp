#pragma once

#include <evocase/sim/snake/gait.hpp>
#include <evocase/sim/snake/robot.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <vector>

namespace evocase::snake {

/// The central pattern generator of Moreno, Faina and Stoy in double precision, for driving a robot
/// in another engine. It shares no code with the built-in engine's, so each checks the other.
class Oscillators {
public:
    Oscillators(const Robot& robot, const Gait& gait)
        : gait_{gait.with_separate_pitch()}, phases_(robot.joints()) {
        for (std::size_t joint = 0; joint < robot.joints(); ++joint) {
            axes_.push_back(robot.axis(joint));
        }
    }

    /// Takes one control step, and writes each joint's target angle.
    void advance(std::span<double> targets) {
        advance_phases();
        amplitude_.advance();
        offset_.advance();
        for (std::size_t joint = 0; joint < phases_.size(); ++joint) {
            const double phase = phases_[joint];
            const double share =
                axes_[joint] == Axis::yaw
                    ? wave(gait_.amplitude, gait_.offset, phase)
                    : wave(gait_.pitch_amplitude, gait_.pitch_offset, phase + gait_.plane_phase);
            targets[joint] = joint_limit * std::clamp(share, -1.0, 1.0);
        }
    }

private:
    static constexpr double coupling = 7;

    /// Rises from 0 to 1 as a critically damped spring does. The equation is linear, so one ramp
    /// serves every goal.
    struct Ramp {
        double gain;
        double value = 0;
        double rate = 0;

        void advance() {
            const double acceleration = gain * (gain / 4 * (1 - value) - rate);
            value += control_step * rate;
            rate += control_step * acceleration;
        }
    };

    double wave(double amplitude, double offset, double phase) const {
        return offset * offset_.value + amplitude * amplitude_.value * std::cos(phase);
    }

    void advance_phases() {
        const double speed = 2 * std::numbers::pi * gait_.frequency;
        double from_front = 0;
        for (std::size_t joint = 0; joint < phases_.size(); ++joint) {
            double from_behind = 0;
            if (joint + 1 < phases_.size()) {
                const double gap = phases_[joint + 1] - phases_[joint];
                from_behind = coupling * std::sin(gap - gait_.phase_lag);
            }
            phases_[joint] += control_step * (speed + from_behind + from_front);
            from_front = -from_behind;
        }
    }

    Gait gait_;
    std::vector<double> phases_;
    std::vector<Axis> axes_;
    Ramp amplitude_{50};
    Ramp offset_{30};
};

}  // namespace evocase::snake
