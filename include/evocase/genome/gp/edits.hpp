#pragma once

#include <evocase/core/rng.hpp>
#include <evocase/genome/gp/grower.hpp>
#include <evocase/genome/gp/tree.hpp>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

// Small edits. Each returns what is to replace `branch`, or nothing if it does not apply there.

namespace evocase::gp::detail {

/// Uniform among the nodes for which `suits(node)` holds.
template <class Suits>
std::optional<std::size_t> draw_point(std::span<const Node> nodes, Suits suits, Rng& rng) {
    if (nodes.empty()) return std::nullopt;
    // A few blind draws usually save the two passes below, and are just as uniform.
    for (int draws = 0; draws < 8; ++draws) {
        const std::size_t index = rng.below(nodes.size());
        if (suits(nodes[index])) return index;
    }
    const auto count = static_cast<std::size_t>(std::count_if(nodes.begin(), nodes.end(), suits));
    if (count == 0) return std::nullopt;
    for (std::size_t index = 0, skipped = rng.below(count);; ++index) {
        if (suits(nodes[index]) && skipped-- == 0) return index;
    }
}

/// Another primitive at the root, over the same arguments.
inline std::optional<Tree> with_root_swapped(std::span<const Node> branch, const Grower& grower,
                                             Rng& rng) {
    const Node& root = branch[0];
    const auto is_alike = [&](const Primitive& other) {
        if (other.node.arity != root.arity) return false;
        if (root.is_constant() || other.node.is_constant()) return true;
        return other.node.primitive != root.primitive &&
               Grammar::takes_same_types(other, grower.grammar().primitive(root));
    };
    const Primitive* other = grower.draw(root.type, is_alike, rng);
    if (other == nullptr) return std::nullopt;
    Tree edited{{branch.begin(), branch.end()}};
    edited.nodes[0] = Grower::node_of(*other, rng);
    edited.close(0);
    if (edited.nodes[0] == root) return std::nullopt;
    return edited;
}

/// One of the branch's own subtrees of the same type.
inline std::optional<Tree> with_root_cut(std::span<const Node> branch, Rng& rng) {
    const std::span<const Node> below = branch.subspan(1);
    const auto point = draw_point(
        below, [&](const Node& node) { return node.type == branch[0].type; }, rng);
    if (!point) return std::nullopt;
    Tree edited;
    edited.append(below.subspan(*point, below[*point].size));
    return edited;
}

/// A new function with the branch as one argument. Each other is the subtree that `donate(type)`
/// gives, or if that is empty a shallow random tree.
template <class Donate>
std::optional<Tree> with_root_added(std::span<const Node> branch, const Grower& grower,
                                    Donate donate, Rng& rng) {
    const TypeIndex type = branch[0].type;
    const auto places_in = [&](const Primitive& function) {
        return static_cast<std::size_t>(std::count_if(
            function.parameters.begin(), function.parameters.end(),
            [&](const Parameter& parameter) { return parameter.type_index == type; }));
    };
    const Primitive* function = grower.draw(
        type, [&](const Primitive& option) { return places_in(option) > 0; }, rng);
    if (function == nullptr) return std::nullopt;
    Tree edited{{function->node}};
    const std::size_t chosen = rng.below(places_in(*function));
    std::size_t place = 0;
    for (const Parameter& parameter : function->parameters) {
        if (parameter.type_index == type && place++ == chosen) {
            edited.append(branch);
        } else if (const std::span<const Node> gift = donate(parameter.type_index); !gift.empty()) {
            edited.append(gift);
        } else if (!grower.append(edited, parameter.type_index, 1 + rng.below(2), Method::grow,
                                  rng)) {
            return std::nullopt;
        }
    }
    edited.close(0);
    return edited;
}

inline std::optional<Tree> slightly_edited(std::span<const Node> branch, const Grower& grower,
                                           Rng& rng) {
    switch (rng.below(3)) {
        case 0:
            return with_root_swapped(branch, grower, rng);
        case 1:
            return with_root_cut(branch, rng);
        default:
            return with_root_added(
                branch, grower, [](TypeIndex /*type*/) { return std::span<const Node>{}; }, rng);
    }
}

}  // namespace evocase::gp::detail
