#pragma once

#include <evocase/core/text.hpp>
#include <evocase/core/version.hpp>
#include <evocase/report/assets/page_script.hpp>
#include <evocase/report/assets/page_style.hpp>
#include <evocase/report/figure_svg.hpp>
#include <evocase/report/markup.hpp>
#include <evocase/study/text_table.hpp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace evocase {

/// A named value, such as a setting or a result.
struct Fact {
    std::string name;
    std::string value;
};

using Facts = std::vector<Fact>;

/// A picture of a page, as a file of its own.
struct SvgFile {
    /// Ends in ".svg", names no folder, and is unique within its page.
    std::string name;
    std::string svg;
};

/// One HTML file that needs no other, built from top to bottom. Its bytes depend only on what is
/// added. All strings are shown as plain text, but for SVG, JSON and scripts.
class Page {
public:
    explicit Page(std::string title) : title_{std::move(title)} {}

    /// Starts a section, which gets a link at the top of the page.
    void section(std::string_view title) {
        const std::string id = "section-" + std::to_string(++sections_);
        links_ += fmt::format("<a href=\"#{}\">{}</a>\n", id, escape_markup(title));
        body_ += fmt::format("<h2 id=\"{}\">{}</h2>\n", id, escape_markup(title));
    }

    void paragraph(std::string_view text) { body_ += element("p", text); }

    /// A few results in large type.
    void highlights(const Facts& facts) { add_facts("highlights", facts); }

    /// Any number of values in small type.
    void facts(const Facts& facts) { add_facts("facts", facts); }

    /// Preformatted text. Two listings in a row stand side by side.
    void listing(std::string_view title, std::string_view text) {
        body_ +=
            "<div class=\"listing\">" + element("h3", title) + element("pre", text) + "</div>\n";
    }

    void table(const TextTable& table) {
        body_ += "<div class=\"table\">" + element("h3", table.caption) + "<table>\n";
        add_row("th", table.columns, table.names);
        for (const std::vector<std::string>& row : table.rows) add_row("td", row, table.names);
        body_ += "</table></div>\n";
    }

    void figure(const Figure& figure) { picture(figure.name, figure_svg(figure), figure.caption); }

    /// A standalone SVG document, with a link that saves it. Two in a row stand side by side.
    void picture(std::string_view name, const std::string& svg, std::string_view caption) {
        pictures_.push_back({file_name(name), svg});
        body_ += fmt::format(
            "<figure>\n{}<figcaption>{} <a download=\"{}\">Save as SVG</a></figcaption></figure>\n",
            svg, escape_markup(caption), pictures_.back().name);
    }

    /// A place that a script fills: the page calls `widgets[kind](element, data)`. Scripts must
    /// outlive the page, and each is written once however many widgets name it.
    void widget(std::string_view kind, std::string_view json,
                std::initializer_list<std::string_view> scripts) {
        for (const std::string_view script : scripts) {
            if (std::count(scripts_.begin(), scripts_.end(), script) > 0) continue;
            scripts_.push_back(script);
        }
        body_ += fmt::format(
            "<div data-widget=\"{}\"><script type=\"application/json\">{}</script>"
            "<noscript>This view needs JavaScript.</noscript></div>\n",
            escape_markup(kind), json);
    }

    const std::vector<SvgFile>& pictures() const { return pictures_; }

    std::string html() const {
        std::string scripts;
        for (const std::string_view script : scripts_) {
            scripts += fmt::format("<script>{}</script>\n", script);
        }
        return fmt::format(frame, escape_markup(title_), assets::page_style,
                           sections_ > 1 ? links_ : "", body_, version, scripts);
    }

private:
    static constexpr std::string_view frame = R"(<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{0}</title>
<link rel="icon" href="data:,">
<style>{1}</style>
</head>
<body>
<header><h1>{0}</h1>
<nav>{2}</nav></header>
<main>
{3}</main>
<footer>Made by evocase {4}</footer>
{5}</body>
</html>
)";

    static std::string element(std::string_view tag, std::string_view text) {
        return fmt::format("<{0}>{1}</{0}>\n", tag, escape_markup(text));
    }

    void add_facts(std::string_view style, const Facts& facts) {
        body_ += fmt::format("<dl class=\"{}\">\n", style);
        for (const Fact& fact : facts) {
            body_ += "<div>" + element("dt", fact.name) + element("dd", fact.value) + "</div>\n";
        }
        body_ += "</dl>\n";
    }

    void add_row(std::string_view tag, const std::vector<std::string>& cells, std::size_t names) {
        body_ += "<tr>";
        for (std::size_t cell = 0; cell < cells.size(); ++cell) {
            body_ += fmt::format("<{0}{1}>{2}</{0}>", tag, cell < names ? "" : " class=\"number\"",
                                 escape_markup(cells[cell]));
        }
        body_ += "</tr>\n";
    }

    /// Lower case, because some file systems do not tell "A" from "a".
    std::string file_name(std::string_view name) const {
        std::string stem = lower_case(name.substr(0, 80));
        for (char& letter : stem) {
            if ((letter < 'a' || letter > 'z') && (letter < '0' || letter > '9')) letter = '-';
        }
        std::string file = stem + ".svg";
        const auto is_taken = [&](const SvgFile& other) { return other.name == file; };
        for (int copy = 2; std::any_of(pictures_.begin(), pictures_.end(), is_taken); ++copy) {
            file = stem + '-' + std::to_string(copy) + ".svg";
        }
        return file;
    }

    std::string title_;
    std::size_t sections_ = 0;
    std::string links_;
    std::string body_;
    std::vector<std::string_view> scripts_{assets::page_script};
    std::vector<SvgFile> pictures_;
};

}  // namespace evocase
