#pragma once

// The lattice competition as a careful researcher would write it first: a recursive walk of the
// program on a grid of characters. It shares no code with the library, so that the tests can use it
// as an oracle and the benchmarks as a peer. It trusts its input.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <istream>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace plain_walk {

enum class Kind {
    constant,
    turn,
    move_single,
    move_line,
    rotate,
    wall,
    self,
    read_message,
    get_register,
    negation,
    choice,
    conjunction,
    disjunction,
    send_message,
    set_register,
    less,
    divide,
    modulus,
    add,
    subtract,
    multiply
};

struct Expression {
    Kind kind = Kind::constant;
    double value = 0;
    std::vector<Expression> arguments;
};

inline Expression read_expression(std::istream& words) {
    struct Function {
        std::string_view name;
        Kind kind;
        int arity;
    };
    static constexpr std::array<Function, 20> functions{
        {{"If", Kind::choice, 3},
         {"LessThan", Kind::less, 2},
         {"MoveLine", Kind::move_line, 1},
         {"MoveSingle", Kind::move_single, 1},
         {"GetTurn", Kind::turn, 0},
         {"Rotate", Kind::rotate, 1},
         {"ReadSensorWall", Kind::wall, 1},
         {"ReadSensorSelf", Kind::self, 1},
         {"SendMessage", Kind::send_message, 2},
         {"ReadMessage", Kind::read_message, 1},
         {"GetRegisterEntry", Kind::get_register, 1},
         {"SetRegisterEntry", Kind::set_register, 2},
         {"And", Kind::conjunction, 2},
         {"ProtectedDiv", Kind::divide, 2},
         {"Modulus", Kind::modulus, 2},
         {"Or", Kind::disjunction, 2},
         {"Not", Kind::negation, 1},
         {"Add", Kind::add, 2},
         {"Sub", Kind::subtract, 2},
         {"Mul", Kind::multiply, 2}}};
    std::string word;
    words >> word;
    for (const Function& function : functions) {
        if (function.name != word) continue;
        Expression call{function.kind, 0, {}};
        for (int count = 0; count < function.arity; ++count)
            call.arguments.push_back(read_expression(words));
        return call;
    }
    return {Kind::constant, std::strtod(word.c_str(), nullptr), {}};
}

inline Expression parse(std::string text) {
    std::replace(text.begin(), text.end(), '(', ' ');
    std::replace(text.begin(), text.end(), ')', ' ');
    std::istringstream words{text};
    return read_expression(words);
}

struct Point {
    int x = 0;
    int y = 0;

    Point plus(Point step, int times = 1) const { return {x + times * step.x, y + times * step.y}; }
};

constexpr signed char wall = -2;
constexpr signed char empty = -1;

/// A cell holds `wall`, `empty` or the number of a module. The border is all wall.
struct Grid {
    int width = 0;
    int height = 0;
    std::vector<signed char> cells;
    std::vector<Point> starts;
    /// Bit m is set if module m is broken.
    unsigned long long broken = 0;

    signed char& at(Point point) { return cells.data()[point.y * width + point.x]; }
};

inline Grid decode(const std::array<int, 10>& genes) {
    const int* gene = genes.data();
    const auto scale = [&](int low, int high) {
        return low + *gene++ * std::max(0, high - low + 1) / 501;
    };
    const int a = scale(5, 60);
    const int b = scale(10, 30);
    const int c = scale(1, a - 3);
    const int d = scale(5, b - 3);
    const int e = scale(2, a - 1 - c);
    const int f = scale(0, b - 1 - d);
    int g = scale(0, e - 1);
    int h = scale(0, f - 2);
    const int i = scale(0, 1);
    const int j = scale(1, a - 4);
    if (f < 3 || g == 0) g = h = 0;
    if (g > 0 && std::abs(e + 1 - 2 * g) <= 1) h = std::min(h, f / 2 - 1);

    Grid grid{a,
              b + 2,
              std::vector<signed char>(static_cast<std::size_t>(a * (b + 2)), wall),
              {{j, 1}, {j + 1, 1}, {j, 2}, {j + 1, 2}}};
    for (int y = 1; y <= b; ++y) {
        const bool is_barrier = y >= d && y < d + f;
        std::fill_n(&grid.at({is_barrier ? c : 1, y}), is_barrier ? e : a - 2, empty);
    }
    const auto column = [&](int u) { return i == 0 ? c + u : c + e - 1 - u; };
    for (int u = 0; u < g; ++u)
        grid.at({column(u), d + f - 1}) = grid.at({column(e - 1 - u), d}) = wall;
    for (int k = 0; k < h; ++k)
        grid.at({column(g - 1), d + f - 1 - k}) = grid.at({column(e - g), d + k}) = wall;
    return grid;
}

/// One competition between `count` modules and a grid.
template <std::size_t count = 4>
class Game {
public:
    struct Module {
        Point place;
        unsigned facing = 0;
        std::array<double, 4> registers{};
        std::array<double, 8> inbox{};
    };

    std::array<Module, count> modules;
    int turn = 0;
    bool won = false;

    Game(Grid grid, bool keep_connected) : grid_{std::move(grid)}, keep_connected_{keep_connected} {
        for (std::size_t number = 0; number < count; ++number) {
            modules[number].place = grid_.starts[number];
            grid_.at(grid_.starts[number]) = static_cast<signed char>(number);
        }
    }

    void play(const Expression& program) {
        const int rows = grid_.height - 2;
        for (; turn < 2 * rows && !won; ++turn) {
            for (std::size_t number = 0; number < count; ++number) {
                me_ = &modules[number];
                if ((grid_.broken >> number & 1) == 0) evaluate(program);
            }
            won = std::all_of(modules.begin(), modules.end(),
                              [&](const Module& module) { return module.place.y >= rows - 1; });
        }
    }

private:
    static constexpr std::array<Point, 8> compass{
        {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

    static unsigned sector(double value, unsigned sectors) {
        return static_cast<unsigned>((value - std::floor(value)) * sectors + 0.5) % sectors;
    }
    static double tidy(double value) { return std::isfinite(value) ? value : 0; }

    unsigned quarter(double value) const { return (me_->facing + 2 * sector(value, 4)) % 8; }
    unsigned eighth(double value) const { return (me_->facing + sector(value, 8)) % 8; }
    bool is_module(Point point) { return grid_.at(point) >= 0; }
    Module& module_at(Point point) { return modules.data()[grid_.at(point)]; }

    double evaluate(const Expression& expression) {
        if (expression.kind == Kind::constant) return expression.value;
        if (expression.kind == Kind::turn) return turn;
        const Expression* arguments = expression.arguments.data();
        const double x = evaluate(arguments[0]);
        switch (expression.kind) {
            case Kind::choice:
                return evaluate(arguments[x != 0 ? 1 : 2]);
            case Kind::conjunction:
                return x != 0 ? evaluate(arguments[1]) : 0;
            case Kind::disjunction:
                return x != 0 ? 1 : evaluate(arguments[1]);
            case Kind::negation:
                return x == 0;
            case Kind::move_single:
                return move(quarter(x), false);
            case Kind::move_line:
                return move(quarter(x), true);
            case Kind::wall:
                return sense_wall(compass[eighth(x)]);
            case Kind::self:
                return sense_module(compass[eighth(x)]);
            case Kind::get_register:
                return me_->registers[sector(x, 4)];
            case Kind::read_message:
                return receive(eighth(x));
            case Kind::rotate:
                me_->facing = quarter(x);
                return x;
            default:
                return apply(expression.kind, x, evaluate(arguments[1]));
        }
    }

    double apply(Kind kind, double x, double y) {
        switch (kind) {
            case Kind::less:
                return x < y;
            case Kind::set_register:
                return me_->registers[sector(x, 4)] = y;
            case Kind::send_message:
                return send(x, eighth(y));
            case Kind::divide:
                return y == 0 ? 1 : tidy(x / y);
            case Kind::modulus:
                return y == 0 ? 1 : std::fmod(x, y);
            case Kind::add:
                return tidy(x + y);
            case Kind::subtract:
                return tidy(x - y);
            default:
                return tidy(x * y);
        }
    }

    double sense_wall(Point step) {
        int distance = 1;
        while (grid_.at(me_->place.plus(step, distance)) != wall) ++distance;
        return 1.0 / distance;
    }

    double sense_module(Point step) {
        for (int distance = 1;; ++distance) {
            const Point point = me_->place.plus(step, distance);
            if (point.x < 1 || point.y < 1 || point.x >= grid_.width || point.y >= grid_.height)
                return 0;
            if (is_module(point)) return 1.0 / distance;
        }
    }

    double receive(unsigned way) {
        return is_module(me_->place.plus(compass[way])) ? me_->inbox[way] : 0;
    }

    double send(double message, unsigned way) {
        const Point point = me_->place.plus(compass[way]);
        if (is_module(point)) module_at(point).inbox[(way + 4) % 8] = message;
        return message;
    }

    bool move(unsigned way, bool is_line) {
        const Point step = compass[way];
        const Point side = compass[(way + 2) % 8];
        Point target = me_->place.plus(step);
        while (is_line && is_module(target)) target = target.plus(step);
        if (grid_.at(target) != empty) return false;
        int length = 1;
        while (is_line && is_module(target.plus(step, -length - 1))) ++length;

        bool has_grip = false;
        for (int back = 0; back <= length && !has_grip; ++back) {
            const Point point = target.plus(step, -back);
            has_grip = is_module(point.plus(side)) || is_module(point.plus(side, -1));
        }
        if (!has_grip) return false;
        if (keep_connected_ && !stays_connected(module_at(target.plus(step, -length)), target))
            return false;
        for (int back = 1; back <= length; ++back) {
            const Point from = target.plus(step, -back);
            module_at(from).place = from.plus(step);
            std::swap(grid_.at(from), grid_.at(from.plus(step)));
        }
        return true;
    }

    // Shifting a line covers the same cells as taking its last module to the front.
    bool stays_connected(const Module& last, Point target) const {
        std::array<Point, count> places;
        for (std::size_t number = 0; number < count; ++number) {
            places[number] = &modules[number] == &last ? target : modules[number].place;
        }
        std::size_t reached = 1;
        for (std::size_t from = 0; from < reached && reached < count; ++from) {
            for (std::size_t to = reached; to < count; ++to) {
                const Point gap = places[to].plus(places[from], -1);
                if (std::abs(gap.x) <= 1 && std::abs(gap.y) <= 1)
                    std::swap(places[to], places[reached++]);
            }
        }
        return reached == count;
    }

    Grid grid_;
    bool keep_connected_;
    Module* me_ = nullptr;
};

}  // namespace plain_walk
