#pragma once

#include <evocase/report/figure.hpp>
#include <evocase/report/scale.hpp>
#include <evocase/report/svg.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace evocase {

namespace detail {

class FigureDrawing {
public:
    explicit FigureDrawing(const Figure& figure)
        : figure_{figure},
          x_{x_extent(figure), figure.x.is_whole, left, right},
          y_{y_extent(figure), figure.y.is_whole, bottom, top} {
        if (figure.x.categories.empty()) x_.reach_near_tick();
        y_.end_on_ticks();
    }

    std::string draw() {
        svg_.text(left, 22, figure_.title, Svg::heading);
        draw_y_axis();
        const double below_axis = draw_x_axis();
        for (const Figure::Series& series : figure_.series) draw_intervals(series);
        for (const Figure::Guide& guide : figure_.guides) draw_guide(guide);
        for (const Figure::Series& series : figure_.series) draw_marks(series, path_of(series));
        const double height = draw_legend(below_axis) + 12;
        return svg_.document(width, height, figure_.title);
    }

private:
    using Mark = Figure::Mark;
    using Points = std::vector<Figure::Point>;

    static constexpr double width = 560;
    static constexpr double left = 68;
    static constexpr double right = 538;
    static constexpr double top = 40;
    static constexpr double bottom = 290;
    /// A longer line is thinned to about one point for each pixel.
    static constexpr std::size_t most_points = 600;

    /// Okabe and Ito's colours for colour-blind readers, without the yellow that white paper hides.
    static constexpr std::array<std::string_view, 7> colours{
        "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"};
    /// Lines differ in grey print too.
    static constexpr std::array<std::string_view, 4> dashes{"none", "7 3", "2 2", "9 3 2 3"};

    static bool is_shown(const Figure::Point& point) {
        return is_drawable(point.x) && is_drawable(point.y);
    }

    static bool is_line(const Figure::Series& series) {
        return series.mark == Mark::line || series.mark == Mark::faint_line;
    }

    static std::string_view colour_of(const Figure::Series& series) {
        return colours[series.style % colours.size()];
    }

    static Extent x_extent(const Figure& figure) {
        const auto categories = static_cast<double>(figure.x.categories.size());
        if (categories > 0) return {-0.5, categories - 0.5};
        Extent extent;
        for (const double value : {figure.x.low, figure.x.high}) extent.take_in(value);
        for (const Figure::Series& series : figure.series) {
            for (const Figure::Point& point : series.points) extent.take_in(point.x);
        }
        return extent;
    }

    static Extent y_extent(const Figure& figure) {
        Extent extent;
        for (const double value : {figure.y.low, figure.y.high}) extent.take_in(value);
        for (const Figure::Guide& guide : figure.guides) extent.take_in(guide.y);
        for (const Figure::Series& series : figure.series) {
            for (const Figure::Point& point : series.points) {
                extent.take_in(point.y);
                // An interval from a few runs is wide, and must not stretch an axis that was set.
                if (!is_drawable(figure.y.low)) extent.take_in(point.low);
                if (!is_drawable(figure.y.high)) extent.take_in(point.high);
            }
        }
        return extent;
    }

    static Points shown_points(const Figure::Series& series) {
        Points points = series.points;
        std::erase_if(points, [](const Figure::Point& point) { return !is_shown(point); });
        return is_line(series) ? thinned(points, most_points) : points;
    }

    void draw_y_axis() {
        for (const double tick : y_.ticks()) {
            svg_.stroke(Svg::segment(left, y_(tick), right, y_(tick)), "#e4e7eb");
            svg_.text(left - 7, y_(tick) + 4.5, y_.label(tick), Svg::end);
        }
        svg_.stroke(Svg::segment(left, top, left, bottom), Svg::ink);
        svg_.upright_text(17, (top + bottom) / 2, figure_.y.label);
    }

    /// Returns the y of the axis's label.
    double draw_x_axis() {
        const std::vector<std::string>& names = figure_.x.categories;
        double label_y = bottom + 39;
        svg_.stroke(Svg::segment(left, bottom, right, bottom), Svg::ink);
        if (names.empty()) {
            for (const double tick : x_.ticks()) draw_x_tick(tick, y_of_row(0), x_.label(tick));
        }
        // Names that would run into each other take turns on several rows.
        double widest = 0;
        for (const std::string& name : names) widest = std::max(widest, Svg::width_of(name));
        const auto rows = static_cast<std::size_t>(1 + widest / (x_(0.5) - x_(-0.5) + 1));
        for (std::size_t index = 0; index < names.size(); ++index) {
            draw_x_tick(static_cast<double>(index), y_of_row(index % rows), names[index]);
            label_y = std::max(label_y, y_of_row(index % rows) + 20);
        }
        svg_.text((left + right) / 2, label_y, figure_.x.label, Svg::middle);
        return label_y;
    }

    static double y_of_row(std::size_t row) { return bottom + static_cast<double>(19 + 15 * row); }

    void draw_x_tick(double value, double label_y, std::string_view label) {
        svg_.stroke(Svg::segment(x_(value), bottom, x_(value), bottom + 5), Svg::ink);
        svg_.text(x_(value), label_y, label, Svg::middle);
    }

    void draw_intervals(const Figure::Series& series) {
        Points points = shown_points(series);
        std::erase_if(points, [](const Figure::Point& point) {
            return !is_drawable(point.low) || !is_drawable(point.high);
        });
        if (points.empty()) return;
        if (is_line(series)) {
            // Many bands on top of each other would drown the lines.
            const auto is_full = [](const Figure::Series& other) {
                return other.mark == Mark::line;
            };
            const bool is_crowded =
                std::count_if(figure_.series.begin(), figure_.series.end(), is_full) > 3;
            svg_.fill(band(points), colour_of(series),
                      is_crowded ? R"(fill-opacity="0.07")" : R"(fill-opacity="0.14")");
        } else {
            svg_.stroke(bars(points), colour_of(series), R"(stroke-width="2")");
        }
    }

    std::string band(const Points& points) const {
        std::string path;
        for (const Figure::Point& point : points) {
            path += Svg::step(path.empty() ? 'M' : 'L', x_(point.x), y_(point.high));
        }
        for (std::size_t index = points.size(); index-- > 0;) {
            path += Svg::step('L', x_(points[index].x), y_(points[index].low));
        }
        return path + 'Z';
    }

    std::string bars(const Points& points) const {
        std::string path;
        for (const Figure::Point& point : points) {
            const double x = x_(point.x);
            path += Svg::segment(x, y_(point.low), x, y_(point.high));
            for (const double y : {y_(point.low), y_(point.high)}) {
                path += Svg::segment(x - 5, y, x + 5, y);
            }
        }
        return path;
    }

    /// A dot is a very short stroke with round ends.
    static std::string dot(double x, double y) { return Svg::step('M', x, y) + "h.01"; }

    std::string path_of(const Figure::Series& series) const {
        const Points points = shown_points(series);
        std::string path;
        for (const Figure::Point& point : points) {
            const bool is_joined = is_line(series) && points.size() > 1;
            path += is_joined ? Svg::step(path.empty() ? 'M' : 'L', x_(point.x), y_(point.y))
                              : dot(x_(point.x), y_(point.y));
        }
        return path;
    }

    void draw_marks(const Figure::Series& series, const std::string& path) {
        if (path.empty()) return;
        const bool is_faint = series.mark == Mark::faint_line || series.mark == Mark::faint_dots;
        std::string style = is_faint ? R"(stroke-opacity="0.55" )" : "";
        if (path.find('L') == std::string::npos) {
            style += fmt::format(R"(stroke-linecap="round" stroke-width="{}")", is_faint ? 6 : 9);
        } else if (!is_faint) {
            style += fmt::format(R"(stroke-width="2" stroke-dasharray="{}")",
                                 dashes[series.style % dashes.size()]);
        }
        svg_.stroke(path, colour_of(series), style);
    }

    void draw_guide(const Figure::Guide& guide) {
        if (!is_drawable(guide.y)) return;
        const double y = y_(guide.y);
        svg_.stroke(Svg::segment(left, y, right, y), Svg::ink, R"(stroke-dasharray="4 3")");
        const auto is_just_below = [&](const Figure::Guide& other) {
            return other.y < guide.y && y_(other.y) < y + 20;
        };
        const bool is_crowded = y > bottom - 16 || std::any_of(figure_.guides.begin(),
                                                               figure_.guides.end(), is_just_below);
        const double label_y = y + (is_crowded ? -5 : 13);
        svg_.text(right - 2, label_y, guide.label, R"(text-anchor="end" font-size="11")");
    }

    /// Fills rows below `y`, where the legend can hide no data. Returns the y of the last row.
    double draw_legend(double y) {
        double x = width;
        for (const Figure::Series& series : figure_.series) {
            if (series.name.empty()) continue;
            const double entry = 44 + Svg::width_of(series.name);
            if (x + entry > width) {
                x = left;
                y += 21;
            }
            draw_marks(series, is_line(series) ? Svg::segment(x, y - 4.5, x + 26, y - 4.5)
                                               : dot(x + 19, y - 4.5));
            svg_.text(x + 31, y, series.name);
            x += entry;
        }
        return y;
    }

    const Figure& figure_;
    Scale x_;
    Scale y_;
    Svg svg_;
};

}  // namespace detail

/// A standalone SVG file: vector lines, real text and a white ground.
inline std::string figure_svg(const Figure& figure) {
    return detail::FigureDrawing{figure}.draw();
}

}  // namespace evocase
