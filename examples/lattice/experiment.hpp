#pragma once

// What evolve and study share: the flags that describe the search, and running it.

#include "../common/edition.hpp"
#include "../common/session.hpp"
#include "search_flags.hpp"

#include <evocase/experiments/lattice/best.hpp>
#include <evocase/experiments/lattice/first_edition.hpp>
#include <evocase/experiments/lattice/paper.hpp>
#include <evocase/experiments/lattice/report/pages.hpp>
#include <evocase/sim/lattice/files.hpp>
#include <evocase/sim/lattice/passage.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

using LatticeSession = Session<evocase::gp::Tree, evocase::lattice::World>;

struct LatticeExperiment {
    RunFlags flags;
    Edition edition;
    evocase::lattice::PassageOptions task;
    evocase::lattice::PaperOptions search;
    std::vector<std::string> setups;
    std::size_t held_out_count = 500;
    std::uint64_t held_out_set = 0;
    std::string held_out_file;
    std::size_t held_out_every = 1;

    void add_to(CLI::App& command, const char* setup_flag) {
        command
            .add_option(setup_flag, setups,
                        "best, general (best without knowledge of the task), or the paper's R1, R2 "
                        "and C1 to C4")
            ->delimiter(',')
            ->transform(CLI::IsMember({"best", "general", "R1", "R2", "C1", "C2", "C3", "C4"},
                                      CLI::ignore_case))
            ->default_str(fmt::format("{}", fmt::join(setups, ",")));
        add_switch(command, "Options", "--keep-connected", task.keep_connected,
                   "Refuse moves that split the robot");
        flags.add_to(command);
        edition.add_to(command);
        const auto add = [&](const char* name, auto& value, const char* help) {
            add_setting(command, "Held-out worlds", name, value, help);
        };
        add("--held-out-count", held_out_count, "Random worlds that champions are scored on");
        add("--held-out-set", held_out_set, "Another number gives other worlds");
        add("--held-out", held_out_file, "A table of worlds to use instead");
        add("--held-out-every", held_out_every, "Generations between scorings (0: only the last)");
        add_program_flags(command, search);
        add_world_flags(command, search);
    }

    /// The guarded language plays plain trees too, but takes a little longer over them.
    evocase::lattice::Passage problem() const {
        using namespace evocase::lattice;
        return count_of("best") > 0 ? Passage{guarded_language, task} : Passage{task};
    }

    std::size_t count_of(const char* setup) const {
        return static_cast<std::size_t>(std::count(setups.begin(), setups.end(), setup));
    }

    /// Runs the set-ups, and has `finish(session, result)` write the files.
    template <class Finish>
    void run(CLI::App& command, Finish finish) const {
        using namespace evocase;
        search.validate();
        const std::size_t recipes = count_of("best") + count_of("general");
        if (recipes == setups.size()) {
            for (const char* group : {program_group, world_group})
                rule_out_group(command, group, setups.front());
        }
        StudyOptions options = flags.study_options(
            recipes > 0 ? lattice::best_limits : Limits{.generations = lattice::paper_generations});
        options.held_out_every = held_out_every;
        const std::vector<lattice::World> held_out =
            held_out_file.empty() ? lattice::held_out_worlds(held_out_count, held_out_set)
                                  : lattice::read_worlds(held_out_file);
        const int edition_number = edition.number(command, flags);

        on_machine(flags.threads, [&](const Machine& machine) {
            // One run nearly fills a machine, and a few fit its caches and checkpoints better.
            options.runs_at_once = 2 * machine.workers();
            LatticeSession session{command, flags, machine, options};
            if (recipes > 0) session.record_edition(edition_number);
            session.depend_on("held-out worlds", held_out);
            const auto result = session.run({problem(), machine}, held_out, [&](auto& study) {
                for (const std::string& name : setups) add_setup(study, name, edition_number);
            });
            if (!result) return;
            session.write("held-out.csv", lattice::format_worlds(held_out));
            finish(session, *result);
        });
    }

    void add_setup(LatticeSession::Study& study, const std::string& name,
                   int edition_number) const {
        using namespace evocase::lattice;
        if (name == "best") {
            study.add(name, edition_number == 1 ? first_edition::best() : best());
        } else if (name == "general") {
            study.add(name, edition_number == 1 ? first_edition::best_general() : best_general());
        } else {
            add_paper_setup(study, name, search);
        }
    }
};

/// The champions in the paper's primitives, one a line.
inline std::string champion_lines(const LatticeSession::Result& result) {
    std::string lines;
    for (const evocase::gp::Tree& champion : result.champions()) {
        lines +=
            evocase::lattice::language.print(evocase::lattice::guarded_language.expand(champion));
        lines += '\n';
    }
    return lines;
}
