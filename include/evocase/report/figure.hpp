#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

namespace evocase {

/// A plot of series against two linear axes. figure_svg() draws it.
struct Figure {
    static constexpr double none = std::numeric_limits<double>::quiet_NaN();

    struct Axis {
        std::string label;
        /// The axis takes in these two values as well as the data.
        double low = none;
        double high = none;
        /// Ticks stand only at whole numbers.
        bool is_whole = false;
        /// If there are any, they label the positions 0, 1, 2 and so on in place of numbers.
        std::vector<std::string> categories = {};
    };

    /// A point that is not finite is left out. `low` and `high` are its interval, if it has one.
    struct Point {
        double x = 0;
        double y = 0;
        double low = none;
        double high = none;
    };

    /// Intervals are a band around a line, or bars on dots.
    enum class Mark : std::uint8_t { line, faint_line, dots, faint_dots };

    struct Series {
        /// For the legend, which leaves out a series with no name.
        std::string name;
        std::vector<Point> points;
        /// Chooses the colour and the dashes.
        std::size_t style = 0;
        Mark mark = Mark::line;
    };

    /// A labelled horizontal line, such as a threshold.
    struct Guide {
        double y = 0;
        std::string label;
    };

    /// A name fit for a file, such as "learning-curve".
    std::string name;
    std::string title;
    /// Stands under the figure in a page, and is no part of the picture.
    std::string caption = {};
    Axis x = {};
    Axis y = {};
    std::vector<Series> series = {};
    std::vector<Guide> guides = {};
};

namespace detail {

/// At most `most` of the values, evenly spaced, with the first and the last.
template <class Value>
std::vector<Value> thinned(const std::vector<Value>& values, std::size_t most) {
    if (values.size() <= most) return values;
    std::vector<Value> kept;
    for (std::size_t index = 0; index < most; ++index) {
        kept.push_back(values[index * (values.size() - 1) / (most - 1)]);
    }
    return kept;
}

}  // namespace detail

}  // namespace evocase
