#pragma once

#include <evocase/core/format.hpp>
#include <evocase/io/csv.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

namespace evocase {

/// A small table of results, ready to print, save or put in a report.
struct TextTable {
    /// A name fit for a file, such as "summary".
    std::string name;
    std::string caption;
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows = {};
    /// This many cells at the start of each row are names, and the rest are numbers.
    std::size_t names = 1;

    /// Four significant digits, but never an exponent for a large number. NaN is left empty.
    static std::string number(double value) {
        if (std::isnan(value)) return {};
        return std::abs(value) >= 1000 ? fmt::format("{:.0f}", value)
                                       : fmt::format("{:.4g}", value);
    }

    std::string csv() const {
        std::string text = fmt::format("{}\n", fmt::join(columns, ","));
        for (std::vector<std::string> row : rows) {
            for (std::size_t cell = 0; cell < names; ++cell) row[cell] = csv_field(row[cell]);
            text += fmt::format("{}\n", fmt::join(row, ","));
        }
        return text;
    }

    /// The caption, and aligned columns for a terminal.
    std::string text() const {
        std::vector<std::vector<std::string>> lines{columns};
        lines.insert(lines.end(), rows.begin(), rows.end());
        std::vector<std::size_t> widths(columns.size());
        for (const auto& line : lines) {
            for (std::size_t cell = 0; cell < line.size(); ++cell) {
                widths[cell] = std::max(widths[cell], line[cell].size());
            }
        }
        std::string text = caption + '\n';
        for (const auto& line : lines) {
            for (std::size_t cell = 0; cell < line.size(); ++cell) {
                const std::string padding(widths[cell] - line[cell].size(), ' ');
                text += "  " + (cell < names ? line[cell] + padding : padding + line[cell]);
            }
            text += '\n';
        }
        return text;
    }
};

}  // namespace evocase
