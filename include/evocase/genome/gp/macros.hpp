#pragma once

#include <evocase/core/error.hpp>
#include <evocase/genome/gp/grammar.hpp>
#include <evocase/genome/gp/tree.hpp>

#include <algorithm>
#include <array>
#include <cstddef>

namespace evocase::gp::detail {

inline bool is_macro(const Grammar& grammar, const Node& node) {
    return node.primitive < Node::placeholder && grammar.primitive(node).is_macro();
}

/// The size and depth of a tree once its macros are expanded. Both saturate past the limits.
struct Extent {
    std::size_t size = 1;
    std::size_t depth = 0;

    void add(const Extent& part, std::size_t level) {
        size = std::min(size + part.size, largest_program + 1);
        depth = std::max(depth, part.depth + level);
    }
};

inline Extent expanded_extent(const Grammar& grammar, const Tree& tree, std::size_t root = 0) {
    const Node& node = tree.nodes[root];
    std::array<Extent, largest_arity> arguments;
    Extent extent;
    for (std::size_t number = 0, index = root + 1; number < node.arity; ++number) {
        arguments[number] = expanded_extent(grammar, tree, index);
        extent.add(arguments[number], 1);
        index = tree.after(index);
    }
    if (!is_macro(grammar, node)) return extent;
    const Tree& body = grammar.primitive(node).macro_body;
    if (node.arity == 0) return {body.size(), grammar.primitive(node).macro_depth};
    extent = {0, 0};
    for_each_depth(body.nodes, [&](std::size_t index, std::size_t level) {
        const Node& part = body.nodes[index];
        const bool is_argument = part.primitive == Node::placeholder;
        extent.add(is_argument ? arguments[static_cast<std::size_t>(part.value)] : Extent{}, level);
    });
    return extent;
}

/// Copies a tree, putting its body in the place of each macro. Bodies hold no macros themselves.
class Expander {
public:
    Expander(const Grammar& grammar, const Tree& tree) : grammar_{grammar}, tree_{tree} {}

    Tree expanded() && {
        plain_.nodes.reserve(4 * tree_.size());
        copy(0, 0);
        return std::move(plain_);
    }

private:
    void copy(std::size_t root, std::size_t depth) {
        const Node& node = tree_.nodes[root];
        if (is_macro(grammar_, node) && node.arity == 0) {
            const Primitive& macro = grammar_.primitive(node);
            check_room(macro.macro_body.size(), depth + macro.macro_depth);
            return plain_.append(macro.macro_body.nodes);
        }
        if (is_macro(grammar_, node))
            return copy_body(grammar_.primitive(node).macro_body, 0, root, depth);
        const std::size_t start = open(node, depth);
        for (std::size_t index = root + 1; index < tree_.after(root); index = tree_.after(index)) {
            copy(index, depth + 1);
        }
        plain_.close(start);
    }

    void copy_body(const Tree& body, std::size_t root, std::size_t call, std::size_t depth) {
        const Node& node = body.nodes[root];
        if (node.primitive == Node::placeholder) {
            return copy(tree_.argument(call, static_cast<std::size_t>(node.value)), depth);
        }
        const std::size_t start = open(node, depth);
        for (std::size_t index = root + 1; index < body.after(root); index = body.after(index)) {
            copy_body(body, index, call, depth + 1);
        }
        plain_.close(start);
    }

    std::size_t open(const Node& node, std::size_t depth) {
        check_room(1, depth);
        return plain_.open(node);
    }

    void check_room(std::size_t more, std::size_t depth) const {
        if (plain_.size() + more > largest_program || depth > deepest_program) {
            throw_error<OptionError>(
                "Language: the macros expand past the limit of {} nodes or {} levels",
                largest_program, deepest_program);
        }
    }

    const Grammar& grammar_;
    const Tree& tree_;
    Tree plain_;
};

/// A tree as the compiler takes it: expanded, unless each of its macros has a function to call.
class Compilable {
public:
    Compilable(const Grammar& grammar, const Tree& tree) : given_{tree} {
        const auto lacks_function = [&](const Node& node) {
            return !node.is_constant() && grammar.primitive(node).form == Form::macro;
        };
        if (grammar.has_macros() &&
            std::any_of(tree.nodes.begin(), tree.nodes.end(), lacks_function)) {
            expanded_ = Expander{grammar, tree}.expanded();
        }
    }

    const Tree& tree() const { return expanded_.nodes.empty() ? given_ : expanded_; }

private:
    const Tree& given_;
    Tree expanded_;
};

}  // namespace evocase::gp::detail
