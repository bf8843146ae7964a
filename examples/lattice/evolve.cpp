// evocase-lattice evolve: one set-up with one seed.

#include "experiment.hpp"

#include <CLI/CLI.hpp>

#include <memory>

void add_evolve_command(CLI::App& app) {
    const auto experiment = std::make_shared<LatticeExperiment>();
    experiment->setups = {"best"};
    CLI::App& command = *app.add_subcommand("evolve", "Evolve one program");
    experiment->add_to(command, "--setup");
    command.footer(
        "Examples:\n"
        "  evocase-lattice evolve --setup C2 --seed 7 --out runs/c2\n"
        "  evocase-lattice evolve --setup C2 --seed 7 --out runs/c2 --generations 300 --resume\n"
        "  evocase-lattice evolve --config runs/c2/settings.toml --out runs/c2-again");
    command.callback([experiment, &command] {
        evocase::require(experiment->setups.size() == 1, "evolve", "the number of set-ups",
                         "1 (study takes more)", experiment->setups.size());
        experiment->run(command, [&](LatticeSession& session,
                                     const LatticeSession::Result& result) {
            session.write("champion.txt", champion_lines(result));
            const auto text = session.report_text("Lattice robot: " + result.runs.front().setup);
            session.write_report(run_page(experiment->problem(), result, text));
            session.finish_run(result);
        });
    });
}
