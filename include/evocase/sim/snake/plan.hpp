#pragma once

#include <evocase/core/arithmetic.hpp>

#include <algorithm>
#include <cmath>

namespace evocase::snake {

/// A position or a displacement in plan view.
struct Point {
    double x = 0;
    double y = 0;

    bool operator==(const Point&) const = default;
    void serialize(auto& io) { io(x, y); }
};

inline double distance(Point a, Point b) {
    return std::sqrt(rounded((a.x - b.x) * (a.x - b.x)) + rounded((a.y - b.y) * (a.y - b.y)));
}

namespace detail {

/// Rounds a length, so that 1.3 + 2 + 1.4 is 4.7.
inline double to_micrometres(double length) {
    return std::round(length * 1e6) / 1e6;
}

}  // namespace detail

/// An axis-aligned area in plan view.
struct Rectangle {
    Point low;
    Point high;

    /// The smallest rectangle that holds both points.
    static Rectangle around(Point a, Point b) {
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }

    Rectangle grown(double along_x, double along_y) const {
        return {{low.x - along_x, low.y - along_y}, {high.x + along_x, high.y + along_y}};
    }

    bool contains(Point point) const {
        return point.x >= low.x && point.x <= high.x && point.y >= low.y && point.y <= high.y;
    }

    /// Whether the two share more than a border.
    bool overlaps(const Rectangle& other) const {
        return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
               other.low.y < high.y;
    }

    Point nearest_to(Point point) const {
        return {std::clamp(point.x, low.x, high.x), std::clamp(point.y, low.y, high.y)};
    }

    bool operator==(const Rectangle&) const = default;
    void serialize(auto& io) { io(low, high); }
};

}  // namespace evocase::snake
