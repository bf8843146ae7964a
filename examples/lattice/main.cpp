// evocase-lattice: programs for a sliding-square robot that must climb through a gap.

#include "../common/program.hpp"

#include <CLI/CLI.hpp>

void add_play_command(CLI::App& app);
void add_evolve_command(CLI::App& app);
void add_study_command(CLI::App& app);

int main(int argc, char** argv) {
    CLI::App app{"Evolve and play programs for a lattice robot", "evocase-lattice"};
    prepare_program(app);
    add_play_command(app);
    add_evolve_command(app);
    add_study_command(app);
    app.footer(
        "Examples:\n"
        "  evocase-lattice evolve --out runs/program\n"
        "  evocase-lattice play --programs runs/program/champion.txt --worlds "
        "runs/program/held-out.csv\n"
        "  evocase-lattice study --out runs/paper");
    return run_program(app, argc, argv);
}
