#pragma once

#include <evocase/core/error.hpp>
#include <evocase/genome/gp/tree.hpp>
#include <evocase/io/table.hpp>
#include <evocase/io/text_file.hpp>
#include <evocase/sim/lattice/language.hpp>
#include <evocase/sim/lattice/map.hpp>
#include <evocase/sim/lattice/map_text.hpp>
#include <evocase/sim/lattice/world.hpp>

#include <algorithm>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace evocase::lattice {

/// The programs of a file, each starting on a new line.
inline std::vector<gp::Tree> read_programs(const std::string& path,
                                           const Language& dialect = language) {
    const TextFile file = read_text_file(path);
    return dialect.parse_all(file.text, file.name);
}

namespace detail {

using Columns = std::vector<std::string>;

inline Columns gene_columns() {
    Columns columns;
    for (std::size_t index = 0; index < genes.size(); ++index)
        columns.push_back(fmt::format("r{}", index));
    return columns;
}

inline Columns parameter_columns(std::string_view Parameters::Field::*heading) {
    Columns columns;
    for (const Parameters::Field& field : Parameters::fields) columns.emplace_back(field.*heading);
    return columns;
}

/// The set of headings that the file comes closest to having; the genes on a tie.
inline Columns likeliest_columns(const TextFile& file) {
    Columns best;
    std::size_t fewest = genes.size() + 1;
    for (const Columns& columns : {gene_columns(), parameter_columns(&Parameters::Field::letter),
                                   parameter_columns(&Parameters::Field::name)}) {
        const std::size_t lacking =
            evocase::detail::likeliest_header(file, columns).lacking(columns).size();
        // A stray "a" in a title does not make a table of parameters.
        if (lacking < fewest && (best.empty() || 2 * lacking < columns.size())) {
            best = columns;
            fewest = lacking;
        }
        if (fewest == 0) break;
    }
    return best;
}

inline World world_from_genes(const TableRow& row, const Columns& columns) {
    World world;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        world.genes[index] = row.integer(columns[index], 0, World::largest_gene);
    }
    return world;
}

inline World world_from_parameters(const TableRow& row, const Columns& columns) {
    Parameters parameters;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const auto [low, high] = parameters.range(index);
        parameters.*Parameters::fields[index].member = row.integer(columns[index], low, high);
    }
    return World::from(parameters);
}

/// Whether most of the early lines could be rows of a picture. A table may have a banner of `#`.
inline bool looks_like_map(const TextFile& file) {
    int balance = 0;
    bool has_floor = false;
    for (std::string_view rest = std::string_view{file.text}.substr(0, 1 << 16); !rest.empty();) {
        const std::string_view line = take_line(rest);
        const std::string_view row = trim(line.substr(0, line.find(';')));
        if (row.empty() || row.find('=') != std::string_view::npos) continue;
        const bool is_picture =
            row.find_first_not_of(map_letters) == std::string_view::npos && !parse_number(row);
        balance += is_picture ? 1 : -1;
        has_floor |= is_picture && row.find('.') != std::string_view::npos;
    }
    return has_floor && balance > 0;
}

}  // namespace detail

/// The worlds of a table with the genes r0 to r9, or the parameters a to j, or those by name.
inline std::vector<World> parse_worlds(const TextFile& file) {
    evocase::detail::check_limits(file);
    const detail::Columns columns = detail::likeliest_columns(file);
    const auto read =
        columns[0] == "r0" ? &detail::world_from_genes : &detail::world_from_parameters;
    const Table table{file, {.required = columns}};
    std::vector<World> worlds;
    for (const TableRow& row : table.rows()) worlds.push_back(read(row, columns));
    return worlds;
}

inline std::vector<World> read_worlds(const std::string& path) {
    return parse_worlds(read_text_file(path));
}

/// The maps of a file that holds either pictures or a table of worlds.
inline std::vector<Map> read_maps(const std::string& path) {
    const TextFile file = read_text_file(path);
    if (detail::looks_like_map(file)) return parse_maps(file);
    const std::vector<World> worlds = parse_worlds(file);
    return {worlds.begin(), worlds.end()};
}

/// A table of genes that read_worlds() reads.
inline std::string format_worlds(std::span<const World> worlds) {
    std::string text = fmt::format("{}\n", fmt::join(detail::gene_columns(), ","));
    for (const World& world : worlds) text += fmt::format("{}\n", fmt::join(world.genes, ","));
    return text;
}

}  // namespace evocase::lattice
