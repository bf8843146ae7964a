#pragma once

#include <evocase/sim/snake/corridor.hpp>
#include <evocase/sim/snake/floor_plan.hpp>
#include <evocase/sim/snake/plan.hpp>
#include <evocase/sim/snake/trajectory.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace evocase::snake {

/// An axis-aligned box that stands on the floor: a piece of wall, or a step.
struct Solid {
    Vector3 low{};
    Vector3 high{};
    bool is_step = false;

    bool operator==(const Solid&) const = default;
};

namespace detail {

inline Rectangle quarter_turned(const Rectangle& area) {
    return {{-area.high.y, area.low.x}, {-area.low.y, area.high.x}};
}

/// The stretches of the +x side of `area` that border on wall, as rectangles of no thickness.
inline std::vector<Rectangle> exposed_side(const Rectangle& area,
                                           const std::vector<Rectangle>& free_space) {
    const double x = area.high.x;
    std::vector<std::pair<double, double>> openings{{area.high.y, area.high.y}};
    for (const Rectangle& other : free_space) {
        if (other.low.x <= x && x < other.high.x) openings.emplace_back(other.low.y, other.high.y);
    }
    std::sort(openings.begin(), openings.end());
    std::vector<Rectangle> stretches;
    double y = area.low.y;
    for (const auto& [low, high] : openings) {
        if (y < low && low <= area.high.y) stretches.push_back({{x, y}, {x, low}});
        y = std::max(y, high);
    }
    return stretches;
}

/// Grows a stretch of wall in +x, and then both ways in y, until it meets free space or `frame`.
inline Rectangle wall_behind(const Rectangle& stretch, const std::vector<Rectangle>& free_space,
                             const Rectangle& frame) {
    Rectangle deep{stretch.low, {frame.high.x, stretch.high.y}};
    for (const Rectangle& area : free_space) {
        if (area.overlaps(deep)) deep.high.x = area.low.x;
    }
    Rectangle wide{{deep.low.x, frame.low.y}, {deep.high.x, frame.high.y}};
    for (const Rectangle& area : free_space) {
        if (!area.overlaps(wide)) continue;
        if (area.low.y >= deep.high.y) {
            wide.high.y = area.low.y;
        } else {
            wide.low.y = area.high.y;
        }
    }
    return wide;
}

/// Each side of the free space is dealt with as the +x side, a quarter turn at a time.
inline std::vector<Rectangle> walls_around(std::vector<Rectangle> free_space, Rectangle frame) {
    std::vector<Rectangle> walls;
    for (int side = 0; side < 4; ++side) {
        for (const Rectangle& area : free_space) {
            for (const Rectangle& stretch : exposed_side(area, free_space)) {
                const Rectangle wall = wall_behind(stretch, free_space, frame);
                if (std::find(walls.begin(), walls.end(), wall) == walls.end()) {
                    walls.push_back(wall);
                }
            }
        }
        for (Rectangle& area : free_space) area = quarter_turned(area);
        for (Rectangle& wall : walls) wall = quarter_turned(wall);
        frame = quarter_turned(frame);
    }
    return walls;
}

}  // namespace detail

/// The walls and steps of a corridor as boxes, for drawing, for other engines and for checking
/// this one. Each wall is as large as it can be, so walls overlap but no flat face has a seam. The
/// outermost ones are `thickness` thick. Pass `corridor.fitted_to(robot)` for a long robot.
inline std::vector<Solid> solids_of(const Corridor& corridor, double wall_height = 3,
                                    double thickness = 0.5) {
    corridor.validate();
    if (corridor.is_open_floor()) return {};
    const FloorPlan plan{corridor};
    const std::vector<double> xs = plan.lines(&Point::x);
    const std::vector<double> ys = plan.lines(&Point::y);
    const Rectangle extent{{xs.front(), ys.front()}, {xs.back(), ys.back()}};
    std::vector<Rectangle> free_space;
    for (const FloorPlan::Patch& floor : plan.floors()) free_space.push_back(floor.area);

    std::vector<Solid> solids;
    for (const auto& [low, high] :
         detail::walls_around(free_space, extent.grown(thickness, thickness))) {
        solids.push_back({{low.x, low.y, 0}, {high.x, high.y, wall_height}, false});
    }
    for (const auto& [area, height] : plan.steps()) {
        solids.push_back({{area.low.x, area.low.y, 0}, {area.high.x, area.high.y, height}, true});
    }
    return solids;
}

}  // namespace evocase::snake
