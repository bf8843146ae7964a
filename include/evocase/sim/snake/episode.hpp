#pragma once

#include <evocase/core/arithmetic.hpp>
#include <evocase/core/outcome.hpp>
#include <evocase/sim/snake/corridor.hpp>
#include <evocase/sim/snake/plan.hpp>

namespace evocase::snake {

/// How one run of one robot ended.
struct Episode {
    bool reached = false;
    /// The state stopped being finite, or a link's centre entered a wall. The robot then counts as
    /// never having left its start.
    bool faulted = false;
    /// When the episode ended.
    double time = 0;
    /// The length of centreline left at the end; 0 if the goal was reached or there is none.
    double distance = 0;
    /// How far the centre of mass moved.
    Point displacement{};
    /// Where the centre of the head was at the end.
    Point head{};

    bool operator==(const Episode&) const = default;
    void serialize(auto& io) { io(reached, faulted, time, distance, displacement, head); }
};

/// The paper's f, to be minimised: the time of arrival, or else the time limit plus the distance
/// left, times the corridor's weight for it.
inline double cost(const Episode& episode, const Corridor& corridor) {
    if (episode.reached) return episode.time;
    return corridor.time_limit + rounded(corridor.distance_weight * episode.distance);
}

inline Outcome outcome_of(const Episode& episode, const Corridor& corridor) {
    return {.score = cost(episode, corridor),
            .passed = episode.reached,
            .effort = episode.time,
            .faulted = episode.faulted};
}

}  // namespace evocase::snake
