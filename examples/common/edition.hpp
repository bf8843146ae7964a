#pragma once

// The recommended recipes improve from one edition to the next. A stored run keeps its own.

#include "run_flags.hpp"

#include <evocase/io/text_file.hpp>

#include <CLI/CLI.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

class Edition {
public:
    static constexpr int latest = 2;

    void add_to(CLI::App& command) {
        add_setting(
            command, control_group, "--edition", given_,
            "Of the recommended recipes (default: that of a stored run, or else the latest)")
            ->check(CLI::Range(1, latest));
    }

    int number(const CLI::App& command, const RunFlags& flags) const {
        if (given_) return *given_;
        std::vector<std::string> files = command.get_parent()->get_config_ptr()->results();
        if (flags.resume) files.push_back(flags.out + "/settings.toml");
        for (const std::string& file : files) {
            if (is_of_first_edition(file)) return 1;
        }
        return latest;
    }

private:
    // The settings of version 0.1 name no edition.
    static bool is_of_first_edition(const std::string& path) {
        if (!std::filesystem::is_regular_file(path)) return false;
        const std::string text = evocase::read_text_file(path).text;
        return text.starts_with("# evocase 0.1.") ||
               text.find("\nedition = 1\n") != std::string::npos;
    }

    std::optional<int> given_;
};
