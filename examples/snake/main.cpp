// evocase-snake: gaits for a CPG snake in corridors.

#include "../common/program.hpp"

#include <CLI/CLI.hpp>

void add_play_command(CLI::App& app);
void add_evolve_command(CLI::App& app);
void add_study_command(CLI::App& app);
void add_mjcf_command(CLI::App& app);
void add_generalise_command(CLI::App& app);
void add_agreement_command(CLI::App& app);

int main(int argc, char** argv) {
    CLI::App app{"Evolve and play gaits for a snake robot in corridors", "evocase-snake"};
    prepare_program(app);
    add_play_command(app);
    add_evolve_command(app);
    add_study_command(app);
    add_mjcf_command(app);
    add_generalise_command(app);
    add_agreement_command(app);
    app.footer(
        "Examples:\n"
        "  evocase-snake evolve --out runs/gait\n"
        "  evocase-snake play --gaits runs/gait/champion.csv --corridor long-a\n"
        "  evocase-snake study --out runs/table-4");
    return run_program(app, argc, argv);
}
