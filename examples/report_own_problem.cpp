// Reports for a problem of one's own: a thermostat rule that must suit rooms it has not met.
// Usage: report_own_problem [FOLDER]

#include <evocase/evocase.hpp>
#include <evocase/report/progress.hpp>
#include <evocase/report/study_report.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <string>
#include <vector>

namespace {

using namespace evocase;

/// The proportional and the integral gain of a heater.
using Gains = std::vector<double>;
/// The share of its warmth that a room loses in a minute, and how sluggish its radiator is.
using Room = std::vector<double>;

/// The score is the mean distance from the wanted warmth over an hour.
struct Heating {
    static constexpr Sense sense = Sense::minimise;

    Outcome operator()(const Gains& gains, const Room& room) const {
        double warmth = 0;
        double radiator = 0;
        double integral = 0;
        double distance = 0;
        for (int minute = 0; minute < 60; ++minute) {
            integral += 1 - warmth;
            const double power = gains[0] * (1 - warmth) + gains[1] * integral;
            radiator += (std::clamp(power, 0.0, 0.5) - radiator) / room[1];
            warmth += radiator - room[0] * warmth;
            distance += std::abs(1 - warmth) / 60;
        }
        return {.score = distance, .passed = distance < 0.1};
    }
};

Room random_room(Rng& rng) {
    return {rng.uniform(0.02, 0.3), rng.uniform(1, 6)};
}

}  // namespace

int main(int argc, char** argv) {
    const std::string folder = argc > 1 ? argv[1] : "runs/thermostat";
    const ga::Bounds<Gains> space{{0, 20}, {0, 5}};
    const Population rules{20, Generational{ga::Gaussian{space}, Tournament{2}}, Mean{}};
    // [held-out]
    const std::vector<Room> held_out = held_out_tests(200, random_room);
    Evolution evolution{Heating{}, rules, Fresh{8, random_room}};
    const RunResult result = evolution.run(20, ProgressMeter{});
    const std::vector<Outcome> outcomes = play(Heating{}, result.champion.candidate, held_out);
    fmt::print("The run {}. Its champion suits {:.0f}% of unseen rooms.\n", result.reason,
               100 * share_passed(outcomes));
    // [/held-out]

    // [run]
    RunReport<Gains, Room> report{folder + "/run.html", Heating{}, held_out, {.title = "Heating"}};
    report.describe = [](const Gains& gains) { return fmt::format("{}", fmt::join(gains, "\n")); };
    Evolution{Heating{}, rules, Fresh{8, random_room}, Seed{1}}.run(40, report);
    // [/run]

    // [study]
    Study<Gains, Room> study{Heating{}, held_out, {.seeds = 8, .limits = {.generations = 40}}};
    study.add("2 rooms", Recipe{rules, Fresh{2, random_room}});
    study.add("8 rooms", Recipe{rules, Fresh{8, random_room}});
    write_report(folder, study.run(), {.title = "How many rooms?"});
    // [/study]

    fmt::print("Wrote run.html and report.html in {}\n", folder);
}
