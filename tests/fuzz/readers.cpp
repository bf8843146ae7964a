// A libFuzzer target for every reader. Any input must give an InputError, or a value that prints
// and reads back as itself. The first byte picks the reader.

#include <evocase/sim/lattice/files.hpp>
#include <evocase/sim/lattice/map_text.hpp>
#include <evocase/sim/lattice/simulator.hpp>
#include <evocase/sim/snake/corridors/layout_file.hpp>
#include <evocase/sim/snake/gait_file.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

namespace {

using namespace evocase;

void expect(bool holds) {
    if (!holds) std::abort();
}

void read(char reader, const TextFile& file) {
    if (reader == 'p') {
        const gp::Tree tree = lattice::language.parse(file.text);
        expect(lattice::language.parse(lattice::language.print(tree)) == tree);
        lattice::play(tree, lattice::World{}, {});
    } else if (reader == 'w') {
        const auto worlds = lattice::parse_worlds(file);
        expect(lattice::parse_worlds({"again", lattice::format_worlds(worlds)}) == worlds);
    } else if (reader == 'm') {
        for (const lattice::Map& map : lattice::parse_maps(file)) {
            expect(lattice::parse_map(lattice::format_map(map)) == map);
        }
    } else if (reader == 'g') {
        const auto gaits = snake::parse_gaits(file);
        expect(snake::parse_gaits({"again", snake::format_gaits(gaits)}) == gaits);
    } else if (reader == 'c') {
        const snake::Corridor corridor = snake::parse_corridor(file);
        const std::string again = snake::format_layout(snake::parse_layout(file).layout);
        expect(snake::parse_corridor({"again", again}) == corridor);
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (size == 0) return 0;
    try {
        read(static_cast<char>(data[0]), decode_text("fuzz", std::string{data + 1, data + size}));
    } catch (const InputError& error) {
        // A refusal that names "again" is of text that the library itself wrote.
        expect(!std::string_view{error.what()}.starts_with("again"));
    }
    return 0;
}
