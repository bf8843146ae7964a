#pragma once

// A command's flags as text: the settings file, and what ties a checkpoint to its run.

#include "run_flags.hpp"

#include <evocase/core/text.hpp>
#include <evocase/core/version.hpp>
#include <evocase/report/page.hpp>

#include <CLI/CLI.hpp>

#include <optional>
#include <sstream>
#include <string>
#include <vector>

/// One spelling for each value, so that 0.50 and .5 are the same setting.
inline std::string toml_value(const std::string& text) {
    if (text == "true" || text == "false") return text;
    const std::optional<double> number = evocase::parse_number(text);
    if (!number) return text.find('"') == std::string::npos ? '"' + text + '"' : "'" + text + "'";
    return text.find_first_of(".eE") == std::string::npos ? text : fmt::format("{}", *number);
}

/// A `name = value` line for each flag that has a value and shapes the search.
inline std::string setting_lines(const CLI::App& command) {
    std::string lines;
    for (const CLI::Option* option : command.get_options()) {
        const std::string& group = option->get_group();
        if (!option->get_configurable() || group == control_group || group == extent_group)
            continue;
        std::vector<std::string> values = option->results();
        if (values.empty()) {
            values = CLI::detail::split(option->get_default_str(), ',');
        } else if (option->get_expected_max() == 0) {
            values = {option->as<bool>() ? "true" : "false"};
        }
        if (values.empty() || values[0].empty()) continue;
        for (std::string& value : values) value = toml_value(value);
        const std::string list = fmt::format("{}", fmt::join(values, ", "));
        lines += fmt::format("{} = {}\n", option->get_single_name(),
                             values.size() > 1 ? '[' + list + ']' : list);
    }
    return lines;
}

/// For flags that the chosen set-up would ignore: refuses them, and keeps them out of the settings.
inline void rule_out_group(CLI::App& command, const std::string& group, const std::string& setup) {
    for (CLI::Option* option : command.get_options()) {
        if (option->get_group() != group) continue;
        if (option->count() > 0) {
            throw CLI::ValidationError{option->get_name(), "does not apply to " + setup};
        }
        option->default_str("");
    }
}

/// What must be the same for a run to be resumed.
inline std::string run_identity(const CLI::App& command) {
    return fmt::format("{} {}\n", command.get_parent()->get_name(), command.get_name()) +
           setting_lines(command);
}

/// A file that --config reads, to repeat the run.
inline std::string settings_file(const CLI::App& command, const evocase::StudyOptions& study) {
    std::string text = fmt::format(
        "# evocase {}\n# To repeat this run: {} {} --config settings.toml --out FOLDER\n[{}]\n",
        evocase::version, command.get_parent()->get_name(), command.get_name(), command.get_name());
    text += setting_lines(command);
    const evocase::Limits& limits = study.limits;
    if (command.get_option_no_throw("--seeds")) text += fmt::format("seeds = {}\n", study.seeds);
    if (limits.generations != limits.none)
        text += fmt::format("generations = {}\n", limits.generations);
    if (limits.trials != limits.none) text += fmt::format("budget = {}\n", limits.trials);
    return text;
}

/// The `name = value` lines of a settings file, for a report.
inline evocase::Facts setting_facts(const std::string& file) {
    evocase::Facts facts;
    std::istringstream lines{file};
    for (std::string line; std::getline(lines, line);) {
        const std::size_t equals = line.find(" = ");
        if (equals == std::string::npos) continue;
        facts.push_back({line.substr(0, equals), line.substr(equals + 3)});
    }
    return facts;
}
