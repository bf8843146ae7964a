#pragma once

#include <evocase/experiments/snake/report/gait_sections.hpp>
#include <evocase/experiments/snake/report/replay.hpp>
#include <evocase/fitness/staged.hpp>
#include <evocase/report/study_report.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

// The reports of runs and studies that evolve gaits, with any engine.
namespace evocase::snake {

using GaitStudy = StudyResult<Gait, Corridor>;
using GaitRun = RunRecord<Gait, Corridor>;

struct PageOptions {
    /// The lines to draw across the fitness figure of a run's set-up.
    std::function<std::vector<Figure::Guide>(const GaitRun&)> guides = [](const GaitRun& /*run*/) {
        return std::vector<Figure::Guide>{};
    };
    /// Where to replay the champion, besides the held-out corridors. If empty, where it trained.
    std::vector<Corridor> corridors = {};
};

/// The corridors of a run's first generation, which are all it has if they are fixed.
inline const std::vector<Corridor>& training_corridors(const GaitRun& run) {
    return run.history.samples.front().tests;
}

/// Where Staged fitness crosses from each corridor into the next, and where it passes the last.
inline std::vector<Figure::Guide> stage_guides(const Staged& staged,
                                               const std::vector<Corridor>& order) {
    std::vector<Figure::Guide> guides;
    double bonuses = 0;
    for (const Corridor& corridor : order) {
        const double credit =
            &corridor == &order.back() ? staged.scale / corridor.time_limit : staged.bonus;
        guides.push_back({bonuses + credit, corridor.name + " passed"});
        bonuses += staged.bonus;
    }
    return guides;
}

/// The cost below which a gait has reached the goal, if all the corridors agree on it.
inline std::vector<Figure::Guide> time_limit_guides(const std::vector<Corridor>& corridors) {
    const double limit = corridors.front().time_limit;
    const auto agrees = [&](const Corridor& corridor) { return corridor.time_limit == limit; };
    if (!std::all_of(corridors.begin(), corridors.end(), agrees)) return {};
    return {{limit, "time limit"}};
}

namespace detail {

/// Scenes are kept few, since a long one takes 0.4 MB and as long to play as eight short ones.
inline constexpr std::size_t most_training_scenes = 6;
inline constexpr std::size_t most_held_out_scenes = 4;

template <class AnySimulator>
void add_champion(Page& page, const AnySimulator& simulator, const GaitRun& run,
                  const std::vector<Corridor>& held_out, const PageOptions& options) {
    const Gait& gait = run.history.champion.candidate;
    Replay replay{simulator.robot()};
    const auto record = [&](const std::vector<Corridor>& corridors, std::size_t most,
                            const std::string& role) {
        for (std::size_t index = 0; index < std::min(most, corridors.size()); ++index) {
            replay.record(corridors[index].name + role, simulator, gait, corridors[index]);
        }
        if (corridors.size() <= most) return;
        page.paragraph(fmt::format("The replay has the first {} of {} corridors{}.", most,
                                   corridors.size(), role));
    };
    record(options.corridors.empty() ? training_corridors(run) : options.corridors,
           most_training_scenes, "");
    record(held_out, most_held_out_scenes, " (held out)");
    replay.add_to(page);
    page.section("Gait");
    add_gait(page, simulator, gait);
}

/// Empty unless the corridors of the last generation are known.
inline std::vector<std::string> last_corridor_names(const GaitRun& run) {
    const TestSample<Corridor>& sample = run.history.samples.back();
    const bool is_last = sample.generation == run.history.last_bred().generation;
    if (!is_last && sample.tests != training_corridors(run)) return {};
    if (sample.tests.size() != run.history.last_outcomes.columns()) return {};
    std::vector<std::string> names;
    for (const Corridor& corridor : sample.tests) names.push_back(corridor.name);
    return names;
}

}  // namespace detail

/// The report of the first run of `study`.
template <class AnySimulator>
Page run_page(const AnySimulator& simulator, const GaitStudy& study, const ReportText& text,
              const PageOptions& options = {}) {
    const GaitRun& run = study.runs.at(0);
    Page page{text.title};
    page.highlights(run_highlights(run.history));
    page.section("Replay");
    detail::add_champion(page, simulator, run, study.held_out, options);
    page.section("Learning");
    add_run_figures(page, run.history.rows, options.guides(run));
    const HeatMapLabels labels{"Gaits", "Corridor", detail::last_corridor_names(run)};
    add_heat_map(page, run.history, labels);
    page.table(milestones_table(run.history.rows));
    add_settings(page, text.settings);
    return page;
}

/// The report of a study, with the figures of Moreno, Faina and Stoy and its best gait's replay.
template <class AnySimulator>
Page study_page(const AnySimulator& simulator, const GaitStudy& study, const ReportText& text,
                const PageOptions& options = {}) {
    const GaitRun& best = best_run(study);
    const std::vector<SetupRows> setups = rows_by_setup(study);
    Page page{text.title};
    page.highlights(study_highlights(study));
    page.section("Best fitness");
    std::size_t first_run = 0;
    for (const SetupRows& setup : setups) {
        page.figure(best_fitness_figure(setup, options.guides(study.runs[first_run])));
        first_run += setup.runs.size();
    }
    page.section("Comparison");
    page.figure(solved_figure(setups));
    add_study_figures(page, study);
    add_study_tables(page, study, text);
    page.section("Replay");
    page.paragraph(best_run_note(best));
    detail::add_champion(page, simulator, best, study.held_out, options);
    add_settings(page, text.settings);
    return page;
}

}  // namespace evocase::snake
