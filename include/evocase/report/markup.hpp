#pragma once

#include <evocase/core/format.hpp>

#include <boost/locale/encoding_utf.hpp>

#include <string>
#include <string_view>

// Whatever a user wrote stays text.
namespace evocase {

namespace detail {

/// One stray byte or control character would make a whole SVG file unreadable.
inline std::string printable(std::string_view text) {
    std::string clean =
        boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size());
    for (char& letter : clean) {
        if (static_cast<unsigned char>(letter) < ' ' && letter != '\n') letter = ' ';
    }
    return clean;
}

}  // namespace detail

/// Text for an HTML or SVG element, or for a quoted attribute.
inline std::string escape_markup(std::string_view text) {
    std::string escaped;
    for (const char letter : detail::printable(text)) {
        if (std::string_view{"&<>\"'"}.find(letter) == std::string_view::npos) {
            escaped += letter;
        } else {
            escaped += "&#" + std::to_string(int{letter}) + ';';
        }
    }
    return escaped;
}

/// A JSON string, with its quotes, that cannot end the script element that it stands in.
inline std::string json_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : detail::printable(text)) {
        if (std::string_view{"&<>\"\\\n"}.find(letter) == std::string_view::npos) {
            quoted += letter;
        } else {
            quoted += fmt::format("\\u{:04x}", int{letter});
        }
    }
    return quoted + '"';
}

/// A JSON array of `to_json(item)` for each item.
template <class Items, class ToJson>
std::string json_array(const Items& items, ToJson to_json) {
    std::string array = "[";
    for (const auto& item : items) {
        if (array.size() > 1) array += ',';
        array += to_json(item);
    }
    return array + ']';
}

}  // namespace evocase
