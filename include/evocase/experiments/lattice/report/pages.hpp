#pragma once

#include <evocase/core/indices.hpp>
#include <evocase/experiments/lattice/report/replay.hpp>
#include <evocase/experiments/lattice/report/world_sections.hpp>
#include <evocase/report/study_report.hpp>
#include <evocase/sim/lattice/compiler.hpp>
#include <evocase/sim/lattice/passage.hpp>
#include <evocase/sim/lattice/winnable.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

// The reports of runs and studies that evolve programs on the paper's worlds.
namespace evocase::lattice {

using ProgramStudy = StudyResult<gp::Tree, World>;
using ProgramRun = RunRecord<gp::Tree, World>;

namespace detail {

inline constexpr std::size_t most_won_scenes = 6;
inline constexpr std::size_t most_lost_scenes = 24;

/// The numbers of the worlds that were won, or else of those that were lost.
inline Indices worlds_where(bool passed, std::span<const Outcome> outcomes) {
    Indices numbers = all_indices(outcomes.size());
    std::erase_if(numbers, [&](std::size_t number) { return outcomes[number].passed != passed; });
    return numbers;
}

inline void add_replays(Page& page, const gp::Tree& champion, std::span<const World> worlds,
                        std::span<const Outcome> outcomes, const Passage& problem) {
    const Rules rules = problem.rules();
    const Indices won = worlds_where(true, outcomes);
    const Indices lost = worlds_where(false, outcomes);
    const std::size_t won_shown = std::min(won.size(), most_won_scenes);
    const std::size_t lost_shown = std::min(lost.size(), most_lost_scenes);
    const auto program = problem.language().compile<void>(champion);
    // Enough to find most worlds that cannot be won, and little enough to take no time.
    const WinnableOptions search{.keep_connected = rules.keep_connected, .limit = 5000};
    Replay replay{rules};
    for (const std::size_t number : std::span{won}.first(won_shown)) {
        replay.record(fmt::format("world {}", number), program, worlds[number]);
    }
    for (const std::size_t number : std::span{lost}.first(lost_shown)) {
        replay.record(fmt::format("world {}", number), program, worlds[number],
                      winnable(worlds[number], search) == Winnable::no);
    }
    page.paragraph(fmt::format(
        "The first {} of the {} held-out worlds that the champion won, and the first {} of the {} "
        "that it lost.",
        won_shown, won.size(), lost_shown, lost.size()));
    replay.add_to(page);
    page.table(barrier_table(worlds, outcomes));
    if (lost.empty()) return;
    page.section("Failures");
    page.paragraph("Where the robot was when its time ran out. Click a world to watch it.");
    replay.add_failures_to(page);
}

inline void add_program(Page& page, const gp::Tree& champion, const Language& dialect) {
    constexpr std::size_t width = 68;
    const gp::Tree pruned = without_dead_code(champion, dialect);
    page.section("Program");
    page.listing(fmt::format("As evolved: {} nodes", champion.size()),
                 dialect.print_indented(champion, width));
    const char* note = dialect.expand(champion) == champion ? "" : ", macros spelt out";
    page.listing(fmt::format("Without dead code{}: {} nodes", note, pruned.size()),
                 dialect.print_indented(pruned, width));
}

/// Each set-up beside R2, the better of the paper's two baselines, as its Figures 3 to 7 are read.
inline void add_paper_figures(Page& page, const std::vector<SetupRows>& setups) {
    const auto is_baseline = [](const SetupRows& setup) { return setup.name == "R2"; };
    const auto baseline = std::find_if(setups.begin(), setups.end(), is_baseline);
    if (baseline == setups.end() || setups.size() < 3) return;
    page.section("Against R2");
    for (const SetupRows& setup : setups) {
        if (is_baseline(setup)) continue;
        const bool is_the_papers = setup.name.size() == 2;
        page.figure(with_means({.name = setup.name + "-and-R2",
                                .title = setup.name + " and R2",
                                .y = share_axis("Share of held-out worlds won")},
                               std::vector{*baseline, setup}, &GenerationRow::held_out,
                               is_the_papers ? Against::generations : Against::trials));
    }
}

}  // namespace detail

/// The report of the first run of `study`, which was played on `problem`.
inline Page run_page(const Passage& problem, const ProgramStudy& study, const ReportText& text) {
    const History<gp::Tree, World>& history = study.runs.at(0).history;
    const gp::Tree& champion = history.champion.candidate;
    Page page{text.title};
    page.highlights(run_highlights(history));
    page.section("Learning");
    page.figure(learning_figure(history.rows));
    page.figure(size_figure(history.rows));
    page.section("Replay");
    detail::add_replays(page, champion, study.held_out, history.held_out, problem);
    detail::add_program(page, champion, problem.language());
    page.section("Sampler");
    add_samples(page, history.samples, champion, problem);
    add_heat_map(page, history, {"Programs", "World"});
    page.table(milestones_table(history.rows));
    add_settings(page, text.settings);
    return page;
}

/// The report of a study, with the figures of Dolin, Bennett and Rieffel and its best program.
inline Page study_page(const Passage& problem, const ProgramStudy& study, const ReportText& text) {
    const ProgramRun& best = best_run(study);
    const gp::Tree& champion = best.history.champion.candidate;
    Page page{text.title};
    page.highlights(study_highlights(study));
    page.section("Curves");
    add_study_figures(page, study);
    add_study_tables(page, study, text);
    detail::add_paper_figures(page, rows_by_setup(study));
    page.section("Replay");
    page.paragraph(best_run_note(best));
    detail::add_replays(page, champion, study.held_out, best.history.held_out, problem);
    detail::add_program(page, champion, problem.language());
    add_settings(page, text.settings);
    return page;
}

}  // namespace evocase::lattice
