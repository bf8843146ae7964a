#pragma once

#include <evocase/core/text.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace evocase::detail {

/// Cuts text into the records of RFC 4180, whose quoted fields may hold separators, doubled quotes
/// and line ends. Boost.Tokenizer knows neither doubled quotes nor quoted line ends.
class RecordReader {
public:
    /// A `separator` of ' ' stands for any run of spaces and tabs.
    RecordReader(std::string_view text, char separator) : rest_{text}, separator_{separator} {}

    bool at_end() const { return rest_.empty(); }

    /// The line on which the next record starts.
    std::size_t line() const { return line_; }

    /// The trimmed fields of the next record, or nothing if a quote is never closed.
    std::optional<std::vector<std::string>> next() {
        std::vector<std::string> fields;
        do {
            skip_padding();
            std::string field;
            if (take('"') && !read_quoted(field)) return std::nullopt;
            field += read_plain();
            fields.emplace_back(trim(field));
        } while (take_separator());
        if (take('\n')) ++line_;
        return fields;
    }

private:
    bool take(char letter) {
        if (!rest_.starts_with(letter)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    void skip_padding() {
        while (take(' ') || (separator_ != '\t' && take('\t'))) {
        }
    }

    bool take_separator() {
        if (separator_ != ' ') return take(separator_);
        skip_padding();
        return !rest_.empty() && !rest_.starts_with('\n');
    }

    std::string_view read_plain() {
        std::size_t length = 0;
        while (length < rest_.size() && !ends_field(rest_[length])) ++length;
        const std::string_view field = rest_.substr(0, length);
        rest_.remove_prefix(length);
        return field;
    }

    bool ends_field(char letter) const {
        return letter == '\n' || letter == separator_ || (separator_ == ' ' && letter == '\t');
    }

    bool read_quoted(std::string& field) {
        while (true) {
            const std::size_t quote = rest_.find('"');
            if (quote == std::string_view::npos) return false;
            const std::string_view part = rest_.substr(0, quote);
            line_ += static_cast<std::size_t>(std::count(part.begin(), part.end(), '\n'));
            field += part;
            rest_.remove_prefix(quote + 1);
            if (!take('"')) return true;
            field += '"';
        }
    }

    std::string_view rest_;
    char separator_;
    std::size_t line_ = 1;
};

}  // namespace evocase::detail
