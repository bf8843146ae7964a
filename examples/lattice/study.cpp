// evocase-lattice study: the paper's experiment.

#include "experiment.hpp"

#include <evocase/study/comparison_tables.hpp>

#include <CLI/CLI.hpp>

#include <cstddef>
#include <memory>

void add_study_command(CLI::App& app) {
    using namespace evocase;
    const auto experiment = std::make_shared<LatticeExperiment>();
    experiment->setups.assign(lattice::paper_setups.begin(), lattice::paper_setups.end());
    experiment->flags.seeds = 8;
    CLI::App& command = *app.add_subcommand("study", "Compare set-ups over many seeds");
    experiment->add_to(command, "--setups");
    // A generation's champion is picked on ten worlds, so one alone is a noisy measure of a run.
    const auto window = std::make_shared<std::size_t>(5);
    add_setting(command, "Held-out worlds", "--window", *window,
                "A run's score is the mean over this many last generations")
        ->check(CLI::PositiveNumber);
    command.footer(
        "Examples:\n"
        "  evocase-lattice study --out runs/paper\n"
        "  evocase-lattice study --setups R2,C2 --seeds 30 --keep-connected --out runs/pair\n"
        "  mpirun -n 4 evocase-lattice study --seeds 200 --out runs/large --resume");
    command.callback([experiment, window, &command] {
        experiment->run(command,
                        [&](LatticeSession& session, const LatticeSession::Result& result) {
                            session.write("champions.txt", champion_lines(result));
                            const auto tables = comparison_tables(result.held_out_groups(*window),
                                                                  "share of held-out worlds won");
                            const auto text = session.report_text("Lattice robot: study", tables);
                            session.write_report(study_page(experiment->problem(), result, text));
                            session.finish_study(result, tables);
                        });
    });
}
