#pragma once

#include <evocase/core/format.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

namespace evocase {

enum class StopReason : std::uint8_t { generation_limit, trial_limit, solved, observer };

constexpr std::string_view describe(StopReason reason) {
    switch (reason) {
        case StopReason::generation_limit:
            return "reached the generation limit";
        case StopReason::trial_limit:
            return "spent the trial budget";
        case StopReason::solved:
            return "passed every test";
        default:
            return "stopped by an observer";
    }
}

/// When a run ends. The limits count from the start of the run, not from where it was resumed.
struct Limits {
    static constexpr std::uint64_t none = std::numeric_limits<std::uint64_t>::max();

    /// Generations are numbered from 0, so the last is `generations - 1`.
    std::uint64_t generations = none;
    /// Never exceeded: a request that would go over is not handed out.
    std::uint64_t trials = none;
    /// End once a candidate passes every test of its generation.
    bool stop_when_solved = false;

    /// The reason to start no further generation, if there is one.
    std::optional<StopReason> reached(std::size_t finished, bool is_solved) const {
        if (stop_when_solved && is_solved) return StopReason::solved;
        if (finished >= generations) return StopReason::generation_limit;
        return std::nullopt;
    }

    /// Why a search that hands out no more trials has ended.
    StopReason ending(std::size_t finished, bool is_solved) const {
        return reached(finished, is_solved).value_or(StopReason::trial_limit);
    }

    /// How much of a run is over, from 0 to 1.
    double share_spent(std::size_t finished, std::uint64_t played) const {
        return std::max(static_cast<double>(finished) / static_cast<double>(generations),
                        static_cast<double>(played) / static_cast<double>(trials));
    }

    bool operator==(const Limits&) const = default;
    void serialize(auto& io) { io(generations, trials, stop_when_solved); }
};

}  // namespace evocase

template <>
struct fmt::formatter<evocase::StopReason> : fmt::formatter<std::string_view> {
    auto format(evocase::StopReason reason, fmt::format_context& context) const {
        return fmt::formatter<std::string_view>::format(describe(reason), context);
    }
};
