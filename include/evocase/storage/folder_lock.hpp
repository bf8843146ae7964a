#pragma once

#include <evocase/core/error.hpp>
#include <evocase/io/file.hpp>

#include <sys/file.h>

#include <cerrno>
#include <filesystem>
#include <string>
#include <system_error>

namespace evocase {

/// Creates a folder, and keeps other processes out of it. The system releases the lock however the
/// process ends, so a killed run never leaves a stale one.
class FolderLock {
public:
    explicit FolderLock(const std::filesystem::path& folder)
        : file_{created(folder) / ".lock", O_RDWR | O_CREAT} {
        if (file_.is_open() && ::flock(file_.number(), LOCK_EX | LOCK_NB) == 0) return;
        if (errno == EWOULDBLOCK)
            throw InputError{{folder}, "another process is using this folder"};
        // Some cluster file systems are mounted without locks. A run there is better than none.
        if (errno == ENOSYS || errno == ENOLCK) return;
        throw InputError{{folder}, "cannot write: " + std::generic_category().message(errno)};
    }

private:
    static const std::filesystem::path& created(const std::filesystem::path& folder) {
        std::error_code error;
        std::filesystem::create_directories(folder, error);
        if (error) throw InputError{{folder}, "cannot create the folder: " + error.message()};
        return folder;
    }

    FileDescriptor file_;
};

}  // namespace evocase
