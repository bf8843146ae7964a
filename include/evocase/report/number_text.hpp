#pragma once

#include <evocase/core/format.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

// Numbers as people read them.
namespace evocase {

/// A share as a percentage with one decimal, such as "54.2%".
inline std::string percentage(double share) {
    return fmt::format("{:.1f}%", 100 * share);
}

/// A whole number with a comma between its thousands.
inline std::string with_commas(unsigned long long number) {
    std::string text = std::to_string(number);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
    return text;
}

/// Such as "0:07", "12:34" or "1:02:03".
inline std::string clock_text(double seconds) {
    const auto whole = static_cast<std::uint64_t>(std::clamp(seconds + 0.5, 0.0, 1e12));
    if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace evocase
