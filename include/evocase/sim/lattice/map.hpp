#pragma once

#include <evocase/core/error.hpp>
#include <evocase/sim/lattice/geometry.hpp>
#include <evocase/sim/lattice/parameters.hpp>
#include <evocase/sim/lattice/world.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace evocase::lattice {

/// A module at the start of a competition.
struct Placement {
    Cell cell;
    /// A broken module runs no program, but can be pushed and gripped, and must reach the goal.
    bool is_broken = false;

    bool operator==(const Placement&) const = default;
    void serialize(auto& io) { io(cell, is_broken); }
};

/// Any layout of walls with any robot in it. Everything outside the grid counts as wall.
struct Map {
    static constexpr int longest_side = 1000;
    static constexpr std::size_t most_modules = 250;
    static constexpr int most_turns = 1'000'000;

    int columns = 0;
    int rows = 0;
    /// Non-zero for a wall, row by row from y = 0.
    std::vector<std::uint8_t> walls;
    /// In the order in which they run.
    std::vector<Placement> modules;
    /// The robot wins when a turn ends with every module in this row or above.
    int goal_row = 0;
    int turns = 0;

    Map() = default;

    /// An empty room with its border, and the paper's goal and time limit.
    Map(int width, int height) : columns{width}, rows{height} {
        validate_size();
        goal_row = std::max(1, rows - 3);
        turns = 2 * (rows - 2);
        walls.assign(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows), 1);
        for (int y = 1; y < rows - 1; ++y) std::fill_n(&walls[index({1, y})], columns - 2, 0);
    }

    /// A world is a map, wherever one is asked for.
    Map(const World& world) : Map{world.parameters()} {}

    bool contains(Cell cell) const {
        return cell.x >= 0 && cell.x < columns && cell.y >= 0 && cell.y < rows;
    }
    std::size_t index(Cell cell) const {
        const int position = cell.y * columns + cell.x;
        return static_cast<std::size_t>(position);
    }
    bool is_wall(Cell cell) const { return !contains(cell) || walls[index(cell)] != 0; }

    void set_wall(Cell cell, bool is_wall = true) {
        require(contains(cell), "Map", "a wall", "inside the grid", text(cell));
        walls[index(cell)] = is_wall ? 1 : 0;
    }

    std::vector<Cell> start_cells() const {
        std::vector<Cell> cells;
        cells.reserve(modules.size());
        for (const Placement& module : modules) cells.push_back(module.cell);
        return cells;
    }

    void validate() const {
        validate_size();
        require(walls.size() == index({0, rows}), "Map", "the size of walls", "columns x rows",
                walls.size());
        require(!modules.empty() && modules.size() <= most_modules, "Map", "the number of modules",
                "in 1..250", modules.size());
        require(goal_row >= 0 && goal_row < rows, "Map", "goal_row", "a row of the map", goal_row);
        require(turns >= 1 && turns <= most_turns, "Map", "turns", "in 1..1000000", turns);
        for (auto module = modules.begin(); module != modules.end(); ++module) {
            const auto shares_cell = [&](const Placement& other) {
                return other.cell == module->cell;
            };
            if (is_wall(module->cell) || std::any_of(modules.begin(), module, shares_cell)) {
                require(false, "Map", "each module", "on a free cell of its own",
                        "at " + text(module->cell));
            }
        }
    }

    bool operator==(const Map&) const = default;
    void serialize(auto& io) { io(columns, rows, walls, modules, goal_row, turns); }

private:
    explicit Map(const Parameters& parameters) : Map{parameters.width, parameters.height + 2} {
        for (int row = 0; row < parameters.barrier_height; ++row) {
            const int y = parameters.barrier_bottom + row;
            const std::uint64_t bits = parameters.walls_in_row(y);
            std::uint8_t* cells = &walls[index({0, y})];
            for (int x = 0; x < parameters.width; ++x)
                cells[x] = static_cast<std::uint8_t>(bits >> x & 1);
        }
        const int left = parameters.start;
        modules = {{{left, 1}}, {{left + 1, 1}}, {{left, 2}}, {{left + 1, 2}}};
    }

    static std::string text(Cell cell) { return fmt::format("({}, {})", cell.x, cell.y); }

    void validate_size() const {
        require(columns >= 3 && columns <= longest_side, "Map", "columns", "in 3..1000", columns);
        require(rows >= 3 && rows <= longest_side, "Map", "rows", "in 3..1000", rows);
    }
};

}  // namespace evocase::lattice
