#pragma once

#include <evocase/sim/snake/course.hpp>
#include <evocase/sim/snake/engine.hpp>
#include <evocase/sim/snake/episode.hpp>
#include <evocase/sim/snake/job.hpp>
#include <evocase/sim/snake/trajectory.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <tuple>
#include <vector>

namespace evocase::snake::detail {

/// An order of jobs that changes no result and saves time. Long episodes go first, so that the
/// lanes finish together. Like gaits go together, as all lanes pay for any one lane's contacts.
inline std::vector<std::size_t> running_order(std::span<const Job> jobs) {
    std::vector<std::tuple<double, int, double, std::size_t>> keys;
    keys.reserve(jobs.size());
    for (const Job& job : jobs) {
        const Gait& gait = job.gait;
        const double wave = std::abs(gait.amplitude) * (1 - 0.6 * std::abs(gait.phase_lag));
        const auto coiling = static_cast<int>(4 * (std::abs(gait.offset) + wave));
        const double first_bend = gait.offset < 0 ? -gait.amplitude : gait.amplitude;
        keys.emplace_back(-job.course->corridor().time_limit, -coiling,
                          coiling % 2 == 0 ? first_bend : -first_bend, keys.size());
    }
    std::sort(keys.begin(), keys.end());
    std::vector<std::size_t> order;
    order.reserve(jobs.size());
    for (const auto& key : keys) order.push_back(std::get<3>(key));
    return order;
}

/// Runs any number of jobs through the lanes of an engine. A lane takes the next job as soon as its
/// episode ends, so that none waits for the slowest.
class Batch {
public:
    Batch(Engine& engine, std::size_t lanes, const Robot& robot, std::span<const Job> jobs,
          std::span<Episode> episodes)
        : engine_{engine},
          robot_{robot},
          jobs_{jobs},
          episodes_{episodes},
          order_{running_order(jobs)},
          lanes_(lanes),
          frame_{0, std::vector<Pose>(robot.links()), std::vector<JointState>(robot.joints()),
                 std::vector<double>(robot.joints())} {}

    void run() {
        for (std::size_t lane = 0; lane < lanes_.size() && lane < jobs_.size(); ++lane) {
            refill(lane);
        }
        while (finished_ < jobs_.size()) {
            const Events events = engine_.advance();
            for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
                if (lanes_[lane].job == nullptr) continue;
                after_step(lane, (events.reached >> lane & 1U) != 0,
                           (events.faulted >> lane & 1U) != 0);
            }
        }
    }

private:
    struct Lane {
        const Job* job = nullptr;
        Episode* episode = nullptr;
        /// A copy, so that a controller with a memory starts every episode afresh.
        AnyController controller{};
        std::size_t steps = 0;
        std::size_t step_limit = 0;
        std::size_t cut_off_step = 0;
        Point first_centre{};
        Point first_head{};

        const Corridor& corridor() const { return job->course->corridor(); }
        double time() const { return static_cast<double>(steps) * control_step; }
    };

    void refill(std::size_t lane) {
        if (started_ == jobs_.size()) {
            lanes_[lane] = {};
            return engine_.park(lane);
        }
        const std::size_t index = order_[started_++];
        const Job& job = jobs_[index];
        const Corridor& corridor = job.course->corridor();
        engine_.start(lane, *job.course, job.gait);
        engine_.read(lane, frame_);
        lanes_[lane] = {.job = &job,
                        .episode = &episodes_[index],
                        .controller = job.controller,
                        .step_limit = corridor.step_limit(),
                        .cut_off_step = corridor.cut_off_step(),
                        .first_centre = centre_of_mass(),
                        .first_head = head()};
        show(lane);
        consult_controller(lane);
    }

    void after_step(std::size_t lane, bool reached, bool faulted) {
        Lane& state = lanes_[lane];
        ++state.steps;
        if (!faulted) show(lane);
        if (!faulted && !reached && state.steps < state.step_limit && !is_cut_off(lane)) {
            return consult_controller(lane);
        }
        *state.episode = faulted ? fault(state) : ending(lane, reached);
        ++finished_;
        refill(lane);
    }

    void read(std::size_t lane) {
        engine_.read(lane, frame_);
        frame_.time = lanes_[lane].time();
    }

    void show(std::size_t lane) {
        const Watcher& watcher = lanes_[lane].job->watcher;
        if (!watcher) return;
        read(lane);
        watcher(frame_);
    }

    void consult_controller(std::size_t lane) {
        const AnyController& controller = lanes_[lane].controller;
        if (!controller) return;
        read(lane);
        controller(frame_.time, frame_.joints, frame_.targets);
        for (double& target : frame_.targets) {
            target = std::clamp(target, -joint_limit, joint_limit);
        }
        engine_.command(lane, frame_.targets);
    }

    bool is_cut_off(std::size_t lane) {
        if (lanes_[lane].steps != lanes_[lane].cut_off_step) return false;
        read(lane);
        return lanes_[lane].corridor().room->contains(head());
    }

    Episode ending(std::size_t lane, bool reached) {
        const Lane& state = lanes_[lane];
        read(lane);
        const Point centre = centre_of_mass();
        return {.reached = reached,
                .time = state.time(),
                .distance = reached ? 0 : state.corridor().distance_to_goal(head()),
                .displacement = {centre.x - state.first_centre.x, centre.y - state.first_centre.y},
                .head = head()};
    }

    static Episode fault(const Lane& state) {
        return {.faulted = true,
                .time = state.time(),
                .distance = state.corridor().distance_to_goal(state.first_head),
                .head = state.first_head};
    }

    Point head() const { return {frame_.links[0].centre[0], frame_.links[0].centre[1]}; }

    Point centre_of_mass() const {
        const Vector3 centre = snake::centre_of_mass(robot_, frame_);
        return {centre[0], centre[1]};
    }

    Engine& engine_;
    const Robot& robot_;
    std::span<const Job> jobs_;
    std::span<Episode> episodes_;
    std::vector<std::size_t> order_;
    std::vector<Lane> lanes_;
    std::size_t started_ = 0;
    std::size_t finished_ = 0;
    /// The robot of whichever lane was read last.
    Frame frame_;
};

}  // namespace evocase::snake::detail
