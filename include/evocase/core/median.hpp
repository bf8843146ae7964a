#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace evocase {

/// NaN if there are no values.
inline double median(std::vector<double> values) {
    if (values.empty()) return std::nan("");
    std::sort(values.begin(), values.end());
    return values[(values.size() - 1) / 2] / 2 + values[values.size() / 2] / 2;
}

}  // namespace evocase
