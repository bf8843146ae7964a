#pragma once

// One evolve or study command, from opening its folder to writing its files.

#include "machine.hpp"
#include "run_flags.hpp"
#include "settings.hpp"

#include <evocase/report/progress.hpp>
#include <evocase/report/study_report.hpp>
#include <evocase/storage/run_folder.hpp>
#include <evocase/storage/stop_signals.hpp>
#include <evocase/study/study.hpp>
#include <evocase/study/tables.hpp>
#include <evocase/study/text_table.hpp>

#include <CLI/CLI.hpp>

#include <cstdio>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

template <class Candidate, class Test>
class Session {
public:
    using Study = evocase::Study<Candidate, Test, evocase::CheckpointFolder>;
    using Result = evocase::StudyResult<Candidate, Test>;

    Session(const CLI::App& command, const RunFlags& flags, const Machine& machine,
            const evocase::StudyOptions& options)
        : flags_{flags},
          machine_{machine},
          options_{options},
          identity_{run_identity(command)},
          settings_{settings_file(command, options)} {}

    /// Ties the checkpoints to what was read from files, which may change while their names stay.
    template <class... Inputs>
    void depend_on(std::string_view name, Inputs... inputs) {
        identity_ += fmt::format("{}: {}", name, evocase::fingerprint(inputs...));
    }

    /// For a run of a recommended recipe. The checkpoints of the first edition do not name it.
    void record_edition(int edition) {
        const std::string line = fmt::format("edition = {}\n", edition);
        settings_ += line;
        if (edition > 1) identity_ += line;
    }

    /// Runs the set-ups that `add_setups(study)` adds. Only rank 0 gets the result.
    std::optional<Result> run(evocase::Arena<Candidate, Test> arena, std::vector<Test> held_out,
                              evocase::FunctionRef<void(Study&)> add_setups) {
        const evocase::StopSignals signals;
        Study study{std::move(arena), std::move(held_out), options_, open_folder()};
        add_setups(study);
        int signal = 0;
        evocase::ProgressMeter meter{{.quiet = flags_.quiet || !folder_}};
        std::optional<Result> result = study.run([&](const evocase::StudyProgress& progress) {
            meter(progress);
            record_settings();
            signal = machine_.largest(signals.received());
            return signal != 0;
        });
        meter.clear();
        if (!result) {
            if (folder_) fmt::print(stderr, "Stopped and saved. Add --resume to go on.\n");
            throw CLI::RuntimeError{128 + signal};
        }
        record_settings();
        return folder_ ? std::move(result) : std::nullopt;
    }

    evocase::ReportText report_text(std::string title,
                                    std::vector<evocase::TextTable> tables = {}) const {
        return {std::move(title), setting_facts(settings_), std::move(tables)};
    }

    void write_report(const evocase::Page& page) {
        evocase::write_report(flags_.out, page);
        written_.insert(written_.end(), {"report.html", "figures/"});
    }

    void write(const std::string& name, std::string_view bytes) {
        folder_->write(name, bytes);
        written_.push_back(name);
    }

    /// Writes a run's generations.csv, and says how it ended.
    void finish_run(const Result& result) {
        const evocase::RunRecord<Candidate, Test>& run = result.runs.front();
        const evocase::GenerationRow& last = run.history.rows.back();
        write("generations.csv", generations_csv(run.history.rows));
        say(fmt::format("{}, seed {}: {} after {} generations and {} trials.\n", run.setup,
                        run.seed, describe(run.reason), run.history.rows.size(),
                        last.spent.trials));
        const auto held_out = static_cast<double>(result.held_out.size());
        say(fmt::format(
            "The champion passed {} of its {} training tests, and {:.0f} of {} held-out "
            "tests ({:.1f}%).\n",
            run.history.champion.wins, run.history.champion.tests, last.held_out * held_out,
            held_out, 100 * last.held_out));
        if (last.spent.faults > 0) {
            say(fmt::format("{} trials broke down and counted as failures.\n", last.spent.faults));
        }
        list_files();
    }

    /// Writes a study's CSV files, and prints its tables.
    void finish_study(const Result& result, const std::vector<evocase::TextTable>& tables) {
        write("generations.csv", generations_csv(result));
        write("runs.csv", runs_csv(result));
        for (const evocase::TextTable& table : tables) {
            write(table.name + ".csv", table.csv());
            if (!flags_.quiet) fmt::print("{}\n", table.text());
        }
        std::fflush(stdout);
        list_files();
    }

private:
    evocase::CheckpointFolder open_folder() {
        using evocase::EarlierRun;
        const EarlierRun earlier = flags_.resume      ? EarlierRun::resume
                                   : flags_.overwrite ? EarlierRun::overwrite
                                                      : EarlierRun::refuse;
        std::vector<std::string> results{
            "held-out.csv",     "champion.txt",    "champion.csv",    "champions.txt",
            "champions.csv",    "runs.csv",        "generations.csv", "summary.csv",
            "tests.csv",        "pairs.csv",       "solvers.csv",     "effort-summary.csv",
            "effort-tests.csv", "effort-pairs.csv"};
        const evocase::CheckpointOptions options{flags_.checkpoint_interval, machine_.rank() == 0};
        options.validate();
        std::optional<evocase::CheckpointFolder> checkpoints;
        machine_.together([&] {
            if (options.is_writer) {
                for (const auto& name : evocase::report_files(flags_.out)) results.push_back(name);
                folder_.emplace(flags_.out, earlier, results);
            }
            checkpoints.emplace(evocase::RunFolder::checkpoints_in(flags_.out), identity_, options);
        });
        return std::move(*checkpoints);
    }

    // Waits for the first batch, so that a run that is refused leaves the old file as it was.
    void record_settings() {
        if (folder_ && written_.empty()) write("settings.toml", settings_);
    }

    void say(const std::string& message) const {
        if (!flags_.quiet) fmt::print(stderr, "{}", message);
    }

    void list_files() const {
        say(fmt::format("In {}: {}\n", flags_.out, fmt::join(written_, ", ")));
    }

    const RunFlags& flags_;
    const Machine& machine_;
    evocase::StudyOptions options_;
    std::string identity_;
    std::string settings_;
    std::optional<evocase::RunFolder> folder_;
    std::vector<std::string> written_;
};
