// A measure of your own, a run that survives being killed, and trials played outside the library.
// The task: one throw of a ball that lands near the basket in any wind.

#include <evocase/evocase.hpp>
#include <evocase/storage/checkpoint.hpp>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <vector>

using namespace evocase;

// [problem]
struct Throw {
    double forward = 0;  // m/s
    double upward = 0;

    bool operator==(const Throw&) const = default;
    void serialize(auto& io) { io(forward, upward); }
};

struct Basket {
    static constexpr Sense sense = Sense::minimise;

    Outcome operator()(const Throw& ball, double wind) const {
        const double flight = 2 * ball.upward / 9.81;
        const double miss = std::abs((ball.forward + wind) * flight - 6);
        return {.score = miss, .passed = miss < 0.5};
    }
};
// [/problem]

// [measure]
/// The mean of a row's worst `count` scores: between Mean and Worst in caution.
struct WorstFew {
    std::size_t count;

    Fitness operator()(const Outcomes& outcomes) const {
        return fitness_by_row(outcomes, outcomes.sense(), [&](std::size_t row) {
            std::vector<double> scores{outcomes.scores(row).begin(), outcomes.scores(row).end()};
            std::ranges::sort(
                scores, [&](double a, double b) { return is_better(b, a, outcomes.sense()); });
            scores.resize(std::min(count, scores.size()));
            double mean = 0;
            for (const double score : scores) mean += score / static_cast<double>(scores.size());
            return mean;
        });
    }
};
// [/measure]

int main() {
    // [compose]
    const ga::Fields<Throw> speeds{{}, {{&Throw::forward, 0, 15}, {&Throw::upward, 0, 15}}};
    const Population throws{20, Differential{speeds}, WorstFew{3}};
    const Fresh winds{10, [](Rng& rng) { return rng.uniform(-1, 1); }};
    Evolution evolution{Basket{}, throws, winds, Seed{1}};
    // [/compose]

    // [checkpoint]
    History<Throw, double> history;
    load_checkpoint("throw.checkpoint", "winds = 10", evolution, history);
    evolution.run(40, history, [&](const auto& /*generation*/) {
        save_checkpoint("throw.checkpoint", "winds = 10", evolution, history);
    });
    // [/checkpoint]
    std::remove("throw.checkpoint");

    // [ask-tell]
    Search search{throws, winds, {.seed = 1, .sense = Sense::minimise}};
    Throw best;
    while (const auto request = search.ask({.generations = 40})) {
        std::vector<Outcome> outcomes;
        for (std::size_t index = 0; index < request->size(); ++index) {
            const Trial<Throw, double> trial = (*request)[index];
            outcomes.push_back(Basket{}(*trial.candidate, *trial.test));  // or ask your robot
        }
        if (search.tell(outcomes)) best = search.generation().champion.candidate;
    }
    // [/ask-tell]

    fmt::print("Throw at {:.2f} m/s forward and {:.2f} m/s upward.\n", best.forward, best.upward);
    return best == evolution.champion().candidate ? 0 : 1;
}
