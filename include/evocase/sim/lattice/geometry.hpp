#pragma once

#include <array>
#include <cmath>
#include <compare>
#include <cstddef>
#include <cstdint>

namespace evocase::lattice {

/// A grid position, or a step between two. x grows eastward and y northward.
struct Cell {
    int x = 0;
    int y = 0;

    friend constexpr Cell operator+(Cell a, Cell b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Cell operator-(Cell a, Cell b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Cell operator*(int times, Cell a) { return {times * a.x, times * a.y}; }

    auto operator<=>(const Cell&) const = default;
    void serialize(auto& io) { io(x, y); }
};

/// A world direction: eighths of a turn anticlockwise from east.
using Direction = unsigned;

inline constexpr Direction directions = 8;

constexpr Direction turned(Direction direction, unsigned eighths) {
    return (direction + eighths) % directions;
}

inline constexpr std::array<Cell, directions> steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

/// A real, read as a fraction of a turn and rounded to the nearest of `count` sectors, halves up.
template <unsigned count>
struct Sector {
    using DecodedFrom = double;

    unsigned index = 0;

    Sector() = default;
    Sector(double turns)
        : index{static_cast<unsigned>(static_cast<int>(fraction(turns) * count + 0.5)) % count} {}

    unsigned eighths() const { return index * (directions / count); }

private:
    // turns - floor(turns), without the library call that floor is on baseline x86-64.
    static double fraction(double turns) {
        if (turns >= 0 && turns <= 1) return turns;
        if (!(std::abs(turns) < 0x1p52)) return 0;
        const double rest = turns - static_cast<double>(static_cast<std::int64_t>(turns));
        return rest < 0 ? rest + 1 : rest;
    }
};

/// The direction of a move or a rotation, or the number of a register.
using Quarter = Sector<4>;
/// The direction of a sensor or a message.
using Eighth = Sector<8>;

}  // namespace evocase::lattice
