#pragma once

#include <evocase/core/error.hpp>

#include <string_view>
#include <type_traits>

namespace evocase {

/// Throws an OptionError unless `low` <= `value` <= `high`, which NaN never is.
template <class Number>
void require_between(std::string_view component, std::string_view option,
                     std::type_identity_t<Number> low, std::type_identity_t<Number> high,
                     Number value) {
    if (value >= low && value <= high) return;
    require(false, component, option, fmt::format("between {} and {}", low, high), value);
}

}  // namespace evocase
