#pragma once

#include <atomic>
#include <csignal>

namespace evocase {

/// While it lives, SIGINT and SIGTERM only ask the run to stop, so that it can save first.
class StopSignals {
public:
    StopSignals() {
        received_ = 0;
        struct sigaction action {};
        action.sa_handler = [](int signal) { received_ = signal; };
        action.sa_flags = SA_RESTART;
        sigaction(SIGINT, &action, &earlier_interrupt_);
        sigaction(SIGTERM, &action, &earlier_termination_);
    }
    StopSignals(const StopSignals&) = delete;
    StopSignals& operator=(const StopSignals&) = delete;
    ~StopSignals() {
        sigaction(SIGINT, &earlier_interrupt_, nullptr);
        sigaction(SIGTERM, &earlier_termination_, nullptr);
    }

    /// The signal that has arrived, or 0.
    int received() const { return received_; }

private:
    // NOLINTNEXTLINE(readability-identifier-naming): private, though static
    static inline std::atomic<int> received_ = 0;
    struct sigaction earlier_interrupt_ {};
    struct sigaction earlier_termination_ {};
};

}  // namespace evocase
