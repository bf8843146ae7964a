// The likeliest mistakes in a user's components, one for each value of MISTAKE. The comment on each
// is what the compiler's first error must say. With no MISTAKE, this file is correct.

#include <evocase/evocase.hpp>

#include <cstddef>
#include <vector>

using namespace evocase;
using Point = std::vector<double>;

struct MySampler {
#if MISTAKE == 1  // a sampler needs `Indices operator()(const Standings&, Rng&)`
    Indices operator()(const Standings&) const;
#elif MISTAKE == 2  // a sampler needs `Indices operator()(const Standings&, Rng&)`
    std::vector<int> operator()(const Standings&, Rng&) const;
#elif MISTAKE == 3  // cannot be saved without `void serialize(auto& io)
    Indices operator()(const Standings&, Rng&);
#else
    Indices operator()(const Standings&, Rng&) const;
#endif
};

struct MyMeasure {
#if MISTAKE == 4  // a measure needs `Fitness operator()(const Outcomes&) const`
    std::vector<double> operator()(const Outcomes&) const;
#elif MISTAKE == 5  // a measure needs `Fitness operator()(const Outcomes&) const`
    Fitness operator()(const Outcomes&);
#else
    Fitness operator()(const Outcomes&) const;
#endif
};

struct MyVariation {
    using Genome = Point;
    Point create(std::size_t, Rng&) const;
#if MISTAKE == 6  // `Genome vary(const Parents<Genome>&, Rng&)`
    Point vary(const Point&, Rng&) const;
#else
    Point vary(const Parents<Point>&, Rng&) const;
#endif
};

struct MyProblem {
#if MISTAKE == 7  // not a bare number
    double operator()(const Point&, int) const;
#elif MISTAKE == 8  // a problem needs `bool operator()(const Candidate&, const Test&) const`
    bool operator()(int, const Point&) const;
#else
    bool operator()(const Point&, int) const;
#endif
};

void compose_and_run() {
#if MISTAKE == 9  // a selector needs `std::size_t operator()(const Standings&, Rng&)`
    const Generational breeder{MyVariation{}, Random{2}};
#elif MISTAKE == 10  // write Generational{variation, Tournament{}}
    const MyVariation breeder;
#else
    const Generational breeder{MyVariation{}, Tournament{2}};
#endif

#if MISTAKE == 11  // Write Fixed{tests}
    const std::vector<int> tests{1, 2};
#else
    Resampled tests{std::vector{1, 2}, MySampler{}};
    NoStore::Writer checkpoint;
    tests.serialize(checkpoint);
#endif

    Evolution evolution{MyProblem{}, Population{10, breeder, MyMeasure{}}, tests};
#if MISTAKE == 12  // an observer takes `const auto& generation`
    evolution.run(5, [](int) {});
#else
    evolution.run(5, [](const auto&) {});
#endif
}
