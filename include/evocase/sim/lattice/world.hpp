#pragma once

#include <evocase/core/error.hpp>
#include <evocase/core/rng.hpp>
#include <evocase/genome/ga/spaces.hpp>
#include <evocase/sim/lattice/parameters.hpp>

#include <array>
#include <cstddef>
#include <cstdlib>

namespace evocase::lattice {

/// A passage world as the genetic algorithm sees it: ten genes, each scaled to one parameter.
struct World {
    static constexpr int largest_gene = 500;

    std::array<int, Parameters::fields.size()> genes{};

    /// The world with the lowest genes that decode to `parameters`, once those are adjusted.
    static World from(const Parameters& parameters) {
        parameters.validate();
        World world;
        for (std::size_t index = 0; index < world.genes.size(); ++index) {
            const Parameters::Range range = parameters.range(index);
            const int bin = parameters.*Parameters::fields[index].member - range.low;
            world.genes[index] = (bin * (largest_gene + 1) + range.count() - 1) / range.count();
        }
        return world;
    }

    /// Each gene falls into one of equally wide bins, so that no value is likelier than another.
    Parameters parameters() const {
        validate();
        Parameters decoded;
        for (std::size_t index = 0; index < genes.size(); ++index) {
            const Parameters::Range range = decoded.range(index);
            decoded.*Parameters::fields[index].member =
                range.low + genes[index] * range.count() / (largest_gene + 1);
        }
        return decoded.adjusted();
    }

    void validate() const {
        for (const int gene : genes) {
            require(gene >= 0 && gene <= largest_gene, "World", "each gene", "in 0..500", gene);
        }
    }

    /// Worlds are equal if they have the same walls and the same start, whatever their genes.
    bool operator==(const World& other) const {
        if (genes == other.genes) return true;
        constexpr int genes_per_width = 9;  // Most pairs differ here, and need no decoding.
        if (std::abs(genes[0] - other.genes[0]) >= genes_per_width) return false;
        const Parameters a = parameters();
        const Parameters b = other.parameters();
        bool is_same = a.width == b.width && a.height == b.height && a.start == b.start;
        for (int y = 1; is_same && y <= a.height; ++y)
            is_same = a.walls_in_row(y) == b.walls_in_row(y);
        return is_same;
    }

    void serialize(auto& io) {
        for (int& gene : genes) io(gene);
    }
};

/// The space of worlds, for the operators of ga::.
inline const ga::Bounds<World> genes{Parameters::fields.size(), {0, World::largest_gene}};

inline World random_world(Rng& rng) {
    return ga::random_genome(genes, rng);
}

}  // namespace evocase::lattice
