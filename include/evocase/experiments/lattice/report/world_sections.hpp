#pragma once

#include <evocase/experiments/lattice/report/replay.hpp>
#include <evocase/report/number_text.hpp>
#include <evocase/report/run_sections.hpp>
#include <evocase/sim/lattice/passage.hpp>
#include <evocase/sim/lattice/world.hpp>
#include <evocase/study/history.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// What a report says about worlds: which kinds a champion wins, and which a sampler chose.
namespace evocase::lattice {

inline constexpr std::array<std::string_view, 4> barrier_kinds{"no barrier", "plain gap", "crooks",
                                                               "crooks and kinks"};

/// A position in barrier_kinds. A kink of length 1 is only the tip of its crook.
inline std::size_t barrier_kind(const World& world) {
    const Parameters parameters = world.parameters();
    if (parameters.barrier_height == 0) return 0;
    if (parameters.crook == 0) return 1;
    return parameters.kink <= 1 ? 2 : 3;
}

/// `outcomes` has one entry for each world.
inline TextTable barrier_table(std::span<const World> worlds, std::span<const Outcome> outcomes) {
    std::array<std::size_t, barrier_kinds.size()> played{};
    std::array<std::size_t, barrier_kinds.size()> won{};
    for (std::size_t index = 0; index < outcomes.size(); ++index) {
        ++played[barrier_kind(worlds[index])];
        won[barrier_kind(worlds[index])] += outcomes[index].passed ? 1U : 0U;
    }
    TextTable table{"barriers", "Held-out worlds by kind", {"kind", "worlds", "won", "share"}};
    for (std::size_t kind = 0; kind < played.size(); ++kind) {
        if (played[kind] == 0) continue;
        const double share = static_cast<double>(won[kind]) / static_cast<double>(played[kind]);
        table.rows.push_back({std::string{barrier_kinds[kind]}, std::to_string(played[kind]),
                              std::to_string(won[kind]), percentage(share)});
    }
    return table;
}

/// The training worlds as a run went on, in pictures and as a figure, with whether `champion` wins
/// each. Worlds that never changed are shown once.
inline void add_samples(Page& page, std::span<const TestSample<World>> samples,
                        const gp::Tree& champion, const Passage& problem = Passage{}) {
    constexpr std::size_t most_pictures = 20;
    const auto is_as_first = [&](const auto& sample) { return sample.tests == samples[0].tests; };
    if (std::all_of(samples.begin(), samples.end(), is_as_first) && !samples.empty()) {
        samples = samples.first(1);
    }
    const Program program = problem.prepare_candidate(champion);
    Figure figure{"sampled-worlds",
                  "Training worlds",
                  "What the sampler chose. The last champion is a fixed yardstick of difficulty.",
                  generation_axis(),
                  share_axis("Share of the generation's worlds"),
                  {{"won by the last champion", {}, 0}, {"with crooks and kinks", {}, 1}}};
    const std::string json = json_array(samples, [&](const TestSample<World>& sample) {
        std::vector<std::string> pictures;
        double wins = 0;
        double kinked = 0;
        for (const World& world : sample.tests) {
            const bool won = problem(program, problem.prepare_test(world)).passed;
            wins += won ? 1 : 0;
            kinked += barrier_kind(world) == 3 ? 1 : 0;
            if (pictures.size() == most_pictures) continue;
            pictures.push_back(fmt::format(R"({{"world":{},"start":{},"won":{}}})",
                                           detail::world_json(world),
                                           detail::frame_json(Competition{world}.snapshot()), won));
        }
        const auto count = static_cast<double>(sample.tests.size());
        const auto generation = static_cast<double>(sample.generation);
        figure.series[0].points.push_back({generation, wins / count});
        figure.series[1].points.push_back({generation, kinked / count});
        return fmt::format(R"({{"generation":{},"count":{},"worlds":[{}]}})", sample.generation,
                           sample.tests.size(), fmt::join(pictures, ","));
    });
    page.paragraph(
        "The worlds that programs were judged on, and whether the last champion wins them.");
    page.widget("latticeSamples", json, {assets::replay_script});
    if (samples.size() > 1) page.figure(figure);
}

}  // namespace evocase::lattice
