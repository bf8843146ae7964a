#pragma once

#include <evocase/core/error.hpp>

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace evocase::gp::detail {

/// Cuts program text into brackets and words. A token is a view of the text, empty at its end.
class Tokens {
public:
    Tokens(std::string_view text, std::string_view source) : text_{text}, source_{source} {}

    std::string_view peek() {
        skip_blanks();
        std::size_t end = position_;
        while (end < text_.size() && !ends_word(end)) ++end;
        return text_.substr(position_, std::max<std::size_t>(end - position_, 1));
    }

    std::string_view next() {
        const std::string_view token = peek();
        position_ += token.size();
        return token;
    }

    /// Whether nothing but blanks and a comment is left on this line.
    bool at_line_end() {
        const std::size_t start = position_;
        skip_blanks();
        const std::string_view skipped = text_.substr(start, position_ - start);
        return position_ == text_.size() || skipped.find('\n') != std::string_view::npos;
    }

    [[noreturn]] void refuse(std::string_view token, std::string_view cause) const {
        const std::string_view before{text_.data(), token.data()};
        const auto breaks =
            static_cast<std::size_t>(std::count(before.begin(), before.end(), '\n'));
        const std::size_t line_start = before.rfind('\n') + 1;
        throw InputError{{std::string{source_}, breaks + 1, before.size() - line_start + 1}, cause};
    }

private:
    // Text copied from a web page or a PDF often has no-break spaces.
    std::size_t blank_length(std::size_t position) const {
        const char letter = text_[position];
        if (letter == ' ' || (letter >= '\t' && letter <= '\r')) return 1;
        return letter == '\xC2' && text_.substr(position, 2) == "\xC2\xA0" ? 2 : 0;
    }

    bool ends_word(std::size_t position) const {
        const char letter = text_[position];
        return letter == '(' || letter == ')' || letter == ';' || blank_length(position) > 0;
    }

    void skip_blanks() {
        while (position_ < text_.size()) {
            if (text_[position_] == ';') {
                position_ = std::min(text_.find('\n', position_), text_.size());
            } else if (const std::size_t length = blank_length(position_); length > 0) {
                position_ += length;
            } else {
                return;
            }
        }
    }

    std::string_view text_;
    std::string_view source_;
    std::size_t position_ = 0;
};

}  // namespace evocase::gp::detail
