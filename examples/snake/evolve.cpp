// evocase-snake evolve: one strategy with one seed.

#include "experiment.hpp"

#include <evocase/sim/snake/gait_file.hpp>

#include <CLI/CLI.hpp>

#include <memory>
#include <string>

void add_evolve_command(CLI::App& app) {
    const auto experiment = std::make_shared<SnakeExperiment>();
    experiment->strategies = {"best"};
    CLI::App& command = *app.add_subcommand("evolve", "Evolve one gait");
    experiment->add_to(command, "--strategy");
    command.footer(
        "Examples:\n"
        "  evocase-snake evolve --strategy S1 --seed 2 --stop-when-solved --out runs/s1\n"
        "  evocase-snake evolve --strategy sequence --decompose my-corridor.txt --out runs/mine\n"
        "  evocase-snake evolve --config runs/s1/settings.toml --out runs/s1 --resume");
    command.callback([experiment, &command] {
        evocase::require(experiment->strategies.size() == 1, "evolve", "the number of strategies",
                         "1 (study takes more)", experiment->strategies.size());
        experiment->run(command, [&](SnakeSession& session, const SnakeSession::Result& result) {
            const auto& champion = result.runs.front().history.champion;
            session.write("champion.csv", evocase::snake::format_gait(champion.candidate));
            const std::string title = "Snake robot: " + result.runs.front().setup;
            session.write_report(experiment->page(result, session.report_text(title)));
            session.finish_run(result);
        });
    });
}
