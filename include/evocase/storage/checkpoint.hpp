#pragma once

// Opt-in: needs cereal. Include cereal's header for any further container that your state uses.

#include <evocase/core/error.hpp>
#include <evocase/core/text.hpp>
#include <evocase/io/file.hpp>

#include <boost/crc.hpp>
#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/deque.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <sstream>
#include <string>
#include <string_view>

namespace evocase {

/// A checkpoint that is damaged, or not for this run. The file is left as it is.
struct CheckpointError : InputError {
    using InputError::InputError;
};

using CheckpointWriter = cereal::PortableBinaryOutputArchive;
using CheckpointReader = cereal::PortableBinaryInputArchive;

inline constexpr unsigned checkpoint_format = 1;
inline constexpr std::size_t largest_checkpoint = std::size_t{16} << 30;

namespace detail {

inline constexpr std::string_view checkpoint_mark = "evocase checkpoint";

inline std::string format_line() {
    return fmt::format("format {}", checkpoint_format);
}

inline std::string checksum_line(std::string_view body) {
    boost::crc_32_type checksum;
    checksum.process_bytes(body.data(), body.size());
    return fmt::format("bytes {} crc32 {:08x}", body.size(), checksum.checksum());
}

/// What follows the three lines of the header, once they are found to be right.
inline std::string checkpoint_body(const std::string& path, std::string_view bytes) {
    const auto refuse = [&](const std::string& cause) { return CheckpointError{{path}, cause}; };
    if (take_line(bytes) != checkpoint_mark) {
        throw refuse("not an evocase checkpoint, or a truncated or corrupt one");
    }
    if (take_line(bytes) != format_line()) {
        throw refuse(
            fmt::format("the checkpoint is corrupt, or newer than format {}", checkpoint_format));
    }
    const std::string_view expected = take_line(bytes);
    if (expected != checksum_line(bytes)) {
        throw refuse("the checkpoint is truncated or corrupt: its checksum does not match");
    }
    return std::string{bytes};
}

inline void check_settings(CheckpointReader& reader, std::string_view settings) {
    std::string stored;
    reader(stored);
    if (stored == settings) return;
    std::string_view saved = stored;
    std::string_view was;
    std::string_view is;
    while (was == is && !(saved.empty() && settings.empty())) {
        was = take_line(saved);
        is = take_line(settings);
    }
    throw OptionError{fmt::format("it was saved with other settings: '{}', not '{}'", was, is)};
}

/// Opens a checkpoint whose settings match, and has `read(reader, stream)` take the state.
template <class Read>
void read_checkpoint(const std::string& path, std::string_view settings, Read read) {
    std::istringstream stream{checkpoint_body(path, read_file(path, largest_checkpoint))};
    try {
        CheckpointReader reader{stream};
        check_settings(reader, settings);
        read(reader, stream);
    } catch (const OptionError& error) {
        throw CheckpointError{{path}, error.what()};
    } catch (const std::exception& error) {
        throw CheckpointError{{path},
                              fmt::format("it was saved by other components ({})", error.what())};
    }
}

}  // namespace detail

/// The state as portable bytes, with no header.
template <class... State>
std::string serialized(State&&... state) {
    std::ostringstream stream;
    CheckpointWriter{stream}(state...);
    return stream.str();
}

/// A line that changes when the state does: a way to put bulky inputs into a checkpoint's settings.
template <class... State>
std::string fingerprint(State&... state) {
    return detail::checksum_line(serialized(state...)) + '\n';
}

/// Saves a run, and any stateful observers, atomically. `settings` is any text that describes the
/// configuration, best one `name=value` a line; loading refuses a file that has other text.
template <class... State>
void save_checkpoint(const std::string& path, std::string_view settings, State&... state) {
    const std::string body = serialized(std::string{settings}, state...);
    write_file(path, fmt::format("{}\n{}\n{}\n", detail::checkpoint_mark, detail::format_line(),
                                 detail::checksum_line(body)) +
                         body);
}

/// Restores what save_checkpoint saved, into objects built as they were built then. Returns false
/// if there is no such file.
template <class... State>
bool load_checkpoint(const std::string& path, std::string_view settings, State&... state) {
    if (!file_exists(path)) return false;
    detail::read_checkpoint(path, settings, [&](CheckpointReader& reader, std::istream& stream) {
        reader(state...);
        if (stream.peek() != EOF) throw std::runtime_error{"it holds more than they read"};
    });
    return true;
}

/// Throws a CheckpointError unless the file is whole and has these settings.
inline void verify_checkpoint(const std::string& path, std::string_view settings) {
    detail::read_checkpoint(path, settings, [](CheckpointReader&, std::istream&) {});
}

}  // namespace evocase
