// evocase-snake study: the paper's Table 4.

#include "experiment.hpp"

#include <evocase/sim/snake/gait_file.hpp>
#include <evocase/study/solver_tables.hpp>

#include <CLI/CLI.hpp>

#include <memory>

void add_study_command(CLI::App& app) {
    using namespace evocase;
    const auto experiment = std::make_shared<SnakeExperiment>();
    experiment->strategies.assign(snake::paper_strategies.begin(), snake::paper_strategies.end());
    experiment->flags.seeds = 10;
    experiment->stop_when_solved = true;
    CLI::App& command = *app.add_subcommand("study", "Compare strategies over many seeds");
    experiment->add_to(command, "--strategies");
    command.footer(
        "Examples:\n"
        "  evocase-snake study --out runs/table-4\n"
        "  evocase-snake study --strategies S1,S4 --seeds 30 --preset authors --out runs/order\n"
        "  mpirun -n 4 evocase-snake study --seeds 100 --out runs/large --resume");
    command.callback([experiment, &command] {
        experiment->run(command, [&](SnakeSession& session, const SnakeSession::Result& result) {
            session.write("champions.csv", snake::format_gaits(result.champions()));
            const auto tables = solver_tables(result, "simulated seconds");
            session.write_report(
                experiment->page(result, session.report_text("Snake robot: study", tables)));
            session.finish_study(result, tables);
        });
    });
}
