#pragma once

#include <evocase/core/format.hpp>
#include <evocase/genome/gp/grammar.hpp>
#include <evocase/genome/gp/tree.hpp>

#include <cstddef>
#include <cstdint>
#include <string>

namespace evocase::gp::detail {

class Printer {
public:
    Printer(const Grammar& grammar, const Tree& tree) : grammar_{grammar}, tree_{tree} {
        grammar.check(tree);
    }

    std::string on_one_line(std::size_t root) const {
        std::string text;
        append(text, root);
        return text;
    }

    /// Gives each argument a line of its own wherever a subtree would run past column `width`.
    void append_indented(std::string& text, std::size_t root, std::size_t indent,
                         std::size_t width) const {
        const Node& node = tree_.nodes[root];
        if (node.arity == 0) return append(text, root);
        if (indent + node.size <= width && indent + on_one_line(root).size() <= width) {
            return append(text, root);
        }
        text += '(' + grammar_.primitive(node).name;
        for (std::size_t index = root + 1; index < tree_.after(root); index = tree_.after(index)) {
            text += '\n';
            text.append(indent + 2, ' ');
            append_indented(text, index, indent + 2, width);
        }
        text += ')';
    }

private:
    void append(std::string& text, std::size_t root) const {
        const Node& node = tree_.nodes[root];
        if (node.is_constant()) {
            text += spelling(node);
            return;
        }
        text += '(';
        text += grammar_.primitive(node).name;
        for (std::size_t index = root + 1; index < tree_.after(root); index = tree_.after(index)) {
            text += ' ';
            append(text, index);
        }
        text += ')';
    }

    // A real gets the fewest digits that read back exactly, and never looks like a whole number.
    std::string spelling(const Node& node) const {
        const Literal literal = grammar_.type(node).literal;
        if (literal == Literal::truth) return node.value != 0 ? "true" : "false";
        if (literal == Literal::whole) return fmt::to_string(static_cast<std::int64_t>(node.value));
        const std::string digits = fmt::to_string(node.value);
        return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
    }

    const Grammar& grammar_;
    const Tree& tree_;
};

}  // namespace evocase::gp::detail
