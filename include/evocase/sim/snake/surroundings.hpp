#pragma once

#include <evocase/sim/snake/floor_plan.hpp>
#include <evocase/sim/snake/plan.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace evocase::snake::detail {

/// A flat face of a wall or step, at right angles to one of the world's axes.
struct Face {
    /// 1 or -1 for the way along its axis that the face looks, or 0 if there is no face.
    float facing = 0;
    float position = 0;
    float friction = 0;
    /// Two faces may meet in a convex edge, and end there. Any other face is an endless plane.
    bool ends_at_edge = false;

    bool operator==(const Face&) const = default;
};

/// All that a link can touch from where it is: a floor, at most one face for each axis, and at
/// most one convex edge. The collision code sees nothing else, however long the corridor.
struct Surroundings {
    float floor = 0;
    std::array<Face, 3> faces{};
    bool is_inside_wall = false;

    bool operator==(const Surroundings&) const = default;
};

/// The heights in a window on a floor plan, as a grid in which no two neighbouring columns or rows
/// are alike.
class Relief {
public:
    Relief(const FloorPlan& plan, const Rectangle& window) {
        const FloorPlan part = plan.within(window);
        lines_[0] = between(part.lines(&Point::x), window.low.x, window.high.x);
        lines_[1] = between(part.lines(&Point::y), window.low.y, window.high.y);
        for (std::size_t column = 0; column < count(0); ++column) {
            heights_.emplace_back();
            for (std::size_t row = 0; row < count(1); ++row) {
                heights_.back().push_back(part.height_at({middle(0, column), middle(1, row)}));
            }
        }
        merge_columns_and_transpose(lines_[0]);
        merge_columns_and_transpose(lines_[1]);
    }

    /// Empty if the window holds more than Surroundings can describe.
    std::optional<Surroundings> surroundings(double wall_friction, double step_friction) const {
        if (count(0) > 2 || count(1) > 2) return std::nullopt;
        const std::vector<double> levels = floor_levels();
        if (levels.empty() || levels.size() > 2) return std::nullopt;
        Surroundings found{.floor = static_cast<float>(levels.front())};
        if (levels.size() == 2) {
            if (!add_step(found, levels.back(), step_friction)) return std::nullopt;
        } else if (wall_count() == 1 && count(0) + count(1) == 4) {
            add_wall_corner(found, wall_friction);
            return found;
        }
        add_wall_planes(found, wall_friction);
        return is_described_by(found) ? std::optional{found} : std::nullopt;
    }

private:
    static std::vector<double> between(std::vector<double> lines, double low, double high) {
        std::erase_if(lines, [&](double line) { return line <= low || line >= high; });
        lines.insert(lines.begin(), low);
        lines.push_back(high);
        return lines;
    }

    void merge_columns_and_transpose(std::vector<double>& lines) {
        for (std::size_t column = heights_.size(); column-- > 1;) {
            if (heights_[column] != heights_[column - 1]) continue;
            heights_.erase(heights_.begin() + static_cast<std::ptrdiff_t>(column));
            lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(column));
        }
        std::vector<std::vector<double>> transposed(heights_.front().size());
        for (const std::vector<double>& column : heights_) {
            for (std::size_t row = 0; row < column.size(); ++row) {
                transposed[row].push_back(column[row]);
            }
        }
        heights_ = transposed;
    }

    std::size_t count(std::size_t axis) const { return lines_[axis].size() - 1; }

    double middle(std::size_t axis, std::size_t index) const {
        return (lines_[axis][index] + lines_[axis][index + 1]) / 2;
    }

    /// How many squares of one column (axis 0) or row (axis 1) have this height.
    std::size_t count_at(std::size_t axis, std::size_t index, double height) const {
        std::size_t total = 0;
        for (std::size_t other = 0; other < count(1 - axis); ++other) {
            if ((axis == 0 ? heights_[index][other] : heights_[other][index]) == height) ++total;
        }
        return total;
    }

    std::size_t wall_count() const {
        std::size_t total = 0;
        for (std::size_t column = 0; column < count(0); ++column) {
            total += count_at(0, column, FloorPlan::wall);
        }
        return total;
    }

    /// The distinct heights other than wall, in rising order.
    std::vector<double> floor_levels() const {
        std::vector<double> levels;
        for (const std::vector<double>& column : heights_) {
            levels.insert(levels.end(), column.begin(), column.end());
        }
        std::erase(levels, FloorPlan::wall);
        std::sort(levels.begin(), levels.end());
        levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
        return levels;
    }

    /// The face on the one line across `axis`, of a solid that lies on `side` of it.
    Face face(std::size_t axis, std::size_t side, double friction, bool ends_at_edge) const {
        return {side == 0 ? 1.0F : -1.0F, static_cast<float>(lines_[axis][1]),
                static_cast<float>(friction), ends_at_edge};
    }

    void add_wall_planes(Surroundings& found, double friction) const {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            for (std::size_t side = 0; side < count(axis); ++side) {
                if (count_at(axis, side, FloorPlan::wall) < count(1 - axis)) continue;
                found.faces[axis] = face(axis, side, friction, false);
            }
        }
    }

    void add_wall_corner(Surroundings& found, double friction) const {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const std::size_t side = count_at(axis, 0, FloorPlan::wall) == 1 ? 0 : 1;
            found.faces[axis] = face(axis, side, friction, true);
        }
    }

    /// A step's edge must run right across the window, or into a wall.
    bool add_step(Surroundings& found, double top, double friction) const {
        const std::size_t squares = count(0) * count(1);
        if (squares - wall_count() != 2) return false;
        for (std::size_t axis = 0; axis < 2; ++axis) {
            if (count(axis) == 1 || count_at(axis, 0, FloorPlan::wall) == count(1 - axis) ||
                count_at(axis, 1, FloorPlan::wall) == count(1 - axis)) {
                continue;
            }
            found.faces[axis] = face(axis, count_at(axis, 0, top) == 1 ? 0 : 1, friction, true);
        }
        found.faces[2] = {1, static_cast<float>(top), static_cast<float>(friction), true};
        return !(found.faces[0].ends_at_edge && found.faces[1].ends_at_edge);
    }

    /// Every line in the window must have become a face. Walls that touch diagonally have not.
    bool is_described_by(const Surroundings& found) const {
        return (count(0) == 2) == (found.faces[0].facing != 0) &&
               (count(1) == 2) == (found.faces[1].facing != 0);
    }

    /// For x and for y: the window's two borders and the lines between them.
    std::array<std::vector<double>, 2> lines_;
    /// Indexed by column, then row.
    std::vector<std::vector<double>> heights_;
};

}  // namespace evocase::snake::detail
