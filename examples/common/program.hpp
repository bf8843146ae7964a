#pragma once

// What both programs do around their subcommands.

#include <evocase/core/format.hpp>
#include <evocase/core/version.hpp>

#include <CLI/CLI.hpp>

#include <cstdio>
#include <exception>
#include <string>

/// Call this before adding subcommands, which inherit from it.
inline void prepare_program(CLI::App& app) {
    app.require_subcommand(1);
    app.fallthrough();
    app.set_version_flag("--version", fmt::format("evocase {}", evocase::version));
    app.set_config("--config", "", "Read flags from a file, such as a run's settings.toml");
    app.allow_config_extras(CLI::config_extras_mode::error);
    // CLI11 would quietly ignore the section of a subcommand that is not being run.
    app.parse_complete_callback([&app] {
        for (const CLI::App* command : app.get_subcommands({})) {
            if (command->parsed() || command->count_all() == 0) continue;
            throw CLI::ConfigError{"the --config file is for the command " + command->get_name()};
        }
    });
}

/// Runs the chosen subcommand, and returns the exit code.
inline int run_program(CLI::App& app, int argc, char** argv) {
    try {
        app.parse(argc, argv);
        if (std::fflush(stdout) == 0) return 0;
        std::perror("standard output");
    } catch (const CLI::ParseError& error) {
        return app.exit(error);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}: {}\n", app.get_name(), error.what());
    }
    return 1;
}
