#pragma once

#include <string_view>

namespace evocase {

inline constexpr std::string_view version = "0.1.0";

}  // namespace evocase
