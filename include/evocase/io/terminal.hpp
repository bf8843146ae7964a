#pragma once

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace evocase {

struct TerminalSize {
    std::size_t columns = 0;
    std::size_t rows = 0;
};

/// Zero unless `stream` is a terminal that can redraw a line.
inline TerminalSize terminal_size(std::FILE* stream) {
    const char* kind = std::getenv("TERM");
    if (kind != nullptr && std::string_view{kind} == "dumb") return {};
    winsize size{};
    if (::ioctl(::fileno(stream), TIOCGWINSZ, &size) != 0) return {};
    return size.ws_col > 0 ? TerminalSize{size.ws_col, size.ws_row} : TerminalSize{80, 24};
}

}  // namespace evocase
