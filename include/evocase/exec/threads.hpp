#pragma once

#include <evocase/core/error.hpp>
#include <evocase/core/executor.hpp>
#include <evocase/exec/thread_pool.hpp>

#ifdef __linux__
#include <sched.h>
#endif

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <span>
#include <thread>

namespace evocase {

/// The cores that this process may use, which under a batch scheduler are not all of them.
inline std::size_t available_cores() {
#ifdef __linux__
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
        return static_cast<std::size_t>(CPU_COUNT(&cores));
    }
#endif
    return std::max(1U, std::thread::hardware_concurrency());
}

/// The executor for one machine. Copies share their threads.
class Threads {
public:
    static constexpr std::size_t most = 4096;

    explicit Threads(std::size_t count = available_cores()) : count_{count} {
        require_between("Threads", "count", 1, most, count);
        pool_ = std::make_shared<detail::ThreadPool>(count - 1);
    }

    std::size_t workers() const { return count_; }

    /// Calls `task` with each index below `count`. If tasks throw, the lowest one's exception
    /// reaches the caller.
    void for_each(std::size_t count, FunctionRef<void(std::size_t)> task) const {
        if (count_ == 1 || count <= 1) return run_alone(count, task);
        detail::Job job{count, task};
        pool_->run(job);
        job.rethrow();
    }

    void fill(std::span<Outcome> outcomes, std::size_t chunk, ChunkWork work) {
        const auto fill_chunk = [&](std::size_t index) {
            const std::size_t first = index * chunk;
            work(first, outcomes.subspan(first, std::min(chunk, outcomes.size() - first)));
        };
        const std::size_t chunks = (outcomes.size() + chunk - 1) / chunk;
        if (count_ == 1) return run_alone(chunks, fill_chunk);

        using Clock = std::chrono::steady_clock;
        const Clock::time_point start = Clock::now();
        const auto trials = static_cast<double>(outcomes.size());
        if (trials * seconds_per_trial_ < seconds_to_wake_threads) {
            run_alone(chunks, fill_chunk);
        } else {
            for_each(chunks, fill_chunk);
        }
        const std::chrono::duration<double> taken = Clock::now() - start;
        if (trials > 0) seconds_per_trial_ = taken.count() / trials;
    }

private:
    static void run_alone(std::size_t count, FunctionRef<void(std::size_t)> task) {
        for (std::size_t index = 0; index < count; ++index) task(index);
    }

    // Work shorter than this, judging by the last batch, is done sooner by the caller alone.
    static constexpr double seconds_to_wake_threads = 30e-6;

    std::size_t count_;
    std::shared_ptr<detail::ThreadPool> pool_;
    double seconds_per_trial_ = 1;
};

}  // namespace evocase
