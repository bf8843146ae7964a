#pragma once

#include <evocase/core/arithmetic.hpp>
#include <evocase/sim/snake/floor_plan.hpp>
#include <evocase/sim/snake/plan.hpp>

#include <cstddef>
#include <vector>

namespace evocase::snake {

/// One flat face of a corridor's walls, in plan view.
struct WallFace {
    Rectangle line;
    /// A unit vector along x or y that points into free space.
    Point normal;
    /// A thin wall behind the face. It is longer than the face where it must close a corner.
    Rectangle slab;
};

namespace detail {

/// Adds the faces that stand on one line of a plan's grid and look one way.
inline void add_wall_faces(const FloorPlan& plan, double Point::*across, double position,
                           double side, double thickness, std::vector<WallFace>& faces) {
    // Less than the micrometre that a plan is rounded to.
    constexpr double hair = 1e-7;
    double Point::*const along = across == &Point::x ? &Point::y : &Point::x;
    const auto at = [&](double offset, double distance) {
        Point point;
        point.*across = position + rounded(side * offset);
        point.*along = distance;
        return point;
    };
    const auto is_wall = [&](Point point) { return plan.height_at(point) == FloorPlan::wall; };
    const auto has_face = [&](double distance) {
        return is_wall(at(-hair, distance)) && !is_wall(at(hair, distance));
    };
    const std::vector<double> stops = plan.lines(along);
    for (std::size_t index = 0; index < stops.size(); ++index) {
        const double low = stops[index];
        if (!has_face(low + hair)) continue;
        while (has_face(stops[index] + hair)) ++index;
        const double high = stops[index];
        const double slab_low = is_wall(at(hair, low - hair)) ? low - thickness : low;
        const double slab_high = is_wall(at(hair, high + hair)) ? high + thickness : high;
        WallFace face{{at(0, low), at(0, high)},
                      {},
                      Rectangle::around(at(-thickness, slab_low), at(0, slab_high))};
        face.normal.*across = side;
        faces.push_back(face);
    }
}

}  // namespace detail

/// The outline of a plan's free space, for drawing. solids_of() gives walls that fill all else.
inline std::vector<WallFace> wall_faces(const FloorPlan& plan, double thickness = 0.05) {
    std::vector<WallFace> faces;
    for (double Point::*const across : {&Point::x, &Point::y}) {
        for (const double position : plan.lines(across)) {
            for (const double side : {1, -1}) {
                detail::add_wall_faces(plan, across, position, side, thickness, faces);
            }
        }
    }
    return faces;
}

}  // namespace evocase::snake
