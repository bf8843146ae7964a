#pragma once

#include <evocase/core/error.hpp>
#include <evocase/core/text.hpp>
#include <evocase/io/text_file.hpp>
#include <evocase/sim/lattice/geometry.hpp>
#include <evocase/sim/lattice/map.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Maps as pictures, north at the top: `#` wall, `.` free, `0` to `9` and `o` modules, `x` a broken
// module. Lines such as `turns = 80` and `goal_rows = 3` may go with a picture, `;` starts a
// comment, and an empty line ends a picture.

namespace evocase::lattice {

namespace detail {

inline constexpr std::string_view map_letters = "#.0123456789oOxX";

class MapReader {
public:
    /// Keeps a file of maps to a few gigabytes once they are prepared for play.
    static constexpr std::size_t most_cells = 100'000'000;

    explicit MapReader(const TextFile& file) : file_{file} {}

    std::vector<Map> read() && {
        for (std::string_view rest = file_.text; !rest.empty();) read_line(take_line(rest));
        end_picture();
        if (maps_.empty()) refuse(1, 0, "there is no map");
        if (!settings_.empty())
            refuse(settings_.begin()->second.line, 0, "no map follows this setting");
        return std::move(maps_);
    }

private:
    struct Row {
        std::string_view text;
        std::size_t line;
        std::size_t indent;
    };

    struct Setting {
        std::string_view text;
        std::size_t line;
    };

    [[noreturn]] void refuse(std::size_t line, std::size_t column, std::string_view cause) const {
        throw InputError{{file_.name, line, column}, cause};
    }

    void read_line(std::string_view line) {
        ++line_;
        const std::string_view text = trim(line.substr(0, line.find(';')));
        if (trim(line).empty()) end_picture();
        if (text.empty()) return;
        if (const std::size_t sign = text.find('='); sign != std::string_view::npos) {
            return read_setting(lower_case(trim(text.substr(0, sign))),
                                trim(text.substr(sign + 1)));
        }
        const Row row{text, line_, static_cast<std::size_t>(text.data() - line.data())};
        check(row);
        rows_.push_back(row);
    }

    void read_setting(const std::string& name, std::string_view value) {
        if (name != "turns" && name != "goal_rows") {
            refuse(line_, 0,
                   fmt::format("unknown setting {}; a map has turns and goal_rows", excerpt(name)));
        }
        if (!settings_.emplace(name, Setting{value, line_}).second) {
            refuse(line_, 0, fmt::format("{} is set twice for one map", name));
        }
    }

    void check(const Row& row) const {
        if (const std::size_t x = row.text.find_first_not_of(map_letters);
            x != std::string_view::npos) {
            refuse(row.line, row.indent + x + 1,
                   fmt::format("expected one of # . 0-9 o x, but found {}",
                               excerpt(row.text.substr(x))));
        }
        if (std::max(row.text.size(), rows_.size() + 1) > std::size_t{Map::longest_side}) {
            refuse(row.line, 0, "the map is larger than the limit of 1000 cells a side");
        }
        if (!rows_.empty() && row.text.size() != rows_[0].text.size()) {
            refuse(row.line, 0,
                   fmt::format("the row has {} cells, but the map's first row has {}",
                               row.text.size(), rows_[0].text.size()));
        }
    }

    void end_picture() {
        if (rows_.empty()) return;
        cells_ += rows_.size() * rows_[0].text.size();
        if (cells_ > most_cells)
            refuse(rows_[0].line, 0, "the maps have more than the limit of 100000000 cells");
        try {
            maps_.push_back(picture());
            maps_.back().validate();
        } catch (const OptionError& error) {
            refuse(rows_[0].line, 0, error.what());
        }
        rows_.clear();
        settings_.clear();
    }

    Map picture() const {
        Map map{static_cast<int>(rows_[0].text.size()), static_cast<int>(rows_.size())};
        std::map<char, Placement> numbered;
        for (int y = 0; y < map.rows; ++y) {
            const Row& row = rows_[static_cast<std::size_t>(map.rows - 1 - y)];
            for (std::size_t column = 0; column < row.text.size(); ++column) {
                const Cell cell{static_cast<int>(column), y};
                const char letter = row.text[column];
                map.set_wall(cell, letter == '#');
                if (letter > '9') {
                    map.modules.push_back({cell, letter == 'x' || letter == 'X'});
                } else if (letter >= '0' && !numbered.emplace(letter, Placement{cell}).second) {
                    refuse(row.line, row.indent + column + 1,
                           fmt::format("module {} appears twice", letter));
                }
            }
        }
        // Each digit takes that place in the running order, and the letters fill the others.
        for (const auto& [digit, module] : numbered) {
            const auto place = std::min<std::ptrdiff_t>(digit - '0', std::ssize(map.modules));
            map.modules.insert(map.modules.begin() + place, module);
        }
        set_limits(map);
        return map;
    }

    // A top or bottom row that is all wall is the border, and does not count toward the height.
    void set_limits(Map& map) const {
        const auto is_open = [](const Row& row) {
            return row.text.find_first_not_of('#') != std::string_view::npos;
        };
        const int ceiling = is_open(rows_.front()) ? map.rows : map.rows - 1;
        const int height = is_open(rows_.back()) ? ceiling : ceiling - 1;
        map.turns = setting("turns", Map::most_turns).value_or(2 * height);
        map.goal_row = ceiling - setting("goal_rows", height).value_or(std::min(2, height));
    }

    std::optional<int> setting(const std::string& name, int most) const {
        const auto found = settings_.find(name);
        if (found == settings_.end()) return std::nullopt;
        const auto [text, line] = found->second;
        const double value = parse_number(text).value_or(0);
        if (value < 1 || value > most || value != std::floor(value)) {
            refuse(line, 0,
                   fmt::format("{} must be a whole number in 1..{}, but is {}", name, most,
                               excerpt(text)));
        }
        return static_cast<int>(value);
    }

    const TextFile& file_;
    std::size_t line_ = 0;
    std::size_t cells_ = 0;
    std::vector<Row> rows_;
    std::map<std::string, Setting> settings_;
    std::vector<Map> maps_;
};

}  // namespace detail

/// Every map of a file.
inline std::vector<Map> parse_maps(const TextFile& file) {
    return detail::MapReader{file}.read();
}

/// The one map that `picture` shows.
inline Map parse_map(std::string_view picture) {
    std::vector<Map> maps = parse_maps(decode_text("map", picture));
    if (maps.size() > 1)
        throw InputError{{"map"}, "an empty line splits the picture into several maps"};
    return std::move(maps[0]);
}

/// The picture of a map with its modules at `cells`.
inline std::string draw(const Map& map, std::span<const Cell> cells) {
    const auto line_length = static_cast<std::size_t>(map.columns) + 1;
    std::string picture;
    for (int y = map.rows - 1; y >= 0; --y) {
        for (int x = 0; x < map.columns; ++x) picture += map.is_wall({x, y}) ? '#' : '.';
        picture += '\n';
    }
    for (std::size_t number = 0; number < cells.size(); ++number) {
        const auto line = static_cast<std::size_t>(map.rows - 1 - cells[number].y);
        const char working = number < 10 ? static_cast<char>('0' + number) : 'o';
        picture.at(line * line_length + static_cast<std::size_t>(cells[number].x)) =
            map.modules.at(number).is_broken ? 'x' : working;
    }
    return picture;
}

inline std::string draw(const Map& map) {
    return draw(map, map.start_cells());
}

/// The picture with the settings that go with it, as parse_map() reads them.
inline std::string format_map(const Map& map) {
    const std::string picture = draw(map);
    const int ceiling = picture[picture.find_first_not_of('#')] == '\n' ? map.rows - 1 : map.rows;
    return fmt::format("turns = {}\ngoal_rows = {}\n{}", map.turns, ceiling - map.goal_row,
                       picture);
}

}  // namespace evocase::lattice
