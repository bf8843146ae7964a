#pragma once

#include <evocase/sim/lattice/geometry.hpp>
#include <evocase/sim/lattice/map.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace evocase::lattice {

/// Steps to the nearest wall in each direction: 1 for a wall that touches.
using Sightlines = std::array<std::uint8_t, directions>;
/// Stands for that many steps or more. Bytes keep more terrains in the processor's cache.
inline constexpr std::uint8_t far_away = 255;

/// A map made ready to play on. Preparing it takes about as long as a few competitions.
class Terrain {
public:
    Terrain() = default;

    explicit Terrain(Map map) : map_{std::move(map)} {
        map_.validate();
        start_ = map_.start_cells();
        measure_sightlines();
    }

    const Map& map() const { return map_; }
    const std::vector<Cell>& start() const { return start_; }

    const Sightlines* sightlines(Cell cell) const { return sightlines_.data() + position(cell); }

    /// The distance between the sightlines of two cells that are `step` apart.
    std::ptrdiff_t stride(Cell step) const { return step.y * width() + step.x; }

    std::size_t steps_to_wall(const Sightlines* lines, Direction direction) const {
        std::size_t count = 0;
        for (; (*lines)[direction] == far_away; lines += stride(steps[direction])) ++count;
        return count + (*lines)[direction];
    }

    Cell cell_of(const Sightlines* lines) const {
        const auto position = static_cast<int>(lines - sightlines_.data());
        return {position % width() - 1, position / width() - 1};
    }

private:
    // A margin of one cell stands for the walls outside the map.
    int width() const { return map_.columns + 2; }
    std::ptrdiff_t position(Cell cell) const { return stride(cell + Cell{1, 1}); }

    // Each distance is one more than that of the next cell along, and a wall's is 0. One sweep from
    // the south-west finds four directions, and one from the north-east finds the others.
    void measure_sightlines() {
        sightlines_.resize(static_cast<std::size_t>(position({-1, map_.rows + 1})));
        for (int y = 0; y < map_.rows; ++y) {
            measure_row<4>(y);
            measure_row<0>(map_.rows - 1 - y);
        }
    }

    template <Direction first>
    void measure_row(int y) {
        constexpr int advance = -steps[first].x;
        const Cell start{advance > 0 ? 0 : map_.columns - 1, y};
        const std::uint8_t* wall = &map_.walls[map_.index(start)];
        Sightlines* lines = sightlines_.data() + position(start);
        const std::ptrdiff_t vertical = stride(steps[first + 2]);
        for (std::ptrdiff_t x = 0; x != advance * map_.columns; x += advance) {
            if (wall[x] != 0) continue;
            const auto extend = [&](Direction direction, std::ptrdiff_t step) {
                lines[x][direction] = static_cast<std::uint8_t>(
                    std::min<int>(lines[x + step][direction] + 1, far_away));
            };
            extend(first, -advance);
            extend(first + 1, vertical - advance);
            extend(first + 2, vertical);
            extend(first + 3, vertical + advance);
        }
    }

    Map map_;
    std::vector<Cell> start_;
    std::vector<Sightlines> sightlines_;
};

}  // namespace evocase::lattice
