#pragma once

#include <evocase/core/bit_matrix.hpp>
#include <evocase/core/indices.hpp>
#include <evocase/core/outcome.hpp>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace evocase {

/// The matrix that every measure, sampler and selector reads: a row for each player, and a column
/// for each opponent. The players are usually candidates and the opponents tests, but see
/// swapped(). A cell that has not run is not passed, and its score is NaN.
class Outcomes {
public:
    Outcomes() = default;
    [[gnu::noinline]] Outcomes(std::size_t rows, std::size_t columns, Sense sense = Sense::maximise)
        : rows_{rows},
          columns_{columns},
          sense_{sense},
          scores_(rows * columns, std::numeric_limits<double>::quiet_NaN()),
          passed_{rows, columns},
          ran_{rows, columns} {}

    std::size_t rows() const { return rows_; }
    std::size_t columns() const { return columns_; }
    Sense sense() const { return sense_; }

    double score(std::size_t row, std::size_t column) const { return scores(row)[column]; }
    bool passed(std::size_t row, std::size_t column) const { return passed_.get(row, column); }
    bool ran(std::size_t row, std::size_t column) const { return ran_.get(row, column); }

    std::span<const double> scores(std::size_t row) const {
        return std::span{scores_}.subspan(row * columns_, columns_);
    }
    Bits passes(std::size_t row) const { return passed_.row(row); }
    std::size_t wins(std::size_t row) const { return passed_.count(row); }

    /// Whether there are opponents, and the row beat them all.
    bool is_undefeated(std::size_t row) const { return columns_ > 0 && wins(row) == columns_; }

    /// Compares a row with one of a matrix with the same columns. NaN equals nothing.
    bool has_same_row(std::size_t row, const Outcomes& other, std::size_t other_row) const {
        const auto are_equal = [](auto a, auto b) {
            return std::equal(a.begin(), a.end(), b.begin());
        };
        return are_equal(scores(row), other.scores(other_row)) &&
               are_equal(passes(row), other.passes(other_row));
    }

    void set(std::size_t row, std::size_t column, double score, bool passed) {
        scores_[row * columns_ + column] = score;
        passed_.set(row, column, passed);
        ran_.set(row, column);
    }

    /// Marks a column as not run, for a new test to take its place.
    void clear_column(std::size_t column) {
        for (std::size_t row = 0; row < rows_; ++row) {
            set(row, column, std::numeric_limits<double>::quiet_NaN(), false);
            ran_.set(row, column, false);
        }
    }

    void add_rows(std::size_t count) {
        Outcomes taller{rows_ + count, columns_, sense_};
        for (std::size_t row = 0; row < rows_; ++row) taller.assign_row(row, *this, row);
        *this = std::move(taller);
    }

    /// Copies a row of a matrix with the same columns.
    void assign_row(std::size_t row, const Outcomes& source, std::size_t source_row) {
        std::copy_n(source.scores(source_row).data(), columns_, scores_.data() + row * columns_);
        passed_.assign_row(row, source.passed_.row(source_row));
        ran_.assign_row(row, source.ran_.row(source_row));
    }

    /// Copies one cell, if it has run.
    void assign_cell(std::size_t row, std::size_t column, const Outcomes& source,
                     std::size_t source_row, std::size_t source_column) {
        if (!source.ran(source_row, source_column)) return;
        set(row, column, source.score(source_row, source_column),
            source.passed(source_row, source_column));
    }

    Outcomes select_rows(const Indices& chosen) const {
        Outcomes selected{chosen.size(), columns_, sense_};
        for (std::size_t row = 0; row < chosen.size(); ++row) {
            selected.assign_row(row, *this, chosen[row]);
        }
        return selected;
    }

    /// The same trials from the other side: a test passes where its candidate failed, and wants
    /// the score to go the other way.
    Outcomes swapped() const {
        Outcomes other{columns_, rows_, opposite(sense_)};
        for (std::size_t row = 0; row < rows_; ++row) {
            for_each_bit(ran_.row(row), [&](std::size_t column) {
                other.set(column, row, score(row, column), !passed(row, column));
            });
        }
        return other;
    }

    void serialize(auto& io) { io(rows_, columns_, sense_, scores_, passed_, ran_); }

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    Sense sense_ = Sense::maximise;
    std::vector<double> scores_;
    BitMatrix passed_;
    BitMatrix ran_;
};

}  // namespace evocase
