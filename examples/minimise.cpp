// Differential evolution on three standard functions, each of which has the minimum 0.

// [program]
#include <evocase/evocase.hpp>

#include <cmath>
#include <numbers>
#include <vector>

using namespace evocase;
using Point = std::vector<double>;

struct Minimise {
    static constexpr Sense sense = Sense::minimise;
    double (*function)(const Point&);

    Outcome operator()(const Point& point, NoTest /*test*/) const {
        const double value = function(point);
        return {.score = value, .passed = value < 1e-8};
    }
};

bool solve(const char* name, double (*function)(const Point&), const DifferentialOptions& options) {
    const Population points{50, Differential{ga::Reals{10, {-5, 5}}, options}, Mean{}};
    Evolution evolution{Minimise{function}, points, no_tests(), Seed{1}};
    const auto result = evolution.run(Limits{.trials = 500'000, .stop_when_solved = true});
    fmt::print("{}: {:.1e} after {} trials\n", name, result.champion.fitness, result.spent.trials);
    return result.champion.solved();
}
// [/program]

double sphere(const Point& point) {
    double sum = 0;
    for (const double x : point) sum += x * x;
    return sum;
}

double rosenbrock(const Point& point) {
    double sum = 0;
    for (std::size_t index = 1; index < point.size(); ++index) {
        const double x = point[index - 1];
        const double valley = point[index] - x * x;
        sum += 100 * valley * valley + (1 - x) * (1 - x);
    }
    return sum;
}

double rastrigin(const Point& point) {
    double sum = 0;
    for (const double x : point) sum += x * x + 10 - 10 * std::cos(2 * std::numbers::pi * x);
    return sum;
}

int main() {
    // Rastrigin's genes are independent, so children do best to change few of them at a time.
    const bool are_solved = solve("sphere", sphere, {}) && solve("Rosenbrock", rosenbrock, {}) &&
                            solve("Rastrigin", rastrigin, {.weight = 0.5, .crossover_rate = 0.1});
    return are_solved ? 0 : 1;
}
