#pragma once

#include <evocase/core/concepts.hpp>
#include <evocase/core/state.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <span>
#include <utility>

namespace evocase {

struct RestartOptions {
    /// Generations without progress before the population is thrown away.
    std::size_t patience = 30;
    /// The least gain in the best fitness that is progress, as a share of that fitness. With
    /// infinity, every start lasts `patience` generations after its first.
    double tolerance = 0.01;
    /// Each new population is this many times as large as the last (Auger and Hansen 2005), so a
    /// short run converges and a long one searches widely.
    std::size_t growth = 1;
    /// Growth stops at this size, or a run limited only by generations would exhaust the memory.
    std::size_t largest_population = 10'000;

    void validate() const {
        require_at_least("Restarting", "patience", 1, patience);
        require(tolerance >= 0, "Restarting", "tolerance", "at least 0", tolerance);
        require_at_least("Restarting", "growth", 1, growth);
    }
};

/// Another breeder, started again from random members whenever it stalls. It suits fixed tests and
/// a measure whose values compare across generations. The run's champion outlives a restart.
template <Breeder B>
class Restarting {
public:
    using Genome = typename B::Genome;

    explicit Restarting(B breeder, const RestartOptions& options = {})
        : breeder_{std::move(breeder)}, options_{options} {
        options.validate();
    }

    Genome create(std::size_t slot, Rng& rng) { return breeder_.create(slot, rng); }

    Brood<Genome> breed(std::span<const Genome> members, const Standings& standings, Rng& rng) {
        is_fresh_ = has_stalled(standings.fitness);
        if (!is_fresh_) return breeder_.breed(members, standings, rng);
        record_ = std::numeric_limits<double>::quiet_NaN();
        stalled_ = 0;
        const std::size_t grown =
            std::min(options_.growth * members.size(), options_.largest_population);
        Brood<Genome> brood;
        for (std::size_t slot = 0; slot < std::max(grown, members.size()); ++slot) {
            brood.newborn.push_back(create(slot, rng));
        }
        return brood;
    }

    Indices survivors(const Standings& standings, Rng& rng) {
        if constexpr (requires { breeder_.survivors(standings, rng); }) {
            if (!is_fresh_) return breeder_.survivors(standings, rng);
        }
        return all_indices(standings.size());
    }

    void serialize(auto& io) {
        serialize_component<Breeder<const B>>(io, breeder_);
        io(record_, stalled_, is_fresh_);
    }

private:
    bool has_stalled(const Fitness& fitness) {
        const double best = fitness.values[fitness.best()];
        const bool is_slight =
            std::isinf(options_.tolerance)
                ? !std::isnan(record_)
                : std::abs(best - record_) < options_.tolerance * std::abs(record_);
        if (is_better(best, record_, fitness.sense) && !is_slight) {
            record_ = best;
            stalled_ = 0;
            return false;
        }
        return ++stalled_ >= options_.patience;
    }

    B breeder_;
    RestartOptions options_;
    double record_ = std::numeric_limits<double>::quiet_NaN();
    std::size_t stalled_ = 0;
    bool is_fresh_ = false;
};

}  // namespace evocase
