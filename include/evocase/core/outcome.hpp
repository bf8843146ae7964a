#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

namespace evocase {

/// Which way a score or a fitness improves.
enum class Sense : std::uint8_t { minimise, maximise };

constexpr Sense opposite(Sense sense) {
    return sense == Sense::minimise ? Sense::maximise : Sense::minimise;
}

/// The value that no number is worse than.
constexpr double worst_value(Sense sense) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    return sense == Sense::minimise ? infinity : -infinity;
}

/// Whether `a` is strictly better than `b`. NaN loses to any number.
inline bool is_better(double a, double b, Sense sense) {
    if (std::isnan(b)) return !std::isnan(a);
    return sense == Sense::minimise ? a < b : a > b;
}

/// The result of one trial: one candidate on one test.
struct Outcome {
    double score = 0;
    bool passed = false;
    /// What the trial cost, in the problem's own unit, such as turns or simulated seconds.
    double effort = 0;
    /// The simulation broke down. Such a trial is counted and never passes, as is one scoring NaN.
    bool faulted = false;

    bool is_fault() const { return faulted || std::isnan(score); }

    bool operator==(const Outcome&) const = default;
    void serialize(auto& io) { io(score, passed, effort, faulted); }
};

}  // namespace evocase
