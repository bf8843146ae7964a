#pragma once

#include <evocase/report/folder.hpp>
#include <evocase/report/number_text.hpp>
#include <evocase/report/run_sections.hpp>
#include <evocase/report/study_figures.hpp>
#include <evocase/study/comparison_tables.hpp>
#include <evocase/study/result.hpp>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace evocase {

/// What a report says beside the results.
struct ReportText {
    std::string title = "Study";
    Facts settings = {};
    /// For a study. Without any, it gets the comparison of its last champions' held-out shares.
    std::vector<TextTable> tables = {};
};

template <class Candidate, class Test>
Facts study_highlights(const StudyResult<Candidate, Test>& study) {
    std::uint64_t trials = 0;
    for (const auto& run : study.runs) trials += run.history.rows.back().spent.trials;
    return {{"Set-ups", with_commas(rows_by_setup(study).size())},
            {"Runs", with_commas(study.runs.size())},
            {"Trials", with_commas(trials)},
            {"Held-out tests", with_commas(study.held_out.size())}};
}

/// The run whose last champion passed most held-out tests; of equals, the one that did best in
/// training, and then the first. The study must have a run.
template <class Candidate, class Test>
const RunRecord<Candidate, Test>& best_run(const StudyResult<Candidate, Test>& study) {
    require_at_least("Report", "the number of runs", 1, study.runs.size());
    return *std::max_element(study.runs.begin(), study.runs.end(), [](auto& a, auto& b) {
        const GenerationRow& first = a.history.rows.back();
        const GenerationRow& second = b.history.rows.back();
        if (first.held_out > second.held_out) return false;
        return first.held_out < second.held_out || first.training < second.training;
    });
}

template <class Candidate, class Test>
std::string best_run_note(const RunRecord<Candidate, Test>& run) {
    return fmt::format(
        "The champion of {}, seed {}. It was picked for doing best on the held-out tests, so it is "
        "no fair sample of its set-up.",
        run.setup, run.seed);
}

/// Mean curves for each set-up: held-out, training and, if it varies, size.
template <class Candidate, class Test>
void add_study_figures(Page& page, const StudyResult<Candidate, Test>& study) {
    const std::vector<SetupRows> setups = rows_by_setup(study);
    const Figure::Axis held_out = share_axis("Share of held-out tests passed");
    const auto has_curve = [](const auto& run) {
        return series_of("", run.history.rows, &GenerationRow::held_out, 0).points.size() > 1;
    };
    if (std::any_of(study.runs.begin(), study.runs.end(), has_curve)) {
        page.figure(with_means({.name = "held-out", .title = "Held-out tests", .y = held_out},
                               setups, &GenerationRow::held_out));
        if (!costs_agree(setups)) {
            page.figure(with_means(
                {.name = "held-out-by-trials", .title = "Held-out tests, by cost", .y = held_out},
                setups, &GenerationRow::held_out, Against::trials));
        }
    }
    if (!study.held_out.empty()) {
        page.figure(with_groups({.name = "held-out-at-the-end",
                                 .title = "Held-out tests, at the end",
                                 .caption = "The last champion of each run.",
                                 .y = held_out},
                                study.held_out_groups()));
    }
    page.figure(with_means({.name = "training",
                            .title = "Training tests",
                            .y = share_axis("Share of training tests passed")},
                           setups, &GenerationRow::training));
    const auto has_sizes = [](const auto& run) { return size_varies(run.history.rows); };
    if (std::none_of(study.runs.begin(), study.runs.end(), has_sizes)) return;
    page.figure(with_means({.name = "size", .title = "Genome size", .y = {"Champion's size", 0}},
                           setups, &GenerationRow::champion_size));
}

/// A section for the tables of `text`, or else for the comparison of held-out shares, and
/// for what the runs spent.
template <class Candidate, class Test>
void add_study_tables(Page& page, const StudyResult<Candidate, Test>& study,
                      const ReportText& text) {
    std::vector<TextTable> tables = text.tables;
    if (tables.empty() && !study.held_out.empty()) {
        tables = comparison_tables(study.held_out_groups(), "held-out share of the last champion");
    }
    tables.push_back(spending_table(study));
    page.section("Tables and tests");
    for (const TextTable& table : tables) page.table(table);
}

/// The report of a study of any problem.
template <class Candidate, class Test>
Page study_page(const StudyResult<Candidate, Test>& study, const ReportText& text = {}) {
    require_at_least("Report", "the number of runs", 1, study.runs.size());
    Page page{text.title};
    page.highlights(study_highlights(study));
    page.section("Curves");
    add_study_figures(page, study);
    add_study_tables(page, study, text);
    page.section("Fitness");
    for (const SetupRows& setup : rows_by_setup(study)) page.figure(best_fitness_figure(setup));
    add_settings(page, text.settings);
    return page;
}

/// Writes a study's report.html and figures into `folder`. Returns the path of the report.
template <class Candidate, class Test>
std::string write_report(const std::string& folder, const StudyResult<Candidate, Test>& study,
                         const ReportText& text = {}) {
    return write_report(folder, study_page(study, text));
}

}  // namespace evocase
