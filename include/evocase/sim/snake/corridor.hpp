#pragma once

#include <evocase/core/error.hpp>
#include <evocase/core/rng.hpp>
#include <evocase/sim/snake/plan.hpp>
#include <evocase/sim/snake/robot.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace evocase::snake {

/// A raised stretch of floor across the full width, between two points of one centreline segment.
struct Step {
    Point from;
    Point to;
    double height = 0.2;

    bool operator==(const Step&) const = default;
    void serialize(auto& io) { io(from, to, height); }
};

/// A change to the start. The robot is turned about the vertical through the centre of its middle
/// link, and then moved.
struct Perturbation {
    double turn = 0;
    double dx = 0;
    double dy = 0;
    /// A height to drop the robot from.
    double dz = 0;

    /// Turn, dx and dy, each uniform within plus and minus `size`.
    static Perturbation random(Rng& rng, double size = 0.02) {
        return {rng.uniform(-size, size), rng.uniform(-size, size), rng.uniform(-size, size)};
    }

    bool operator==(const Perturbation&) const = default;
    void serialize(auto& io) { io(turn, dx, dy, dz); }
};

/// One whole test for a snake: where it is, how it starts, and how long it has.
///
/// Free space is the room, and the rectangles that reach half the width beyond each segment of the
/// centreline. All else is wall of unlimited height. Without a centreline this is an open floor.
struct Corridor {
    /// For messages and reports. It plays no part in comparisons.
    std::string name = "corridor";
    /// Vertices from start to goal. Each segment runs along x or along y.
    std::vector<Point> centreline{};
    double width = 0.6;
    std::vector<Step> steps{};
    std::optional<Rectangle> room{};
    double wall_friction = 1;
    double time_limit = 40;
    /// If above 0, the episode fails at this time if the head is then in the room.
    double cut_off = 0;
    /// A failed episode costs the time limit plus this many seconds for each metre left.
    double distance_weight = 1;
    Perturbation start{};

    static constexpr std::size_t max_vertices = 256;
    static constexpr double max_coordinate = 1000;
    static constexpr double max_time = 3600;

    bool is_open_floor() const { return centreline.empty(); }

    /// The goal is reached when the centre of the head is this near the last vertex, in plan view.
    double goal_radius() const { return width / 2; }

    /// The most control steps that an episode can take.
    std::size_t step_limit() const { return whole_steps(time_limit); }

    /// The control step after which the cut-off is applied, or 0 if there is none.
    std::size_t cut_off_step() const { return room ? whole_steps(cut_off) : 0; }

    /// The length of centreline from the point nearest `head` to the goal. Ties go to the earlier
    /// segment.
    double distance_to_goal(Point head) const {
        double least_offset = std::numeric_limits<double>::infinity();
        double remaining = 0;
        double beyond = 0;
        for (std::size_t end = centreline.size(); end-- > 1;) {
            const Point nearest = segment(end - 1).nearest_to(head);
            if (distance(nearest, head) <= least_offset) {
                least_offset = distance(nearest, head);
                remaining = distance(nearest, centreline[end]) + beyond;
            }
            beyond += distance(centreline[end - 1], centreline[end]);
        }
        return remaining;
    }

    /// The rectangles whose union is free of walls.
    std::vector<Rectangle> free_space() const {
        std::vector<Rectangle> areas;
        for (std::size_t first = 0; first + 1 < centreline.size(); ++first) {
            areas.push_back(segment(first).grown(width / 2, width / 2));
        }
        if (room) areas.push_back(*room);
        return areas;
    }

    Rectangle footprint(const Step& step) const {
        const Rectangle line = Rectangle::around(step.from, step.to);
        return step.from.y == step.to.y ? line.grown(0, width / 2) : line.grown(width / 2, 0);
    }

    /// The corridor that `robot` is simulated in. Every head starts in the same place, so for a
    /// robot longer than the paper's the first vertex and the back of the room move back.
    Corridor fitted_to(const Robot& robot) const {
        Corridor fitted = *this;
        const double extra = std::max(0.0, robot.length() - start_of_head);
        if (!is_open_floor()) fitted.centreline.front().x -= extra;
        if (fitted.room) fitted.room->low.x -= extra;
        return fitted;
    }

    Corridor starting_from(const Perturbation& perturbation) const {
        Corridor moved = *this;
        moved.start = perturbation;
        return moved;
    }

    /// Checks all that does not depend on the robot. Course checks the rest.
    void validate() const {
        check(width >= 0.1 && width <= 20, "width", "between 0.1 and 20", width);
        check(wall_friction >= 0 && wall_friction <= 2, "wall_friction", "between 0 and 2",
              wall_friction);
        check(time_limit >= control_step && time_limit <= max_time, "time_limit",
              "between 0.0135 and 3600", time_limit);
        check(cut_off >= 0 && cut_off <= max_time, "cut_off", "between 0 and 3600", cut_off);
        check(distance_weight >= 0 && distance_weight <= 1e6, "distance_weight",
              "between 0 and 1e6", distance_weight);
        validate_start();
        validate_centreline();
        validate_room();
        check(steps.size() <= max_vertices, "the number of steps", "at most 256", steps.size());
        for (const Step& step : steps) validate_step(step);
    }

    bool operator==(const Corridor& other) const {
        const auto meaning = [](const Corridor& c) {
            return std::tie(c.centreline, c.width, c.steps, c.room, c.wall_friction, c.time_limit,
                            c.cut_off, c.distance_weight, c.start);
        };
        return meaning(*this) == meaning(other);
    }

    void serialize(auto& io) {
        io(name, centreline, width, steps, room, wall_friction, time_limit, cut_off,
           distance_weight, start);
    }

private:
    /// The allowance keeps a time that is a whole number of steps from rounding down.
    static std::size_t whole_steps(double time) {
        return static_cast<std::size_t>(time / control_step + 1e-9);
    }

    static bool in_range(Point point) {
        return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate;
    }

    static std::string text(Point from, Point to) {
        return fmt::format("({}, {}) to ({}, {})", from.x, from.y, to.x, to.y);
    }

    Rectangle segment(std::size_t first) const {
        return Rectangle::around(centreline[first], centreline[first + 1]);
    }

    void check(bool holds, const char* option, const char* rule, const auto& value) const {
        if (!holds) require(false, fmt::format("Corridor \"{}\"", name), option, rule, value);
    }

    void validate_start() const {
        check(std::abs(start.turn) <= 7, "start.turn", "between -7 and 7 rad", start.turn);
        check(std::abs(start.dx) <= max_coordinate, "start.dx", "within 1000 of 0", start.dx);
        check(std::abs(start.dy) <= max_coordinate, "start.dy", "within 1000 of 0", start.dy);
        check(start.dz >= 0 && start.dz <= 100, "start.dz", "between 0 and 100", start.dz);
    }

    void validate_centreline() const {
        check(centreline.size() != 1 && centreline.size() <= max_vertices, "the number of vertices",
              "0 (an open floor) or between 2 and 256", centreline.size());
        for (std::size_t end = 1; end < centreline.size(); ++end) {
            const Point from = centreline[end - 1];
            const Point to = centreline[end];
            if (in_range(from) && in_range(to) && (from.x == to.x) != (from.y == to.y)) continue;
            check(false, "each segment", "along x or along y, and within 1000 of the origin",
                  text(from, to));
        }
    }

    void validate_room() const {
        if (!room) return;
        const bool ordered = room->low.x < room->high.x && room->low.y < room->high.y;
        check(!is_open_floor(), "room", "absent from an open floor", text(room->low, room->high));
        check(ordered && in_range(room->low) && in_range(room->high), "room",
              "from its low corner to its high one, and within 1000 of the origin",
              text(room->low, room->high));
    }

    void validate_step(const Step& step) const {
        check(step.height > 0 && step.height <= 10, "a step's height", "above 0 and at most 10",
              step.height);
        constexpr double rounding = 1e-9;
        for (std::size_t first = 0; first + 1 < centreline.size(); ++first) {
            const Rectangle line = segment(first).grown(rounding, rounding);
            const bool aligned = (step.from.x == step.to.x) != (step.from.y == step.to.y);
            if (aligned && line.contains(step.from) && line.contains(step.to)) return;
        }
        check(false, "each step", "a stretch of one segment of the centreline",
              text(step.from, step.to));
    }
};

}  // namespace evocase::snake
