#pragma once

#include <evocase/core/format.hpp>
#include <evocase/report/markup.hpp>

#include <string>
#include <string_view>

namespace evocase::detail {

/// A standalone picture. Styles are attributes, which every drawing program and typesetter reads.
class Svg {
public:
    static constexpr std::string_view ink = "#1f2933";
    static constexpr std::string_view middle = R"(text-anchor="middle")";
    static constexpr std::string_view end = R"(text-anchor="end")";
    static constexpr std::string_view heading = R"(font-size="15" font-weight="bold")";

    /// About how wide `text` is, in pixels.
    static double width_of(std::string_view text) { return 7 * static_cast<double>(text.size()); }

    /// A step of a path: 'M' moves and 'L' draws.
    static std::string step(char command, double x, double y) {
        return fmt::format("{}{:.1f} {:.1f}", command, x, y);
    }

    static std::string segment(double x, double y, double end_x, double end_y) {
        return step('M', x, y) + step('L', end_x, end_y);
    }

    static std::string box(double left, double top, double right, double bottom) {
        return segment(left, top, right, top) + step('L', right, bottom) + step('L', left, bottom) +
               'Z';
    }

    void stroke(std::string_view path, std::string_view colour, std::string_view attributes = "") {
        body_ += fmt::format("<path d=\"{}\" fill=\"none\" stroke=\"{}\" {}/>\n", path, colour,
                             attributes);
    }

    void fill(std::string_view path, std::string_view colour, std::string_view attributes = "") {
        body_ += fmt::format("<path d=\"{}\" fill=\"{}\" {}/>\n", path, colour, attributes);
    }

    void text(double x, double y, std::string_view words, std::string_view attributes = "") {
        body_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes,
                             escape_markup(words));
    }

    /// Text that is centred on a point and reads upwards.
    void upright_text(double x, double y, std::string_view words) {
        text(-y, x, words, R"svg(text-anchor="middle" transform="rotate(-90)")svg");
    }

    std::string document(double width, double height, std::string_view title) const {
        return fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}"
 viewBox="0 0 {0} {1}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13"
 fill="{2}" stroke-linejoin="round">
<title>{3}</title>
<rect width="{0}" height="{1}" fill="#fff"/>
{4}</svg>
)",
            width, height, ink, escape_markup(title), body_);
    }

private:
    std::string body_;
};

}  // namespace evocase::detail
