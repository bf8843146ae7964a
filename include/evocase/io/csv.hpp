#pragma once

#include <evocase/core/format.hpp>

#include <cmath>
#include <concepts>
#include <string>
#include <string_view>
#include <type_traits>

namespace evocase {

/// Text as one CSV field. Text that a spreadsheet would run as a formula gets an apostrophe.
inline std::string csv_field(std::string_view text) {
    std::string field;
    if (text.find_first_of("=+-@\t\r") == 0) field += '\'';
    for (const char letter : text) field.append(letter == '"' ? 2 : 1, letter);
    return text.find_first_of(",;\"\t\r\n") == std::string_view::npos ? field : '"' + field + '"';
}

/// The shortest spelling that reads back as the same number. NaN, for "no value", is left empty.
inline std::string csv_field(double number) {
    return std::isnan(number) ? std::string{} : fmt::format("{}", number);
}

template <std::integral Integer>
std::string csv_field(Integer number) {
    return std::to_string(number);
}

/// One line of CSV, with its line end.
template <class... Values>
std::string csv_row(const Values&... values) {
    std::string row;
    ((row += csv_field(values), row += ','), ...);
    row.back() = '\n';
    return row;
}

}  // namespace evocase
