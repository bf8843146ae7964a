#pragma once

#include <evocase/core/arithmetic.hpp>
#include <evocase/core/outcomes.hpp>
#include <evocase/report/svg.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace evocase {

/// The words of a heat map.
struct HeatMapLabels {
    std::string candidates = "Candidates";
    std::string test = "Test";
    /// Names for the tests. Any without one is labelled by its number.
    std::vector<std::string> test_names = {};
};

namespace detail {

/// Most wins first. Candidates that pass the same tests stand together, so that niches show.
inline Indices by_pattern(const Outcomes& outcomes) {
    Indices order = all_indices(outcomes.rows());
    std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
        if (outcomes.wins(a) != outcomes.wins(b)) return outcomes.wins(a) > outcomes.wins(b);
        for (std::size_t test = 0; test < outcomes.columns(); ++test) {
            if (outcomes.passed(a, test) == outcomes.passed(b, test)) continue;
            return outcomes.passed(a, test);
        }
        return a < b;
    });
    return order;
}

class HeatMapDrawing {
public:
    HeatMapDrawing(const Outcomes& outcomes, const HeatMapLabels& labels)
        : outcomes_{outcomes},
          labels_{labels},
          order_{by_pattern(outcomes)},
          tests_{std::min(outcomes.columns(), most_tests)} {}

    std::string draw() {
        constexpr std::string_view title = "Outcome matrix";
        svg_.text(left, 22, title, Svg::heading);
        for (std::size_t test = 0; test < tests_; ++test) draw_test(test);
        svg_.stroke(Svg::box(left, top, right, bottom), Svg::ink);
        const std::string part = fmt::format(" (the first {} of {})", tests_, outcomes_.columns());
        svg_.upright_text(17, (top + bottom) / 2,
                          labels_.test + (tests_ < outcomes_.columns() ? part : ""));
        svg_.text(right + 46, top - 9, "passed by", R"(text-anchor="end" font-size="11")");
        svg_.text(left, bottom + 19, "1", Svg::middle);
        svg_.text(right, bottom + 19, std::to_string(order_.size()), Svg::middle);
        svg_.text((left + right) / 2, bottom + 39, labels_.candidates + ", most passes first",
                  Svg::middle);
        draw_legend();
        return svg_.document(560, bottom + 72, title);
    }

private:
    static constexpr double left = 92;
    static constexpr double right = 504;
    static constexpr double top = 40;
    static constexpr double bottom = 290;
    /// Each stripe is at least two pixels high.
    static constexpr std::size_t most_tests = 125;
    static constexpr std::size_t most_labels = 16;
    static constexpr std::array<std::string_view, 3> states{"passed", "failed", "not played"};
    static constexpr std::array<std::string_view, 3> colours{"#0072b2", "#f6d9b8", "#ffffff"};

    static double part_way(double from, double to, std::size_t part, std::size_t whole) {
        return from + rounded((to - from) * static_cast<double>(part)) / static_cast<double>(whole);
    }

    static std::string shortened(const std::string& name) {
        if (name.size() <= 11) return name;
        // Never between the bytes of one UTF-8 letter.
        std::size_t end = 8;
        while (end > 0 && (name[end] & 0xC0) == 0x80) --end;
        return name.substr(0, end) + "…";
    }

    std::size_t state(std::size_t place, std::size_t test) const {
        if (!outcomes_.ran(order_[place], test)) return 2;
        return outcomes_.passed(order_[place], test) ? 0 : 1;
    }

    /// Each unbroken run of equal cells is one box.
    void draw_test(std::size_t test) {
        const std::size_t count = order_.size();
        const double high = part_way(top, bottom, test, tests_);
        const double low = part_way(top, bottom, test + 1, tests_);
        std::array<std::string, 3> paths;
        std::size_t passes = 0;
        for (std::size_t first = 0, end = 0; first < count; first = end) {
            while (end < count && state(end, test) == state(first, test)) ++end;
            if (state(first, test) == 0) passes += end - first;
            paths[state(first, test)] += Svg::box(part_way(left, right, first, count), high,
                                                  part_way(left, right, end, count), low);
        }
        for (const std::size_t kind : {1U, 0U}) {
            svg_.fill(paths[kind], colours[kind], R"(shape-rendering="crispEdges")");
        }
        if (low - high > 6) svg_.stroke(Svg::segment(left, low, right, low), "#fff");
        if (test % (1 + (tests_ - 1) / most_labels) != 0) return;
        const bool is_named = test < labels_.test_names.size();
        const double y = (high + low) / 2 + 4.5;
        svg_.text(left - 7, y,
                  is_named ? shortened(labels_.test_names[test]) : std::to_string(test), Svg::end);
        svg_.text(right + 40, y, std::to_string(passes), Svg::end);
    }

    void draw_legend() {
        double x = left;
        for (std::size_t kind = 0; kind < states.size(); ++kind) {
            svg_.fill(Svg::box(x, bottom + 49, x + 13, bottom + 62), colours[kind],
                      R"(stroke="#9aa5b1")");
            svg_.text(x + 19, bottom + 60, states[kind]);
            x += 40 + Svg::width_of(states[kind]);
        }
    }

    const Outcomes& outcomes_;
    const HeatMapLabels& labels_;
    Indices order_;
    std::size_t tests_;
    Svg svg_;
};

}  // namespace detail

/// Who passed what, as a standalone SVG file: a stripe for each test, and candidates side by side.
inline std::string heat_map_svg(const Outcomes& outcomes, const HeatMapLabels& labels = {}) {
    return detail::HeatMapDrawing{outcomes, labels}.draw();
}

}  // namespace evocase
