#pragma once

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/fisher_f.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/quadrature/gauss.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

// Tails of the distributions behind the tests. Degrees of freedom are called `freedom`.
namespace evocase::detail {

// Long double differs between processors, and is slow to compile.
using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

inline double f_tail(double f, double between_freedom, double within_freedom) {
    if (std::isinf(f)) return 0;
    using F = boost::math::fisher_f_distribution<double, InDoubles>;
    return cdf(complement(F{between_freedom, within_freedom}, f));
}

inline double chi_squared_tail(double value, double freedom) {
    using ChiSquared = boost::math::chi_squared_distribution<double, InDoubles>;
    return cdf(complement(ChiSquared{freedom}, value));
}

/// The t that leaves `tail` of the distribution above it.
inline double t_with_tail(double tail, double freedom) {
    using T = boost::math::students_t_distribution<double, InDoubles>;
    return quantile(complement(T{freedom}, tail));
}

template <class Function>
double integrate(Function function, double low, double high) {
    constexpr int panels = 12;
    double sum = 0;
    for (int panel = 0; panel < panels; ++panel) {
        sum += boost::math::quadrature::gauss<double, 20>::integrate(
            function, low + (high - low) * panel / panels,
            low + (high - low) * (panel + 1) / panels);
    }
    return sum;
}

/// The chance that the range of `groups` standard normal values exceeds `range`.
inline double normal_range_tail(double range, double groups) {
    const auto below = [](double z) { return std::erfc(-z / std::numbers::sqrt2) / 2; };
    const auto largest_at = [&](double z) {
        const double density =
            std::exp(-z * z / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
        return groups * density *
               (std::pow(below(z), groups - 1) - std::pow(below(z) - below(z - range), groups - 1));
    };
    return integrate(largest_at, -9, 9);
}

/// The tail of the studentised range, which Boost.Math lacks: the normal range's tail, averaged
/// over the distribution of the estimated standard deviation.
inline double studentised_range_tail(double q, double groups, double freedom) {
    if (std::isinf(q)) return 0;
    const boost::math::chi_squared_distribution<double, InDoubles> variance{freedom};
    const auto at = [&](double deviation) {
        const double density =
            pdf(variance, freedom * deviation * deviation) * 2 * freedom * deviation;
        return density * normal_range_tail(q * deviation, groups);
    };
    const double reach = 9 / std::sqrt(2 * freedom);
    return std::clamp(integrate(at, std::max(0.0, 1 - reach), 1 + reach), 0.0, 1.0);
}

}  // namespace evocase::detail
