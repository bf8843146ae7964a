#pragma once

#include <evocase/core/error.hpp>
#include <evocase/sim/lattice/geometry.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace evocase::lattice {

/// The ten parameters of a passage world, a to j in Table 1 of Dolin, Bennett and Rieffel.
struct Parameters {
    /// a: columns, counting both side borders.
    int width = 16;
    /// b: rows between floor and ceiling.
    int height = 13;
    /// c: the first column of the gap.
    int gap_left = 9;
    /// d: the lowest row of the barrier.
    int barrier_bottom = 6;
    /// e: columns in the gap.
    int gap_width = 3;
    /// f: rows in the barrier; 0 for no barrier.
    int barrier_height = 2;
    /// g: the length of each crook, a ledge into the gap.
    int crook = 0;
    /// h: the length of each kink, which hangs from the tip of a crook and counts that cell.
    int kink = 0;
    /// i: 0 puts the upper crook on the left, and 1 on the right.
    int mirrored = 0;
    /// j: the robot's left column.
    int start = 2;

    struct Field {
        int Parameters::*member;
        std::string_view letter;
        std::string_view name;
    };

    static constexpr std::array<Field, 10> fields{
        {{&Parameters::width, "a", "width"},
         {&Parameters::height, "b", "height"},
         {&Parameters::gap_left, "c", "gap_left"},
         {&Parameters::barrier_bottom, "d", "barrier_bottom"},
         {&Parameters::gap_width, "e", "gap_width"},
         {&Parameters::barrier_height, "f", "barrier_height"},
         {&Parameters::crook, "g", "crook"},
         {&Parameters::kink, "h", "kink"},
         {&Parameters::mirrored, "i", "mirrored"},
         {&Parameters::start, "j", "start"}}};

    struct Range {
        int low;
        int high;

        int count() const { return high - low + 1; }
    };

    /// The values that parameter `index` may take, given those before it.
    Range range(std::size_t index) const {
        switch (index) {
            case 0:
                return {5, 60};
            case 1:
                return {10, 30};
            case 2:
                return {1, width - 3};
            case 3:
                return {5, height - 3};
            case 4:
                return {2, width - 1 - gap_left};
            case 5:
                return {0, height - 1 - barrier_bottom};
            case 6:
                return {0, gap_width - 1};
            case 7:
                return {0, std::max(0, barrier_height - 2)};
            case 8:
                return {0, 1};
            default:
                return {1, width - 4};
        }
    }

    /// Without the crooks and kinks that would seal the gap.
    Parameters adjusted() const {
        Parameters open = *this;
        if (barrier_height < 3 || crook == 0) {
            open.crook = 0;
            open.kink = 0;
        } else if (std::abs(gap_width + 1 - 2 * crook) <= 1) {
            open.kink = std::min(kink, barrier_height / 2 - 1);
        }
        return open;
    }

    /// The walls of row `y`, from the floor at 0 to the ceiling at height + 1, with bit x for
    /// column x.
    std::uint64_t walls_in_row(int y) const {
        if (y == 0 || y == height + 1) return span(0, width);
        const int top = barrier_bottom + barrier_height - 1;
        if (y < barrier_bottom || y > top) return span(0, 1) | span(width - 1, 1);
        std::uint64_t walls = span(0, width) & ~span(gap_left, gap_width);
        if (y == top) walls |= in_gap(0, crook);
        if (y == barrier_bottom) walls |= in_gap(gap_width - crook, crook);
        if (y > top - kink) walls |= in_gap(crook - 1, 1);
        if (y < barrier_bottom + kink) walls |= in_gap(gap_width - crook, 1);
        return walls;
    }

    void validate() const {
        for (std::size_t index = 0; index < fields.size(); ++index) {
            const int value = this->*fields[index].member;
            const auto [low, high] = range(index);
            if (value >= low && value <= high) continue;
            require(false, "World", fields[index].name, fmt::format("in {}..{}", low, high), value);
        }
    }

    bool operator==(const Parameters&) const = default;

private:
    static std::uint64_t span(int first, int count) {
        return ((std::uint64_t{1} << count) - 1) << first;
    }

    std::uint64_t in_gap(int first, int count) const {
        return span(gap_left + (mirrored != 0 ? gap_width - first - count : first), count);
    }
};

}  // namespace evocase::lattice
