#pragma once

#include <evocase/sim/lattice/clock_watch.hpp>
#include <evocase/sim/lattice/module.hpp>
#include <evocase/sim/lattice/robot.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

namespace evocase::lattice::detail {

/// Notices that a robot is back in an earlier state, from which it can only repeat itself.
class CycleFinder {
public:
    /// From turn `watched_from` on, the program is under a ClockWatch.
    void start(const Robot& robot, int watched_from) {
        modules_ = robot.size();
        watched_from_ = watched_from;
        memories_.resize(window * modules_);
        restart(robot);
        final_pose(robot, 0);
    }

    /// Call after each turn. If the robot is in a cycle, returns its pose after `last_turn` turns.
    std::optional<Pose> final_pose(const Robot& robot, int last_turn) {
        if (robot.epoch() != epoch_) restart(robot);
        const int now = robot.turns_played();
        const Pose pose = robot.pose();
        int& latest = latest_[bucket(pose)];
        Entry& entry = entries_[slot(now)];
        entry = {pose, latest};
        latest = now;
        const int oldest =
            std::max(now - window, std::min(robot.clock_uses().read, robot.clock_uses().telling)) +
            1;
        for (int then = entry.earlier; then >= oldest; then = entries_[slot(then)].earlier) {
            if (entries_[slot(then)].pose != pose || !repeats(robot, then)) continue;
            return entries_[slot(then + (last_turn - then) % (now - then))].pose;
        }
        std::memcpy(static_cast<void*>(memories_at(now)), robot.memories().data(),
                    robot.memories().size_bytes());
        return std::nullopt;
    }

private:
    /// Longer cycles go unnoticed.
    static constexpr int window = 32;
    static constexpr std::size_t buckets = 64;

    struct Entry {
        Pose pose;
        /// The last turn before this one whose pose fell into the same bucket.
        int earlier;
    };

    static std::size_t slot(int turn) { return static_cast<std::size_t>(turn) % window; }

    static std::size_t bucket(Pose pose) {
        const auto address = reinterpret_cast<std::uintptr_t>(pose.sightlines);
        return (std::uint64_t{address} + std::uint64_t{pose.view} * 1021) * 0x9e3779b97f4a7c15 >>
               58;
    }

    Memory* memories_at(int turn) { return memories_.data() + slot(turn) * modules_; }

    /// Whether a robot that stands as it did after `then` turns will go on as it did.
    bool repeats(const Robot& robot, int then) {
        const ClockUses& uses = robot.clock_uses();
        const std::span<const Memory> memories = robot.memories();
        if (uses.read < then &&
            std::memcmp(memories_at(then), memories.data(), memories.size_bytes()) == 0)
            return true;
        if (then < watched_from_ || uses.telling >= then) return false;
        if (uses.in_thirds >= then && (robot.turns_played() - then) % 3 != 0) return false;
        return std::equal(memories.begin(), memories.end(), memories_at(then),
                          [](const Memory& a, const Memory& b) { return are_alike(a, b); });
    }

    void restart(const Robot& robot) {
        epoch_ = robot.epoch();
        latest_.fill(-1);
    }

    std::size_t modules_ = 0;
    int watched_from_ = 0;
    std::uint64_t epoch_ = 0;
    std::array<int, buckets> latest_{};
    std::array<Entry, window> entries_{};
    std::vector<Memory> memories_;
};

}  // namespace evocase::lattice::detail
