#pragma once

#include <evocase/io/file.hpp>
#include <evocase/report/page.hpp>

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace evocase {

/// Writes `folder`/report.html, and each of the page's pictures into `folder`/figures. Returns the
/// path of the report.
inline std::string write_report(const std::string& folder, const Page& page) {
    const std::filesystem::path figures = std::filesystem::path{folder} / "figures";
    std::filesystem::create_directories(figures);
    for (const SvgFile& picture : page.pictures()) write_file(figures / picture.name, picture.svg);
    std::string path = figures.parent_path() / "report.html";
    write_file(path, page.html());
    return path;
}

/// The files that write_report() last left in `folder`, relative to it, so that a new run can
/// remove an old one's figures and no others.
inline std::vector<std::string> report_files(const std::string& folder) {
    std::vector<std::string> files{"report.html"};
    const std::filesystem::path report = std::filesystem::path{folder} / files.front();
    std::error_code unreachable;
    if (!std::filesystem::is_regular_file(report, unreachable)) return files;
    const std::string html = read_file(report, std::size_t{1} << 30);
    constexpr std::string_view link = "<a download=\"";
    for (std::size_t at = html.find(link); at != std::string::npos; at = html.find(link, at)) {
        at += link.size();
        const std::string name = html.substr(at, html.find('"', at) - at);
        if (name.ends_with(".svg") && name.find('/') == std::string::npos) {
            files.push_back("figures/" + name);
        }
    }
    return files;
}

}  // namespace evocase
