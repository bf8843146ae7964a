#pragma once

#include <evocase/core/error.hpp>
#include <evocase/io/file.hpp>
#include <evocase/storage/checkpoint_folder.hpp>
#include <evocase/storage/folder_lock.hpp>

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace evocase {

/// What to do with a folder that holds an earlier run.
enum class EarlierRun : std::uint8_t { refuse, resume, overwrite };

/// The folder of one run or study, locked for as long as this object lives.
class RunFolder {
public:
    /// `results` names the files that a finished run leaves. No others are ever removed.
    RunFolder(std::filesystem::path path, EarlierRun earlier,
              const std::vector<std::string>& results)
        : path_{std::move(path)}, lock_{path_} {
        std::vector<std::filesystem::path> found =
            CheckpointFolder::files_in(checkpoints_in(path_));
        const bool can_resume = !found.empty();
        for (const std::string& name : results) {
            if (file_exists(path_ / name)) found.push_back(path_ / name);
        }
        if (found.empty()) return;
        if (earlier == EarlierRun::overwrite) {
            for (const std::filesystem::path& file : found) std::filesystem::remove(file);
        } else if (!can_resume) {
            throw InputError{{path_},
                             "it already holds results, and no checkpoint to resume from; choose "
                             "another folder, or ask to --overwrite"};
        } else if (earlier == EarlierRun::refuse) {
            throw InputError{{path_},
                             "it already holds a run; choose another folder, or ask to --resume or "
                             "--overwrite"};
        }
    }

    static std::filesystem::path checkpoints_in(const std::filesystem::path& folder) {
        return folder / "checkpoints";
    }

    void write(const std::string& name, std::string_view bytes) const {
        const std::filesystem::path file = path_ / name;
        std::filesystem::create_directories(file.parent_path());
        write_file(file, bytes);
    }

private:
    std::filesystem::path path_;
    FolderLock lock_;
};

}  // namespace evocase
