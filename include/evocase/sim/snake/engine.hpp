#pragma once

#include <evocase/sim/snake/course.hpp>
#include <evocase/sim/snake/gait.hpp>
#include <evocase/sim/snake/trajectory.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace evocase::snake::detail {

/// One bit for each lane.
using LaneSet = std::uint32_t;

struct Events {
    LaneSet reached = 0;
    LaneSet faulted = 0;
};

/// Several robots that step together, one in each SIMD lane, and never influence each other. Only
/// plain data crosses this interface, which hides the instruction set.
class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;
    virtual ~Engine() = default;

    /// Puts a fresh robot at the start of `course`, which must outlive its episode.
    virtual void start(std::size_t lane, const Course& course, const Gait& gait) = 0;
    /// Takes a lane's robot away from all that it could touch, so that it makes no work.
    virtual void park(std::size_t lane) = 0;
    /// From now until the lane's next start, these targets stand in for the gait's.
    virtual void command(std::size_t lane, std::span<const double> targets) = 0;
    /// One control step.
    virtual Events advance() = 0;
    /// Fills all of `frame` but its time. Its vectors must have the robot's sizes.
    virtual void read(std::size_t lane, Frame& frame) const = 0;
};

}  // namespace evocase::snake::detail
