#pragma once

#include <evocase/core/bit_matrix.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace evocase::detail {

/// Sums the weights that a row of bits selects, eight at a time, from a table of every byte's sum
/// (the method of the Four Russians). Equal rows get equal sums, bit for bit.
class SubsetSums {
public:
    void assign(std::span<const double> weights) {
        tables_.resize((weights.size() + 63) / 64 * 8);
        for (std::size_t first = 0; first < weights.size(); first += 8) {
            std::array<double, 256>& table = tables_[first / 8];
            for (std::size_t bit = 0; bit < std::min<std::size_t>(8, weights.size() - first);
                 ++bit) {
                const std::size_t half = std::size_t{1} << bit;
                for (std::size_t rest = 0; rest < half; ++rest) {
                    table[half + rest] = table[rest] + weights[first + bit];
                }
            }
        }
    }

    double sum(Bits bits) const {
        double sum = 0;
        const std::array<double, 256>* table = tables_.data();
        for (const std::uint64_t word : bits) {
            const auto part = [&](std::size_t byte) {
                return table[byte][word >> (8 * byte) & 255];
            };
            sum += ((part(0) + part(1)) + (part(2) + part(3))) +
                   ((part(4) + part(5)) + (part(6) + part(7)));
            table += 8;
        }
        return sum;
    }

private:
    std::vector<std::array<double, 256>> tables_;
};

/// What one of `holders` gets of a prize. With no holders nobody claims it.
inline double share_among(std::size_t holders) {
    return holders == 0 ? 0 : 1 / static_cast<double>(holders);
}

}  // namespace evocase::detail
