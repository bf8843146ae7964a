#pragma once

#include <evocase/sim/lattice/module.hpp>
#include <evocase/sim/lattice/robot.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

namespace evocase::lattice::detail {

/// Notices that a robot is back in an earlier state, from which it can only repeat itself.
class CycleFinder {
public:
    void start(const Robot& robot) {
        modules_ = robot.size();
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
        const int oldest = std::max(now - window, robot.last_timed_turn()) + 1;
        const std::size_t bytes = modules_ * sizeof(Memory);
        for (int then = entry.earlier; then >= oldest; then = entries_[slot(then)].earlier) {
            const Entry& past = entries_[slot(then)];
            if (past.pose != pose) continue;
            if (std::memcmp(memories_at(then), robot.memories().data(), bytes) != 0) continue;
            return entries_[slot(then + (last_turn - then) % (now - then))].pose;
        }
        std::memcpy(static_cast<void*>(memories_at(now)), robot.memories().data(), bytes);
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

    void restart(const Robot& robot) {
        epoch_ = robot.epoch();
        latest_.fill(-1);
    }

    std::size_t modules_ = 0;
    std::uint64_t epoch_ = 0;
    std::array<int, buckets> latest_{};
    std::array<Entry, window> entries_{};
    std::vector<Memory> memories_;
};

}  // namespace evocase::lattice::detail
