#pragma once

#include <evocase/core/function_ref.hpp>
#include <evocase/core/rng.hpp>

#include <concepts>
#include <cstddef>

namespace evocase {

/// Hands a variation as many parents as it asks for.
template <class Genome>
class Parents {
public:
    /// `select` returns a parent on each call, and must outlive this object.
    explicit Parents(FunctionRef<const Genome&()> select) : select_{select} {}

    /// Runs the selector once more.
    const Genome& next() const { return select_(); }

private:
    FunctionRef<const Genome&()> select_;
};

/// Makes genomes: at random for slot `slot` of generation 0, and from parents afterwards.
template <class V>
concept Variation = requires(V variation, std::size_t slot,
                             const Parents<typename V::Genome>& parents, Rng& rng) {
    { variation.create(slot, rng) } -> std::same_as<typename V::Genome>;
    { variation.vary(parents, rng) } -> std::same_as<typename V::Genome>;
};

}  // namespace evocase
