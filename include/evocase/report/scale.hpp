#pragma once

#include <evocase/core/arithmetic.hpp>
#include <evocase/core/format.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

namespace evocase::detail {

/// Whether a value can be drawn. The bound keeps the distance between two of them finite.
inline bool is_drawable(double value) {
    return std::abs(value) < 1e300;
}

/// The values that an axis must show.
struct Extent {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();

    void take_in(double value) {
        if (!is_drawable(value)) return;
        low = std::min(low, value);
        high = std::max(high, value);
    }
};

/// Maps an axis onto pixels, and finds round numbers for its ticks.
class Scale {
public:
    /// The low end of `extent` is drawn at the pixel `from`, and the high end at `to`.
    Scale(const Extent& extent, bool is_whole, double from, double to)
        : extent_{widened(extent)},
          step_{round_step((extent_.high - extent_.low) / 6, is_whole)},
          from_{from},
          to_{to} {}

    /// Moves both ends out to a tick.
    void end_on_ticks() {
        extent_ = {rounded(std::floor(extent_.low / step_ + slack) * step_),
                   rounded(std::ceil(extent_.high / step_ - slack) * step_)};
    }

    /// Moves the high end out to a tick that is close by, so that 0 to 99 ends at 100.
    void reach_near_tick() {
        const double tick = rounded(std::ceil(extent_.high / step_ - slack) * step_);
        if (tick - extent_.high <= step_ / 5) extent_.high = tick;
    }

    /// A value beyond the axis is drawn at its end.
    double operator()(double value) const {
        const double share = (value - extent_.low) / (extent_.high - extent_.low);
        return from_ + rounded(std::clamp(share, 0.0, 1.0) * (to_ - from_));
    }

    std::vector<double> ticks() const {
        const double first = std::ceil(extent_.low / step_ - slack);
        std::vector<double> values;
        for (int index = 0; first + index <= extent_.high / step_ + slack; ++index) {
            values.push_back((first + index) * step_);
        }
        return values;
    }

    /// Large numbers are counted in thousands (k) or millions (M).
    std::string label(double tick) const {
        if (tick == 0) return "0";
        if (step_ >= 1e10 || step_ < 1e4) return fmt::format("{:.9g}", tick);
        const bool is_in_millions = step_ >= 1e5 && extent_.high >= 1e6;
        return fmt::format("{:.9g}{}", tick / (is_in_millions ? 1e6 : 1e3),
                           is_in_millions ? 'M' : 'k');
    }

private:
    static constexpr double slack = 1e-6;

    /// No values, or values too close to tell apart, still need an axis.
    static Extent widened(const Extent& extent) {
        if (extent.low > extent.high) return {0, 1};
        const double size = std::abs(extent.low);
        if (extent.high - extent.low > std::max(size * 1e-6, 1e-290)) return extent;
        if (size < 1e-280) return {0, 1};
        return {extent.low - size / 8, extent.high + size / 8};
    }

    /// The least of 1, 2 or 5 times a power of ten that reaches `least`.
    static double round_step(double least, bool is_whole) {
        double power = 1;
        while (power > least && !is_whole) power /= 10;
        while (power * 10 < least) power *= 10;
        for (const double factor : {1, 2, 5}) {
            if (power * factor >= least) return power * factor;
        }
        return power * 10;
    }

    Extent extent_;
    double step_;
    double from_;
    double to_;
};

}  // namespace evocase::detail
