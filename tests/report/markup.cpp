#include <evocase/report/folder.hpp>
#include <evocase/report/number_text.hpp>
#include <evocase/report/page.hpp>

#include "../support.hpp"

#include <boost/test/unit_test.hpp>

#include <filesystem>
#include <string>
#include <vector>

BOOST_AUTO_TEST_SUITE(report_markup)

using namespace evocase;

BOOST_AUTO_TEST_CASE(text_stays_text_in_markup_and_json) {
    BOOST_TEST(escape_markup("<a b=\"c\">&'") == "&#60;a b=&#34;c&#34;&#62;&#38;&#39;");
    BOOST_TEST(json_string("</script>\\\"\n") == R"("\u003c/script\u003e\u005c\u0022\u000a")");
}

BOOST_AUTO_TEST_CASE(only_valid_characters_are_written) {
    BOOST_TEST(escape_markup("Größe 蛇") == "Größe 蛇");
    BOOST_TEST(escape_markup("a\x01z\xff") == "a z");
}

BOOST_AUTO_TEST_CASE(numbers_are_grouped) {
    BOOST_TEST(with_commas(999) == "999");
    BOOST_TEST(with_commas(1000) == "1,000");
    BOOST_TEST(with_commas(123456789) == "123,456,789");
}

BOOST_AUTO_TEST_CASE(every_part_of_a_page_escapes_its_text) {
    const std::string text = "<i>";
    Page page{text};
    page.section(text);
    page.section(text);
    page.paragraph(text);
    page.highlights({{text, text}});
    page.facts({{text, text}});
    page.listing(text, text);
    page.table({text, text, {text}, {{text}}});
    page.figure({text,
                 text,
                 text,
                 {.label = text, .categories = {text}},
                 {text},
                 {{text, {{0, 1}}}},
                 {{0.5, text}}});
    BOOST_TEST(page.html().find(text) == std::string::npos);
    BOOST_TEST(page.html().find("&#60;i&#62;") != std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_script_is_written_once) {
    Page page{"title"};
    page.widget("a", "1", {"first();"});
    page.widget("b", "2", {"first();", "second();"});
    const std::string html = page.html();
    BOOST_TEST(html.find("first();") == html.rfind("first();"));
    BOOST_TEST(html.find("first();") < html.find("second();"));
}

BOOST_AUTO_TEST_CASE(figures_get_safe_and_distinct_files_which_the_report_lists) {
    Page page{"title"};
    for (const char* name : {"../a", "S1", "s1"}) page.figure({.name = name, .title = "title"});
    const support::Scratch scratch;
    BOOST_TEST(write_report(scratch.path, page) == (scratch.path / "report.html").string());
    const std::vector<std::string> wanted{"report.html", "figures/---a.svg", "figures/s1.svg",
                                          "figures/s1-2.svg"};
    BOOST_TEST(report_files(scratch.path) == wanted, boost::test_tools::per_element());
    for (const std::string& name : wanted) BOOST_TEST(std::filesystem::exists(scratch.path / name));
}

BOOST_AUTO_TEST_SUITE_END()
