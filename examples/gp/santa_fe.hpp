#pragma once

// The artificial ant on the Santa Fe trail (Koza 1992, after Jefferson et al.).

#include <evocase/core/outcome.hpp>
#include <evocase/core/problem.hpp>
#include <evocase/genome/gp.hpp>

#include <array>
#include <cstddef>
#include <string_view>

namespace santa_fe {

namespace gp = evocase::gp;

inline constexpr std::size_t side = 32;
inline constexpr int pellets = 89;
inline constexpr int most_steps = 600;

/// The grid wraps round. The ant starts in the top left corner, facing right.
inline constexpr std::string_view trail =
    ".###............................"
    "...#............................"
    "...#.....................###...."
    "...#....................#....#.."
    "...#....................#....#.."
    "...####.#####........##........."
    "............#................#.."
    "............#.......#..........."
    "............#.......#........#.."
    "............#.......#..........."
    "....................#..........."
    "............#................#.."
    "............#..................."
    "............#.......#.....###..."
    "............#.......#..#........"
    ".................#.............."
    "................................"
    "............#...........#......."
    "............#...#..........#...."
    "............#...#..............."
    "............#...#..............."
    "............#...#.........#....."
    "............#..........#........"
    "............#..................."
    "...##..#####....#..............."
    ".#..............#..............."
    ".#..............#..............."
    ".#......#######................."
    ".#.....#........................"
    ".......#........................"
    "..####.........................."
    "................................";

struct Ant {
    std::array<char, side * side> grid;
    std::size_t x = 0;
    std::size_t y = 0;
    /// Right, down, left, up.
    std::size_t heading = 0;
    int steps = 0;
    int eaten = 0;

    Ant() { trail.copy(grid.data(), grid.size()); }

    std::size_t x_ahead() const { return (x + cosines[heading]) % side; }
    std::size_t y_ahead() const { return (y + cosines[(heading + 3) % 4]) % side; }
    bool sees_food() const { return grid[y_ahead() * side + x_ahead()] == '#'; }

    void turn(std::size_t quarters) {
        heading = (heading + quarters) % 4;
        ++steps;
    }

    void move() {
        eaten += sees_food() && steps < most_steps ? 1 : 0;
        x = x_ahead();
        y = y_ahead();
        grid[y * side + x] = '.';
        ++steps;
    }

    static constexpr std::array<std::size_t, 4> cosines{1, 0, side - 1, 0};
};

// [language]
inline const auto language = gp::language<Ant, void>(
    gp::if_op<void>("IfFoodAhead", [](const Ant& ant) { return ant.sees_food(); }),
    gp::sequence_op<void>("Prog2", 2), gp::sequence_op<void>("Prog3", 3),
    gp::op("Move", [](Ant& ant) { ant.move(); }), gp::op("Left", [](Ant& ant) { ant.turn(3); }),
    gp::op("Right", [](Ant& ant) { ant.turn(1); }));
// [/language]

// [problem]
struct Forage {
    gp::Program<Ant, void> prepare_candidate(const gp::Tree& tree) const {
        return language.compile(tree);
    }

    evocase::Outcome operator()(const gp::Program<Ant, void>& program, evocase::NoTest) const {
        Ant ant;
        program.run_while(ant, [](const Ant& now) { return now.steps < most_steps; });
        return {.score = static_cast<double>(ant.eaten), .passed = ant.eaten == pellets};
    }
};
// [/problem]

}  // namespace santa_fe
