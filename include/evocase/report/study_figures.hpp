#pragma once

#include <evocase/report/figure.hpp>
#include <evocase/report/run_sections.hpp>
#include <evocase/study/result.hpp>
#include <evocase/study/statistics.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace evocase {

/// The rows of each run of one set-up. It points into a StudyResult.
struct SetupRows {
    std::string name;
    /// The set-up's place in its study, which gives it the same colour in every figure.
    std::size_t style = 0;
    std::vector<const std::vector<GenerationRow>*> runs = {};
};

template <class Candidate, class Test>
std::vector<SetupRows> rows_by_setup(const StudyResult<Candidate, Test>& study) {
    std::vector<SetupRows> setups;
    for (const RunRecord<Candidate, Test>& run : study.runs) {
        if (setups.empty() || setups.back().name != run.setup) {
            setups.push_back({run.setup, setups.size()});
        }
        setups.back().runs.push_back(&run.history.rows);
    }
    return setups;
}

/// Whether all runs spend alike in a generation, so that a curve against trials shows nothing new.
inline bool costs_agree(std::span<const SetupRows> setups) {
    const auto cost = [](const std::vector<GenerationRow>* rows) {
        return rows->back().spent.trials / rows->size();
    };
    for (const SetupRows& setup : setups) {
        for (const auto* rows : setup.runs) {
            if (cost(rows) != cost(setups[0].runs[0])) return false;
        }
    }
    return true;
}

/// What a curve's x counts.
enum class Against : std::uint8_t { generations, trials };

namespace detail {

using Points = std::vector<Figure::Point>;

inline Points points_of(const std::vector<GenerationRow>& rows, double GenerationRow::*column,
                        Against against) {
    Points points;
    for (const GenerationRow& row : rows) {
        const std::uint64_t x = against == Against::trials ? row.spent.trials : row.generation;
        if (std::isfinite(row.*column)) points.push_back({static_cast<double>(x), row.*column});
    }
    return points;
}

/// At most `most` of the x at which any run was measured, from the first that all have reached.
inline std::vector<double> shared_xs(const std::vector<Points>& runs, std::size_t most) {
    std::vector<double> xs;
    double start = 0;
    for (const Points& run : runs) {
        if (run.empty()) return {};
        start = std::max(start, run.front().x);
        for (const Figure::Point& point : run) xs.push_back(point.x);
    }
    std::sort(xs.begin(), xs.end());
    xs.erase(std::unique(xs.begin(), xs.end()), xs.end());
    xs.erase(xs.begin(), std::lower_bound(xs.begin(), xs.end(), start));
    return thinned(xs, most);
}

inline double latest_value(const Points& run, double x) {
    const auto is_earlier = [x](const Figure::Point& point) { return point.x <= x; };
    return std::prev(std::partition_point(run.begin(), run.end(), is_earlier))->y;
}

inline Figure::Point mean_point(double x, std::span<const double> values) {
    const Summary summary = summarise(values);
    return {x, summary.mean, summary.low, summary.high};
}

}  // namespace detail

/// The mean of a column over a set-up's runs, with Student's 95% interval. Each run counts with its
/// latest value, even after it has ended: dropping the runs that solve early would bias the mean.
inline Figure::Series mean_series(const SetupRows& setup, double GenerationRow::*column,
                                  Against against = Against::generations) {
    std::vector<detail::Points> runs;
    runs.reserve(setup.runs.size());
    for (const auto* rows : setup.runs) runs.push_back(detail::points_of(*rows, column, against));
    Figure::Series series{setup.name, {}, setup.style};
    std::vector<double> values;
    for (const double x : detail::shared_xs(runs, 320)) {
        values.clear();
        for (const detail::Points& run : runs) values.push_back(detail::latest_value(run, x));
        series.points.push_back(detail::mean_point(x, values));
    }
    return series;
}

/// Gives `figure`, which has its words and its y axis, a mean curve for each set-up.
inline Figure with_means(Figure figure, std::span<const SetupRows> setups,
                         double GenerationRow::*column, Against against = Against::generations) {
    figure.x = generation_axis();
    if (against == Against::trials) figure.x.label = "Trials";
    figure.caption += figure.caption.empty() ? "" : " ";
    figure.caption += "Means over runs, with 95% intervals.";
    for (const SetupRows& setup : setups) {
        figure.series.push_back(mean_series(setup, column, against));
    }
    return figure;
}

/// The best fitness of one set-up's runs, and their mean.
inline Figure best_fitness_figure(const SetupRows& setup,
                                  const std::vector<Figure::Guide>& guides = {}) {
    constexpr std::size_t most_lines = 12;
    Figure figure{.name = "best-fitness-" + setup.name,
                  .title = "Best fitness: " + setup.name,
                  .caption = "A run that has ended counts in the mean with its last value.",
                  .x = generation_axis(),
                  .y = {"Best fitness"},
                  .guides = guides};
    for (std::size_t run = 0; run < std::min(most_lines, setup.runs.size()); ++run) {
        figure.series.push_back(series_of("", *setup.runs[run], &GenerationRow::best_fitness, 5));
        figure.series.back().mark = Figure::Mark::faint_line;
    }
    figure.series.front().name =
        setup.runs.size() > most_lines ? fmt::format("the first {} runs", most_lines) : "each run";
    figure.series.push_back(mean_series(setup, &GenerationRow::best_fitness));
    figure.series.back().name = "mean, with 95% interval";
    figure.series.back().style = 0;
    return figure;
}

/// The share of each set-up's runs that have had a solver, against the trials spent.
inline Figure solved_figure(std::span<const SetupRows> setups) {
    Figure figure{"solved",
                  "Runs solved",
                  "A run is solved once a candidate passes all of its generation's tests.",
                  {.label = "Trials", .low = 0, .is_whole = true},
                  share_axis("Share of runs solved")};
    for (const SetupRows& setup : setups) {
        std::vector<double> solved_at;
        double end = 0;
        for (const auto* rows : setup.runs) {
            const GenerationRow* first = first_solved_of(*rows);
            if (first) solved_at.push_back(static_cast<double>(first->spent.trials));
            end = std::max(end, static_cast<double>(rows->back().spent.trials));
        }
        std::sort(solved_at.begin(), solved_at.end());
        detail::Points steps{{0, 0}};
        double solved = 0;
        for (const double trials : solved_at) {
            steps.push_back({trials, steps.back().y});
            steps.push_back({trials, ++solved / static_cast<double>(setup.runs.size())});
        }
        steps.push_back({end, steps.back().y});
        figure.series.push_back({setup.name, steps, setup.style});
    }
    return figure;
}

/// Gives `figure`, which has its words and its y axis, a dot for each run beside its group's mean.
inline Figure with_groups(Figure figure, const std::vector<Group>& groups) {
    figure.x.label = "Set-up";
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const std::vector<double>& values = groups[index].values;
        const auto x = static_cast<double>(index);
        Figure::Series runs{index == 0 ? "each run" : "", {}, 0, Figure::Mark::faint_dots};
        for (std::size_t run = 0; run < values.size(); ++run) {
            const double across = static_cast<double>(run) / static_cast<double>(values.size());
            runs.points.push_back({x - 0.25 + across / 4, values[run]});
        }
        figure.x.categories.push_back(groups[index].name);
        figure.series.push_back(std::move(runs));
        figure.series.push_back({index == 0 ? "mean, with 95% interval" : "",
                                 {detail::mean_point(x + 0.15, values)},
                                 6,
                                 Figure::Mark::dots});
    }
    return figure;
}

}  // namespace evocase
