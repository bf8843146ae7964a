#pragma once

// Small matrices and toy problems that the tests of the generic parts share.

#include <evocase/evocase.hpp>

#include <boost/test/unit_test.hpp>

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <exception>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace support {

using namespace evocase;
using Numbers = std::vector<double>;

/// A row for each string: '1' is a pass, '0' a failure and '.' a cell that has not run.
inline Outcomes passes(const std::vector<std::string>& rows) {
    Outcomes outcomes{rows.size(), rows[0].size()};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            const char cell = rows[row][column];
            if (cell != '.') outcomes.set(row, column, cell - '0', cell == '1');
        }
    }
    return outcomes;
}

/// Minimised scores, which pass below `limit`.
inline Outcomes costs(const std::vector<Numbers>& rows, double limit = 0) {
    Outcomes outcomes{rows.size(), rows[0].size(), Sense::minimise};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t column = 0; column < rows[row].size(); ++column) {
            outcomes.set(row, column, rows[row][column], rows[row][column] < limit);
        }
    }
    return outcomes;
}

inline Outcomes random_passes(std::size_t rows, std::size_t columns, Rng& rng) {
    Outcomes outcomes{rows, columns};
    for (std::size_t row = 0; row < rows; ++row) {
        for (std::size_t column = 0; column < columns; ++column) {
            const bool passed = rng.chance(0.4);
            outcomes.set(row, column, passed ? 1 : 0, passed);
        }
    }
    return outcomes;
}

template <Measure M = Mean>
Standings standings_of(const Outcomes& outcomes, M measure = {}) {
    return {outcomes, measure(outcomes)};
}

inline boost::test_tools::predicate_result are_near(const Numbers& found, const Numbers& wanted) {
    const auto is_near = [](double a, double b) { return a == b || std::abs(a - b) < 1e-9; };
    boost::test_tools::predicate_result result{
        std::equal(found.begin(), found.end(), wanted.begin(), wanted.end(), is_near)};
    result.message() << fmt::format("found {}", fmt::join(found, ", "));
    return result;
}

/// Whether `action` throws with `words` in its message.
inline boost::test_tools::predicate_result fails_with(std::string_view words,
                                                      FunctionRef<void()> action) {
    std::string message = "no exception";
    try {
        action();
    } catch (const std::exception& error) {
        message = error.what();
    }
    boost::test_tools::predicate_result result{message.find(words) != std::string::npos};
    result.message() << message;
    return result;
}

inline Indices sorted(Indices indices) {
    std::sort(indices.begin(), indices.end());
    return indices;
}

/// A folder that is removed with this object.
struct Scratch {
    Scratch() { std::filesystem::create_directories(path); }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() { std::filesystem::remove_all(path); }

    std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("evocase-test-{}", ::getpid());
};

// The numbers game: a candidate passes a test if it is at least as large in every dimension.
using Point = std::vector<int>;

inline ga::Integers point_space() {
    return {3, {0, 1000}};
}

inline Point random_point(Rng& rng) {
    return ga::random_genome(point_space(), rng);
}

inline bool dominates(const Point& candidate, const Point& test) {
    return std::equal(candidate.begin(), candidate.end(), test.begin(), std::greater_equal<>{});
}

inline auto point_breeder() {
    return Generational{ga::Gaussian{point_space(), {.deviation = 0.02}}, Tournament{2}};
}

inline auto point_population(std::size_t size = 20) {
    return Population{size, point_breeder(), Shared{}};
}

inline auto fresh_recipe() {
    return Recipe{point_population(), Fresh{5, random_point}};
}

inline auto coevolution_recipe() {
    Coevolved tests{Population{15, point_breeder(), Distinction{}},
                    PickTests{Greedy{4, Distinction{}}}, PickCandidates{Greedy{3, Shared{}}},
                    HallOfFame<Point>{{.best = 2, .draw = 2}}};
    return Recipe{point_population(), tests, {.reuse_outcomes = false}};
}

inline auto steady_recipe(double redraw_passed = 0.5) {
    return steady_state(fresh_recipe(), ga::Gaussian{point_space()}, Lexicase{}, random_point,
                        {.warm_up_generations = 2,
                         .founders = 5,
                         .tests = 30,
                         .children = 10,
                         .capacity = 6,
                         .redraw_passed = redraw_passed});
}

struct Sphere {
    static constexpr Sense sense = Sense::minimise;

    Outcome operator()(const Numbers& point, NoTest /*test*/) const {
        double sum = 0;
        for (const double coordinate : point) sum += rounded(coordinate * coordinate);
        return {.score = sum, .passed = sum < 1e-6};
    }
};

/// An observer that writes down all that each generation shows.
struct Diary {
    std::string text;

    template <class Candidate, class Test>
    void operator()(const Generation<Candidate, Test>& generation) {
        text += fmt::format("{} {} {} [{}] [{}]\n", generation.number, generation.spent.trials,
                            generation.most_wins(), fmt::join(generation.champion.candidate, " "),
                            fmt::join(generation.standings.fitness.values, " "));
    }

    void serialize(auto& io) { io(text); }
};

template <class R>
std::string diary_of(const R& recipe, const Limits& limits, std::uint64_t seed = 1,
                     const AnyExecutor& executor = Threads{1}) {
    Diary diary;
    Evolution{dominates, recipe, Seed{seed}, executor}.run(limits, diary);
    return diary.text;
}

}  // namespace support
