#pragma once

#include <evocase/genome/gp.hpp>

#include <boost/test/unit_test.hpp>

#include <cstddef>
#include <string>
#include <vector>

namespace gp_tests {

using namespace evocase;

/// The message of the Error that `action` throws.
template <class Error, class Action>
std::string message_of(Action action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

inline bool contains(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

/// Remembers what a program said, and in which order.
struct Log {
    std::vector<int> said;
    int input = 0;

    bool operator==(const Log&) const = default;
};

/// Every control form, and functions of each kind of access.
inline const auto talk = gp::language<Log, int>(
    gp::if_op<int>("If"), gp::if_op<bool>("If"), gp::and_op("And"), gp::or_op("Or"),
    gp::not_op("Not"), gp::sequence_op<int>("Then", 2),
    gp::if_op<int>("IfEven", [](const Log& log) { return log.said.size() % 2 == 0; }),
    gp::op("Say", [](Log& log, int word) { return log.said.emplace_back(word); }),
    gp::op("Ask",
           [](Log& log, bool answer) { return log.said.emplace_back(answer ? -1 : -2) == -1; }),
    gp::op("Input", [](const Log& log) { return log.input; }),
    gp::op("Minus", [](int a, int b) { return (a - b) % 100; }),
    gp::op("Less", [](int a, int b) { return a < b; }),
    gp::op("Twice", [](gp::Lazy<int> body) { return body() > 2 ? body() : 0; }),
    gp::constants(0, 1, 2), gp::random_constant(-5, 5), gp::constants(true, false));

/// What `talk` means, as a plain recursive walk.
inline int walk(const gp::Tree& tree, std::size_t root, Log& log) {
    const gp::Node& node = tree.nodes[root];
    if (node.is_constant()) return static_cast<int>(node.value);
    const auto argument = [&](std::size_t number) {
        return walk(tree, tree.argument(root, number), log);
    };
    const std::string& name = talk.primitive(node).name;
    if (name == "Input") return log.input;
    if (name == "IfEven") return argument(log.said.size() % 2);
    const int first = argument(0);
    if (name == "If") return argument(first != 0 ? 1 : 2);
    if (name == "And") return first != 0 ? argument(1) : 0;
    if (name == "Or") return first != 0 ? 1 : argument(1);
    if (name == "Not") return 1 - first;
    if (name == "Say") return log.said.emplace_back(first);
    if (name == "Ask") return log.said.emplace_back(first - 2) + 2;
    if (name == "Twice") return first > 2 ? argument(0) : 0;
    const int second = argument(1);
    if (name == "Less") return first < second ? 1 : 0;
    return name == "Then" ? second : (first - second) % 100;
}

/// A child of `first`, with `second` as the other parent if it needs one.
inline gp::Tree child_of(const gp::Subtree& variation, const gp::Tree& first,
                         const gp::Tree& second, Rng& rng) {
    int asked = 0;
    const auto select = [&]() -> const gp::Tree& { return asked++ == 0 ? first : second; };
    return variation.vary(Parents<gp::Tree>{select}, rng);
}

/// `count` calls of the unary function `name` around `leaf`.
inline std::string nested(const std::string& name, std::size_t count, const std::string& leaf) {
    std::string text;
    for (std::size_t level = 0; level < count; ++level) text += "(" + name + " ";
    return text + leaf + std::string(count, ')');
}

}  // namespace gp_tests
