#pragma once

#include <evocase/core/error.hpp>
#include <evocase/sim/snake/corridor.hpp>
#include <evocase/sim/snake/corridors/layout.hpp>

#include <cstddef>
#include <vector>

namespace evocase::snake {

/// A corridor and a start as whole numbers, for a GA. CorridorFamily gives the genes' ranges.
///
/// The first four genes are the start's turn, dx and dy, and the length of the first straight. Each
/// obstacle then has four: its kind, the length and height that it has if it is a bump, and the
/// length of the straight after it.
struct CorridorGenome {
    std::vector<int> genes;

    static constexpr std::size_t leading_genes = 4;
    static constexpr std::size_t genes_per_obstacle = 4;
    /// Lengths are in mm, and the start's genes in tenths of a mm or mrad.
    static constexpr double per_metre = 1e3;
    static constexpr double start_per_metre = 1e4;
    /// A kind is a band of this many values, so that small mutations sometimes change it: no
    /// obstacle, then left, bump and right.
    static constexpr int band = 25;

    Perturbation start() const {
        if (genes.size() < leading_genes) return {};
        return {genes[0] / start_per_metre, genes[1] / start_per_metre, genes[2] / start_per_metre};
    }

    /// A turn that would lead back towards the start goes the other way. So no corridor can run
    /// into itself, though it may double back sideways.
    std::vector<Piece> pieces() const {
        if (genes.size() < leading_genes) return {};
        std::vector<Piece> pieces{Piece::straight(metres(leading_genes - 1))};
        int heading = 0;
        for (std::size_t first = leading_genes; first + genes_per_obstacle <= genes.size();
             first += genes_per_obstacle) {
            const int kind = genes[first] / band;
            const double run = metres(first + 3);
            if (kind == 1 || kind == 3) {
                const bool is_left = heading == 0 ? kind == 1 : heading < 0;
                heading += is_left ? 1 : -1;
                pieces.push_back(is_left ? Piece::left(run) : Piece::right(run));
            } else if (kind == 2 && genes[first + 2] > 0) {
                pieces.push_back(Piece::bump(metres(first + 1), metres(first + 2)));
                pieces.push_back(Piece::straight(run));
            } else {
                pieces.back().length = detail::to_micrometres(pieces.back().length + run);
            }
        }
        return pieces;
    }

    /// Genomes are equal when they give the same corridor and start.
    bool operator==(const CorridorGenome& other) const {
        return start() == other.start() && (genes == other.genes || pieces() == other.pieces());
    }

    void serialize(auto& io) { io(genes); }

private:
    double metres(std::size_t locus) const { return genes[locus] / per_metre; }
};

}  // namespace evocase::snake
