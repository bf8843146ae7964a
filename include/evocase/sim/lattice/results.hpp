#pragma once

#include <evocase/core/error.hpp>
#include <evocase/core/function_ref.hpp>
#include <evocase/genome/gp/tree.hpp>
#include <evocase/sim/lattice/language.hpp>
#include <evocase/sim/lattice/map.hpp>
#include <evocase/sim/lattice/simulator.hpp>
#include <evocase/sim/lattice/terrain.hpp>
#include <evocase/sim/lattice/winnable.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace evocase::lattice {

struct Pairing {
    /// Play the n-th program on the n-th map only, rather than every program on every map.
    bool is_paired = false;
    Rules rules{};

    std::size_t matches(std::size_t programs, std::size_t maps) const {
        return is_paired ? std::min(programs, maps) : programs * maps;
    }

    /// The numbers of the program and the map that meet in one match.
    std::pair<std::size_t, std::size_t> players(std::size_t match, std::size_t maps) const {
        return {is_paired ? match : match / maps, match % maps};
    }
};

/// Plays programs on maps and writes the results as CSV: program,world,won,turns,x0,y0,x1,y1,...
class ResultTable {
public:
    /// The programs, maps and language must outlive the table.
    ResultTable(std::span<const gp::Tree> programs, std::span<const Map> maps, Pairing pairing = {},
                const Language& dialect = language)
        : programs_{programs}, maps_{maps}, pairing_{pairing}, dialect_{dialect} {
        if (pairing.is_paired && programs.size() != maps.size()) {
            throw_error<OptionError>(
                "paired play needs as many programs as worlds, but there are {} and {}",
                programs.size(), maps.size());
        }
        for (const Map& map : maps) modules_ = std::max(modules_, map.modules.size());
    }

    /// Adds a last column, `winnable`, from one answer for each map.
    void show_beside(std::vector<Winnable> answers) {
        require(answers.size() == maps_.size(), "ResultTable", "the number of answers",
                "that of the maps", answers.size());
        answers_ = std::move(answers);
    }

    /// Hands the text to `sink` in order, piece by piece. `threads` is an evocase::Threads.
    template <class Workers>
    void write(const Workers& threads, FunctionRef<void(std::string_view)> sink) const {
        std::vector<Terrain> terrains(shares_terrains() ? maps_.size() : 0);
        threads.for_each(terrains.size(),
                         [&](std::size_t index) { terrains[index] = Terrain{maps_[index]}; });
        sink(header());

        const std::size_t rows = pairing_.matches(programs_.size(), maps_.size());
        std::vector<std::string> pieces(64 * threads.workers());
        const std::size_t piece_rows = std::clamp<std::size_t>(rows / pieces.size(), 1, 1024);
        for (std::size_t done = 0; done < rows; done += pieces.size() * piece_rows) {
            threads.for_each(pieces.size(), [&](std::size_t index) {
                const std::size_t first = done + index * piece_rows;
                pieces[index].clear();
                append_rows(pieces[index], first, std::min(first + piece_rows, rows), terrains);
            });
            for (const std::string& piece : pieces) sink(piece);
        }
    }

private:
    // A terrain is made when it is needed if only one program plays on it, or if all of them
    // together would take gigabytes.
    bool shares_terrains() const {
        constexpr std::size_t most_cells = 100'000'000;
        std::size_t cells = 0;
        for (const Map& map : maps_) cells += map.walls.size();
        return !pairing_.is_paired && programs_.size() > 1 && cells <= most_cells;
    }

    std::string header() const {
        std::string text = "program,world,won,turns";
        for (std::size_t module = 0; module < modules_; ++module)
            text += fmt::format(",x{0},y{0}", module);
        return text + (answers_.empty() ? "\n" : ",winnable\n");
    }

    void append_rows(std::string& text, std::size_t first, std::size_t stop,
                     std::span<const Terrain> terrains) const {
        const BorrowedSimulator simulator;
        std::optional<Program> compiled;
        Terrain own;
        for (std::size_t row = first; row < stop; ++row) {
            const auto [program, map] = pairing_.players(row, maps_.size());
            if (!compiled || pairing_.is_paired || map == 0)
                compiled = compile(programs_[program], dialect_);
            if (terrains.empty()) own = Terrain{maps_[map]};
            const Terrain& terrain = terrains.empty() ? own : terrains[map];
            append_row(text, program, map, simulator->play(*compiled, terrain, pairing_.rules));
        }
    }

    // Formatting a row with fmt would take a fifth as long as playing it.
    void append_row(std::string& text, std::size_t program, std::size_t map,
                    const Result& result) const {
        constexpr std::size_t widest_field = 21;
        const std::size_t start = text.size();
        text.resize(start + 4 * widest_field + 10 * modules_);
        char* end = text.data() + start;
        const auto add = [&](auto number) {
            end = std::to_chars(end, end + widest_field, number).ptr;
            *end++ = ',';
        };
        add(program);
        add(map);
        add(result.won ? 1 : 0);
        add(result.turns);
        for (const Cell cell : result.cells) {
            add(cell.x);
            add(cell.y);
        }
        end = std::fill_n(end, 2 * (modules_ - result.cells.size()), ',');
        text.resize(static_cast<std::size_t>(end - text.data()) - (answers_.empty() ? 1 : 0));
        if (!answers_.empty()) text += name_of(answers_[map]);
        text += '\n';
    }

    std::span<const gp::Tree> programs_;
    std::span<const Map> maps_;
    Pairing pairing_;
    const Language& dialect_;
    std::size_t modules_ = 0;
    std::vector<Winnable> answers_;
};

}  // namespace evocase::lattice
