#pragma once

#include <evocase/io/csv.hpp>
#include <evocase/study/result.hpp>

#include <string>
#include <string_view>
#include <vector>

// Tidy CSV. It holds no timings, so two runs with one seed give the same bytes.
namespace evocase {

namespace detail {

inline constexpr std::string_view generation_columns =
    "generation,trials,held_out,solved,training,held_out_score,best_fitness,mean_fitness,"
    "champion_size,mean_size,effort,faults\n";

inline std::string generation_fields(const GenerationRow& row) {
    return csv_row(row.generation, row.spent.trials, row.held_out, row.solved, row.training,
                   row.held_out_score, row.best_fitness, row.mean_fitness, row.champion_size,
                   row.mean_size, row.spent.effort, row.spent.faults);
}

}  // namespace detail

/// A row for each generation of one run.
inline std::string generations_csv(const std::vector<GenerationRow>& rows) {
    std::string csv{detail::generation_columns};
    for (const GenerationRow& row : rows) csv += detail::generation_fields(row);
    return csv;
}

/// A row for each set-up, seed and generation.
template <class Candidate, class Test>
std::string generations_csv(const StudyResult<Candidate, Test>& study) {
    std::string csv = fmt::format("setup,seed,{}", detail::generation_columns);
    for (const RunRecord<Candidate, Test>& run : study.runs) {
        const std::string key = fmt::format("{},{},", csv_field(run.setup), run.seed);
        for (const GenerationRow& row : run.history.rows)
            csv += key + detail::generation_fields(row);
    }
    return csv;
}

/// A row for each run. The last three columns are empty for a run that never had a solver.
template <class Candidate, class Test>
std::string runs_csv(const StudyResult<Candidate, Test>& study) {
    std::string csv =
        "setup,seed,generations,trials,effort,held_out,stop_reason,solved,solved_generation,"
        "solved_trials,solved_effort\n";
    for (const RunRecord<Candidate, Test>& run : study.runs) {
        const GenerationRow& last = run.history.rows.back();
        csv += csv_row(run.setup, run.seed, run.history.rows.size(), last.spent.trials,
                       last.spent.effort, last.held_out, describe(run.reason));
        csv.back() = ',';
        const GenerationRow* first = run.history.first_solved();
        csv += first ? csv_row(1, first->generation, first->spent.trials, first->spent.effort)
                     : "0,,,\n";
    }
    return csv;
}

}  // namespace evocase
