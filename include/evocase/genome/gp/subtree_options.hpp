#pragma once

#include <evocase/core/error.hpp>
#include <evocase/genome/gp/tree.hpp>

#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

namespace evocase::gp {

/// How often a primitive is drawn, next to the others' 1.
struct Weight {
    std::string name;
    double weight = 1;
};

/// The defaults are those of Dolin, Bennett and Rieffel. Depths count edges.
struct SubtreeOptions {
    /// Each child comes from one operator. What these rates leave of 1 is the rate of copying.
    double inner_crossover = 0.79;
    double leaf_crossover = 0.01;
    double inner_mutation = 0.09;
    double leaf_mutation = 0.10;

    /// Generation 0 is ramped over these depths, half by the full method and half by grow.
    std::size_t min_initial_depth = 2;
    std::size_t max_initial_depth = 6;
    /// A mutation grows a subtree whose depth limit is uniform from 1 to this.
    std::size_t mutation_depth = 4;

    /// No child is deeper, or has more nodes. A macro counts as one node unless `limit_expanded`.
    std::size_t max_depth = 10;
    std::size_t max_size = largest_program;
    bool limit_expanded = false;
    /// After this many draws of points that break a limit, the child is a copy of its first parent.
    std::size_t attempts = 10;
    /// Crossover puts in at most 1 + 2n nodes for the n that it takes out, which slows bloat. This
    /// is the bound of Langdon's size-fair crossover (2000).
    bool size_fair = false;

    /// The share of children made by a small edit rather than by the operators above: one node is
    /// swapped for its like, cut out, or put in.
    double small_edits = 0;
    /// The chance that a new argument is made a constant, if its type has any. It applies to the
    /// functions named in `biased`, or to all if that is empty.
    double constant_bias = 0;
    std::vector<std::string> biased{};
    std::vector<Weight> weights{};

    /// The share of all children made by an insertion, which takes nothing away: a subtree of the
    /// root's type becomes one argument of a new function. Each other argument is by this chance a
    /// subtree of a further parent, and otherwise a small random tree.
    double insertions = 0;
    double insertion_crossover = 0.6;

    void validate() const {
        constexpr auto name = "Subtree";
        require_probability(name, "inner_crossover", inner_crossover);
        require_probability(name, "leaf_crossover", leaf_crossover);
        require_probability(name, "inner_mutation", inner_mutation);
        require_probability(name, "leaf_mutation", leaf_mutation);
        const double total = inner_crossover + leaf_crossover + inner_mutation + leaf_mutation;
        require(total <= 1 + 1e-9, name, "the sum of the four rates", "at most 1", total);
        require(max_depth <= deepest_program, name, "max_depth",
                fmt::format("at most {}", deepest_program), max_depth);
        require(max_initial_depth <= max_depth, name, "max_initial_depth",
                fmt::format("at most max_depth, {}", max_depth), max_initial_depth);
        require(min_initial_depth <= max_initial_depth, name, "min_initial_depth",
                fmt::format("at most max_initial_depth, {}", max_initial_depth), min_initial_depth);
        require(mutation_depth >= 1 && mutation_depth <= deepest_program, name, "mutation_depth",
                fmt::format("in 1..{}", deepest_program), mutation_depth);
        require(max_size >= 1 && max_size <= largest_program, name, "max_size",
                fmt::format("in 1..{}", largest_program), max_size);
        require_at_least(name, "attempts", 1, attempts);
        require_probability(name, "small_edits", small_edits);
        require_probability(name, "insertions", insertions);
        require_probability(name, "insertion_crossover", insertion_crossover);
        require_probability(name, "constant_bias", constant_bias);
        for (const Weight& entry : weights) {
            require(entry.weight > 0 && std::isfinite(entry.weight), name,
                    "the weight of " + entry.name, "positive and finite", entry.weight);
        }
    }
};

}  // namespace evocase::gp
