#pragma once

#include <evocase/report/figure.hpp>
#include <evocase/report/page.hpp>
#include <evocase/sim/snake/gait.hpp>
#include <evocase/sim/snake/named_corridors.hpp>
#include <evocase/sim/snake/trajectory.hpp>

#include <algorithm>
#include <cstddef>
#include <numbers>
#include <string>
#include <utility>

namespace evocase::snake {

inline Facts gait_facts(const Gait& gait) {
    const auto number = TextTable::number;
    Facts facts{{"amplitude (of the joint limit)", number(gait.amplitude)},
                {"offset (of the joint limit)", number(gait.offset)},
                {"phase_lag (rad)", number(gait.phase_lag)},
                {"frequency (Hz)", number(gait.frequency)}};
    if (!gait.separate_pitch) return facts;
    facts.push_back({"pitch_amplitude", number(gait.pitch_amplitude)});
    facts.push_back({"pitch_offset", number(gait.pitch_offset)});
    facts.push_back({"plane_phase (rad)", number(gait.plane_phase)});
    return facts;
}

/// The angles of the joints that turn about `axis`, and what their servos were asked for.
inline Figure joint_figure(const Robot& robot, const Trajectory& trajectory, Axis axis) {
    constexpr double degrees = 180 / std::numbers::pi;
    const std::string kind = axis == Axis::yaw ? "yaw" : "pitch";
    Figure figure{kind + "-joints",
                  "Signals of the " + kind + " joints",
                  "On an open floor. Joint 0 is behind the head. Faint lines are the commands.",
                  {"Time (s)"},
                  {"Joint angle (degrees)"}};
    for (std::size_t joint = 0; joint < robot.joints(); ++joint) {
        if (robot.axis(joint) != axis) continue;
        const std::size_t style = figure.series.size() / 2;
        Figure::Series command{"", {}, style, Figure::Mark::faint_line};
        Figure::Series angle{fmt::format("joint {}", joint), {}, style};
        for (const Frame& frame : trajectory) {
            command.points.push_back({frame.time, frame.targets[joint] * degrees});
            angle.points.push_back({frame.time, frame.joints[joint].angle * degrees});
        }
        figure.series.push_back(std::move(command));
        figure.series.push_back(std::move(angle));
    }
    return figure;
}

/// A gait's genes, and its joint signals over two periods, once it has settled.
template <class AnySimulator>
void add_gait(Page& page, const AnySimulator& simulator, const Gait& gait) {
    page.facts(gait_facts(gait));
    Corridor floor = open_floor();
    constexpr double settling_time = 6;
    floor.time_limit = settling_time + 2 / std::max(gait.frequency, 0.1);
    Trajectory trajectory;
    simulator.play(gait, floor, [&](const Frame& frame) {
        if (frame.time >= settling_time) trajectory.push_back(frame);
    });
    for (const Axis axis : {Axis::yaw, Axis::pitch}) {
        const Figure figure = joint_figure(simulator.robot(), trajectory, axis);
        if (!figure.series.empty()) page.figure(figure);
    }
}

}  // namespace evocase::snake
