#pragma once

// What evolve and study share: the flags that describe the search, and running it.

#include "../common/edition.hpp"
#include "../common/session.hpp"
#include "engine.hpp"
#include "options.hpp"

#include <evocase/experiments/snake/best.hpp>
#include <evocase/experiments/snake/first_edition.hpp>
#include <evocase/experiments/snake/paper.hpp>
#include <evocase/experiments/snake/report/pages.hpp>
#include <evocase/sim/snake/corridors/decompose.hpp>
#include <evocase/sim/snake/corridors/layout_file.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

using SnakeSession = Session<evocase::snake::Gait, evocase::snake::Corridor>;

struct SnakeExperiment {
    using Corridors = std::vector<evocase::snake::Corridor>;

    RunFlags flags;
    Edition edition;
    int edition_number = Edition::latest;
    PresetOptions task;
    evocase::snake::Robot robot;
    EngineOptions engine;
    evocase::snake::PaperOptions search;
    std::vector<std::string> strategies;
    bool stop_when_solved = false;
    std::optional<std::size_t> genes;
    std::vector<std::string> training_names;
    std::string whole_name;
    std::vector<std::string> held_out_names;

    void add_to(CLI::App& command, const char* strategy_flag) {
        command
            .add_option(
                strategy_flag, strategies,
                "best, the paper's average, worst and S1 to S4, or sequence (of --corridors)")
            ->delimiter(',')
            ->transform(CLI::IsMember(
                {"best", "average", "worst", "S1", "S2", "S3", "S4", "sequence"}, CLI::ignore_case))
            ->default_str(fmt::format("{}", fmt::join(strategies, ",")));
        flags.add_to(command);
        edition.add_to(command);
        add_switch(command, "Search", "--stop-when-solved,!--keep-going", stop_when_solved,
                   "End a run at its first gait that passes every corridor");
        add_corridor_options(command);
        add_search_options(command);
        engine.add_to(command);
        task.add_to(command);
        add_robot_options(command, robot);
    }

    /// Runs the strategies, and has `finish(session, result)` write the files.
    template <class Finish>
    void run(CLI::App& command, Finish finish) {
        if (has_best()) suit_flags_to_best(command);
        edition_number = edition.number(command, flags);
        search.preset = task.preset();
        search.validate();
        search.seven_genes = genes == std::size_t{7};
        evocase::StudyOptions options = flags.study_options(usual_limits());
        // A long corridor costs as much as a generation. One run plays them now and then, for its
        // learning curve, and in a study only the last champions do.
        options.held_out_every = command.get_name() == "evolve" ? 10 : 0;
        const Corridors training = training_corridors();
        const Corridors held_out = held_out_corridors();
        for (const std::string& name : strategies) check_corridors_suit(name);
        on_machine(flags.threads, [&](const Machine& machine) {
            SnakeSession session{command, flags, machine, options};
            if (has_best()) session.record_edition(edition_number);
            session.depend_on("corridors", training, held_out);
            const auto result =
                session.run(engine.arena(robot, machine), held_out, [&](auto& study) {
                    for (const std::string& name : strategies) add_strategy(study, name, training);
                });
            if (result) finish(session, *result);
        });
    }

    /// The report of a run, or of a study if `text` has tables.
    evocase::Page page(const SnakeSession::Result& result, const evocase::ReportText& text) const {
        using namespace evocase::snake;
        const PageOptions options{[&](const GaitRun& run) { return fitness_guides(run); },
                                  training_corridors()};
        return engine.with_problem(robot, [&](const auto& problem) {
            return text.tables.empty() ? run_page(problem.simulator(), result, text, options)
                                       : study_page(problem.simulator(), result, text, options);
        });
    }

private:
    static constexpr const char* paper_group = "The paper's strategies";

    bool has_best() const { return std::count(strategies.begin(), strategies.end(), "best") > 0; }

    // Its first solver is only lucky, so `best` goes on unless told to stop.
    void suit_flags_to_best(CLI::App& command) {
        if (strategies.size() == 1) rule_out_group(command, paper_group, "best");
        CLI::Option* stop = command.get_option("--stop-when-solved")->default_str("false");
        if (stop->count() == 0) stop_when_solved = false;
    }

    std::vector<evocase::Figure::Guide> fitness_guides(const evocase::snake::GaitRun& run) const {
        const Corridors& corridors = evocase::snake::training_corridors(run);
        if (run.setup == "best") return {};
        if (run.setup == "average" || run.setup == "worst") return time_limit_guides(corridors);
        return stage_guides(search.staged, corridors);
    }

    void add_corridor_options(CLI::App& command) {
        const auto add = [&](const char* name, auto& value, const char* help) {
            return command.add_option(name, value, help)->group("Corridors");
        };
        add("--corridors", training_names, "Names or files to train in, in order")
            ->delimiter(',')
            ->excludes(add("--decompose", whole_name,
                           "Train in the parts of this corridor, and hold the whole out"));
        add("--held-out", held_out_names, "Names or files to test in (default: long-a,long-z)")
            ->delimiter(',');
    }

    void add_search_options(CLI::App& command) {
        const auto add = [&](const char* name, auto& value, const char* help) {
            add_setting(command, paper_group, name, value, help);
        };
        add("--population", search.population, "Gaits in the population");
        add("--weight", search.differential.weight, "Differential evolution's F");
        add("--crossover-rate", search.differential.crossover_rate, "Its CR");
        add("--stage-scale", search.staged.scale, "A sequence's fitness is this over the cost...");
        add("--stage-bonus", search.staged.bonus, "...plus this for each corridor passed before");
        command
            .add_option(
                "--genes", genes,
                "7 gives pitch joints their own wave, and evolves the frequency (default: 7 "
                "for best, and else the paper's 3)")
            ->check(CLI::IsMember({3, 7}))
            ->group("Search");
    }

    evocase::Limits usual_limits() const {
        evocase::Limits limits = evocase::snake::best_limits;
        if (edition_number == 1) limits = evocase::snake::first_edition::best_limits;
        if (!has_best()) limits = {.generations = evocase::snake::paper_generations};
        limits.stop_when_solved = stop_when_solved;
        return limits;
    }

    Corridors load(const std::vector<std::string>& names) const {
        Corridors corridors;
        for (const std::string& name : names) {
            corridors.push_back(evocase::snake::load_corridor(name, search.preset, robot));
        }
        return corridors;
    }

    Corridors training_corridors() const {
        if (!whole_name.empty()) return evocase::snake::decompose(load({whole_name}).front());
        if (!training_names.empty()) return load(training_names);
        return evocase::snake::short_corridors(search.preset);
    }

    Corridors held_out_corridors() const {
        if (!held_out_names.empty()) return load(held_out_names);
        if (!whole_name.empty()) return load({whole_name});
        return evocase::snake::long_corridors(search.preset);
    }

    bool has_own_corridors() const { return !training_names.empty() || !whole_name.empty(); }

    void check_corridors_suit(const std::string& name) const {
        const bool takes_any = !name.starts_with('S');
        evocase::require(takes_any || !has_own_corridors(), "corridors of your own", "the strategy",
                         "best, average, worst or sequence", name);
    }

    void add_best(SnakeSession::Study& study, const Corridors& corridors) const {
        using namespace evocase::snake;
        BestOptions options = edition_number == 1 ? first_edition::best_options : BestOptions{};
        options.genes = genes.value_or(7);
        options.corridors = corridors;
        if (edition_number == 1)
            return study.add("best", first_edition::best(search.preset, options));
        study.add("best", best(search.preset, options));
    }

    void add_strategy(SnakeSession::Study& study, const std::string& name,
                      const Corridors& training) const {
        using namespace evocase;
        if (name == "best") {
            add_best(study, has_own_corridors() ? training : Corridors{});
        } else if (name == "average") {
            study.add(name, snake::strategy(Mean{}, training, search));
        } else if (name == "worst") {
            study.add(name, snake::strategy(Worst{}, training, search));
        } else {
            const Corridors order =
                name == "sequence" ? training : snake::paper_sequence(name, search.preset);
            study.add(name, snake::strategy(search.staged, order, search));
        }
    }
};
