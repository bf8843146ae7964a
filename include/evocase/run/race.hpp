#pragma once

#include <evocase/core/search.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace evocase {

/// The halvings that leave one of `entrants`.
constexpr std::size_t race_rounds(std::size_t entrants) {
    return entrants < 2 ? 1 : static_cast<std::size_t>(std::bit_width(entrants - 1));
}

/// Picks a champion by sequential halving (Karnin, Koren and Somekh 2013). In each round all the
/// entrants play the same fresh tests, and the worse half leaves. The rounds get equal shares of
/// the trials. Most wins over all rounds decide, then the total score, then the order of entry.
template <class Candidate, class Test>
class Race {
public:
    Race() = default;

    /// Takes as many of the entrants as `trials` can pay for. `spent` is what came before.
    Race(std::vector<Candidate> entrants, std::uint64_t trials, Sense sense, std::uint64_t seed,
         const Tally& spent = {})
        : entrants_{std::move(entrants)}, sense_{sense}, seed_{seed}, spent_{spent} {
        while (race_rounds(entrants_.size()) * entrants_.size() > trials) entrants_.pop_back();
        trials_per_round_ = trials / race_rounds(entrants_.size());
        totals_.resize(entrants_.size());
        is_over_ = entrants_.empty();
    }

    std::optional<Request<Candidate, Test>> ask(const std::function<Test(Rng&)>& make_test) {
        if (is_over_) return std::nullopt;
        if (cells_.empty()) {
            Rng rng{derive_seed(seed_, 2 * played_)};
            tests_.clear();
            while (tests_.size() < trials_per_round_ / entrants_.size())
                tests_.push_back(make_test(rng));
            standings_.outcomes = Outcomes{entrants_.size(), tests_.size(), sense_};
            standings_.sizes = sizes_of(entrants_);
            // A race has no fitness, and NaN keeps it out of the fitness curves.
            standings_.fitness.values.assign(entrants_.size(), std::nan(""));
            list_open_cells(standings_.outcomes, cells_);
        }
        return {{entrants_, tests_, cells_, derive_seed(seed_, 2 * played_ + 1)}};
    }

    /// Returns whether the race is over.
    bool tell(std::span<const Outcome> outcomes) {
        check_told(!cells_.empty(), cells_.size(), outcomes.size());
        Outcomes& matrix = standings_.outcomes;
        spent_.record(outcomes, cells_, matrix);
        for (const auto [row, column] : std::exchange(cells_, {})) {
            totals_[row].wins += matrix.passed(row, column) ? 1U : 0U;
            totals_[row].score += matrix.score(row, column);
        }
        played_ += tests_.size();
        Indices order = ranking();
        is_over_ = entrants_.size() <= 2;
        champion_ = {entrants_[order[0]], totals_[order[0]].wins, played_, std::nan("")};
        if (is_over_) return true;
        order.resize((order.size() + 1) / 2);
        entrants_ = gather(entrants_, order);
        totals_ = gather(totals_, order);
        return false;
    }

    /// The last round, and the winner with its record over all the rounds.
    Generation<Candidate, Test> as_generation(std::size_t number) const {
        return {number, spent_, entrants_, tests_, standings_, champion_, true};
    }

    void serialize(auto& io) {
        io(entrants_, sense_, seed_, spent_, trials_per_round_, totals_, played_, is_over_, tests_,
           standings_, cells_, champion_);
    }

private:
    struct Total {
        std::size_t wins = 0;
        double score = 0;

        void serialize(auto& io) { io(wins, score); }
    };

    Indices ranking() const {
        Indices order = all_indices(entrants_.size());
        std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
            if (totals_[a].wins != totals_[b].wins) return totals_[a].wins > totals_[b].wins;
            return is_better(totals_[a].score, totals_[b].score, sense_);
        });
        return order;
    }

    std::vector<Candidate> entrants_;
    Sense sense_ = Sense::maximise;
    std::uint64_t seed_ = 0;
    Tally spent_;
    std::uint64_t trials_per_round_ = 0;
    std::vector<Total> totals_;
    /// Tests that each remaining entrant has played.
    std::size_t played_ = 0;
    bool is_over_ = true;
    std::vector<Test> tests_;
    Standings standings_;
    std::vector<Cell> cells_;
    Champion<Candidate> champion_;
};

}  // namespace evocase
