#pragma once

#include <evocase/study/statistics.hpp>
#include <evocase/study/text_table.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

// A Comparison as tables. `quantity` says what was compared, such as "held-out share".
namespace evocase {

inline TextTable summary_table(const Comparison& comparison, const std::string& quantity) {
    TextTable table{"summary",
                    fmt::format("Mean {}, with its 95% interval", quantity),
                    {"setup", "runs", "mean", "low", "high", "sd", "median"}};
    const auto number = TextTable::number;
    for (std::size_t index = 0; index < comparison.groups.size(); ++index) {
        const Group& group = comparison.groups[index];
        const Summary& summary = comparison.summaries[index];
        table.rows.push_back({group.name, std::to_string(summary.count), number(summary.mean),
                              number(summary.low), number(summary.high), number(summary.deviation),
                              number(median(group.values))});
    }
    return table;
}

inline TextTable tests_table(const Comparison& comparison, const std::string& quantity) {
    const auto number = TextTable::number;
    const Anova& variance = comparison.anova;
    const KruskalWallis& ranks = comparison.kruskal_wallis;
    const std::string between = number(variance.between_freedom);
    return {"tests",
            fmt::format("Whether any set-ups differ in {}", quantity),
            {"test", "statistic", "df_between", "df_within", "p"},
            {{"ANOVA", number(variance.f), between, number(variance.within_freedom),
              number(variance.p)},
             {"Kruskal-Wallis", number(ranks.h), between, "", number(ranks.p)}}};
}

inline TextTable pairs_table(const Comparison& comparison, const std::string& quantity) {
    TextTable table{
        .name = "pairs",
        .caption = fmt::format("Pairs by {}: Mann-Whitney p before and after Holm's correction, "
                               "Vargha-Delaney effect (0.5 is none), Tukey HSD p",
                               quantity),
        .columns = {"first", "second", "difference", "u", "p", "holm_p", "effect", "tukey_p"},
        .names = 2};
    const auto number = TextTable::number;
    for (const PairComparison& pair : comparison.pairs) {
        table.rows.push_back({pair.first, pair.second, number(pair.difference),
                              fmt::format("{}", pair.rank_test.u), number(pair.rank_test.p),
                              number(pair.holm_p), number(pair.rank_test.effect),
                              number(pair.tukey_p)});
    }
    return table;
}

/// What each set-up's runs spent. A search stops short of a budget that its next step would pass,
/// so this shows whether a comparison was at equal cost.
template <class Candidate, class Test>
TextTable spending_table(const StudyResult<Candidate, Test>& study) {
    TextTable table{"spending", "Trials that a run spent", {"setup", "least", "mean", "most"}};
    const auto trials = [](const auto& run) { return run.history.rows.back().spent.trials; };
    for (const auto& [name, values] : study.groups(trials)) {
        const auto [least, most] = std::minmax_element(values.begin(), values.end());
        table.rows.push_back({name, TextTable::number(*least),
                              TextTable::number(summarise(values).mean), TextTable::number(*most)});
    }
    return table;
}

/// The summary, and the tests if there is more than one group.
inline std::vector<TextTable> comparison_tables(const std::vector<Group>& groups,
                                                const std::string& quantity) {
    const Comparison comparison = compare(groups);
    if (groups.size() < 2) return {summary_table(comparison, quantity)};
    return {summary_table(comparison, quantity), tests_table(comparison, quantity),
            pairs_table(comparison, quantity)};
}

}  // namespace evocase
