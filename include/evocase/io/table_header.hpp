#pragma once

#include <evocase/core/error.hpp>
#include <evocase/core/text.hpp>
#include <evocase/io/records.hpp>
#include <evocase/io/text_file.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace evocase {

/// The columns that a reader looks for. Any others are ignored.
struct TableColumns {
    std::vector<std::string> required;
    std::vector<std::string> optional = {};
};

namespace detail {

/// Lines searched for the header, which may stand below a title and notes.
inline constexpr std::size_t header_search_lines = 100;
inline constexpr std::size_t longest_table_line = std::size_t{1} << 20;
inline constexpr std::size_t most_table_lines = 2'000'000;

/// "Phase Lag", "phase-lag", "phase.lag" and "phaseLag" all name the column phase_lag. NumPy puts
/// a '#' before the first name.
inline std::string column_key(std::string_view name) {
    std::string key = lower_case(name);
    std::erase_if(key, [](char letter) {
        return std::string_view{" _-.#"}.find(letter) != std::string_view::npos;
    });
    return key;
}

struct TableHeader {
    Place place;
    char separator = ',';
    std::vector<std::string> keys = {};
    /// Where the line below the header starts in the text.
    std::size_t body = 0;

    std::optional<std::size_t> find(std::string_view name) const {
        const auto found = std::find(keys.begin(), keys.end(), column_key(name));
        if (found == keys.end()) return std::nullopt;
        return static_cast<std::size_t>(found - keys.begin());
    }

    std::vector<std::string> lacking(std::vector<std::string> names) const {
        std::erase_if(names, [&](const std::string& name) { return find(name).has_value(); });
        return names;
    }
};

inline std::vector<std::string> header_keys(std::string_view line, char separator) {
    if (line.starts_with("# ")) line.remove_prefix(2);
    auto keys = RecordReader{line, separator}.next().value_or(std::vector<std::string>{});
    for (std::string& key : keys) key = column_key(key);
    return keys;
}

inline void check_limits(const TextFile& file) {
    std::string_view rest = file.text;
    for (std::size_t line = 1; !rest.empty(); ++line) {
        if (take_line(rest).size() > longest_table_line) {
            throw InputError{{file.name, line}, "the line is longer than the limit of 1 MiB"};
        }
        if (line > most_table_lines) {
            throw InputError{{file.name, line},
                             fmt::format("more than the limit of {} lines", most_table_lines)};
        }
    }
}

/// The first line, and its separator, that names the most of the required columns.
inline TableHeader likeliest_header(const TextFile& file,
                                    const std::vector<std::string>& required) {
    Place place{file.name, 1};
    TableHeader best{place};
    std::size_t fewest_lacking = required.size();
    std::string_view rest = file.text;
    for (std::size_t line = 1; line <= header_search_lines && !rest.empty(); ++line) {
        const std::string_view text = take_line(rest);
        place.line = line;
        for (const char separator : {',', ';', '\t', '|', ' '}) {
            TableHeader header{place, separator, {}, file.text.size() - rest.size()};
            header.keys = header_keys(text, separator);
            const std::size_t lacking = header.lacking(required).size();
            if (lacking == 0) return header;
            if (lacking >= fewest_lacking) continue;
            fewest_lacking = lacking;
            best = std::move(header);
        }
    }
    return best;
}

inline TableHeader find_header(const TextFile& file, const TableColumns& columns) {
    if (trim(file.text).empty()) throw InputError{{file.name, 1}, "the file is empty"};
    check_limits(file);
    TableHeader header = likeliest_header(file, columns.required);
    const std::vector<std::string> lacking = header.lacking(columns.required);
    if (!lacking.empty()) {
        const char* cause = header.keys.empty() ? "found no header row naming the columns"
                                                : "the header lacks the column";
        throw InputError{header.place, fmt::format("{} {}", cause, fmt::join(lacking, ", "))};
    }
    for (const auto* names : {&columns.required, &columns.optional}) {
        for (const std::string& name : *names) {
            if (std::count(header.keys.begin(), header.keys.end(), column_key(name)) < 2) continue;
            throw InputError{header.place, fmt::format("the column {} appears twice", name)};
        }
    }
    return header;
}

}  // namespace detail
}  // namespace evocase
