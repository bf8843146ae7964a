#pragma once

#include <evocase/core/function_ref.hpp>

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace evocase::detail {

/// Numbered tasks that any number of threads take in order.
class Job {
public:
    Job(std::size_t count, FunctionRef<void(std::size_t)> task) : count_{count}, task_{task} {}

    /// Runs one task, or returns false if none is left.
    bool run_next() {
        const std::size_t index = next_.fetch_add(1, std::memory_order_relaxed);
        if (index >= count_) return false;
        try {
            task_(index);
        } catch (...) {
            fail(index);
        }
        return true;
    }

    void run_rest() {
        while (run_next()) {
        }
    }

    void rethrow() const {
        if (error_) std::rethrow_exception(error_);
    }

private:
    // Every lower task has been taken, so the lowest failure is the same at any thread count.
    void fail(std::size_t index) {
        next_.store(count_, std::memory_order_relaxed);
        const std::lock_guard lock{mutex_};
        if (error_ && failed_ < index) return;
        error_ = std::current_exception();
        failed_ = index;
    }

    std::size_t count_;
    FunctionRef<void(std::size_t)> task_;
    std::atomic<std::size_t> next_ = 0;
    std::mutex mutex_;
    std::exception_ptr error_;
    std::size_t failed_ = 0;
};

/// Threads that help the caller with one job at a time. They start when first needed.
class ThreadPool {
public:
    explicit ThreadPool(std::size_t helpers) : helpers_{helpers} {}
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    ~ThreadPool() {
        {
            const std::lock_guard lock{mutex_};
            is_closing_ = true;
        }
        posted_.notify_all();
        for (std::thread& thread : threads_) thread.join();
    }

    /// Returns when every task is done.
    void run(Job& job) {
        if (!post(job)) return job.run_rest();
        job.run_rest();
        std::unique_lock lock{mutex_};
        job_ = nullptr;
        idle_.wait(lock, [&] { return busy_ == 0; });
    }

private:
    bool post(Job& job) {
        {
            const std::lock_guard lock{mutex_};
            if (job_ != nullptr || busy_ > 0) return false;
            while (threads_.size() < helpers_) threads_.emplace_back([this] { help(); });
            job_ = &job;
            ++jobs_posted_;
        }
        posted_.notify_all();
        return true;
    }

    void help() {
        std::unique_lock lock{mutex_};
        for (std::size_t seen = 0;;) {
            posted_.wait(lock, [&] { return is_closing_ || (job_ && jobs_posted_ != seen); });
            if (is_closing_) return;
            seen = jobs_posted_;
            Job& job = *job_;
            ++busy_;
            lock.unlock();
            job.run_rest();
            lock.lock();
            if (--busy_ == 0) idle_.notify_all();
        }
    }

    std::size_t helpers_;
    std::mutex mutex_;
    std::condition_variable posted_;
    std::condition_variable idle_;
    Job* job_ = nullptr;
    std::size_t jobs_posted_ = 0;
    std::size_t busy_ = 0;
    bool is_closing_ = false;
    std::vector<std::thread> threads_;
};

}  // namespace evocase::detail
