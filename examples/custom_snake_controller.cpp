// Drives the snake with a controller of one's own, evolves its numbers, and replays the champion.

#include <evocase/evocase.hpp>
#include <evocase/sim/snake/named_corridors.hpp>
#include <evocase/sim/snake/traverse.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

using namespace evocase;

// [controller]
/// A travelling wave that gives way: each target leans towards where the joint really is.
struct CompliantWave {
    std::array<double, 3> genes{};

    void operator()(double time, std::span<const snake::JointState> joints,
                    std::span<double> targets) const {
        const auto [amplitude, lag, compliance] = genes;
        for (std::size_t joint = 0; joint < joints.size(); ++joint) {
            const double wave = amplitude * std::sin(5 * time + lag * static_cast<double>(joint));
            targets[joint] = wave + compliance * (joints[joint].angle - wave);
        }
    }

    bool operator==(const CompliantWave&) const = default;
    void serialize(auto& io) { io(genes); }
};
// [/controller]

int main() {
    // [play]
    const snake::Simulator simulator{snake::Robot{.modules = 6}};
    const snake::Corridor corridor = snake::bump(snake::easy);
    const snake::Gait gait{.amplitude = 0.9, .offset = 0, .phase_lag = 0.8};
    const snake::Episode episode = simulator.play(gait, corridor);
    fmt::print("The pattern generator's cost is {:.1f}.\n", snake::cost(episode, corridor));
    // [/play]

    // [evolve]
    const ga::Bounds<CompliantWave> space{{0, 1.5}, {-1.5, 1.5}, {0, 0.8}};
    Evolution evolution{snake::Traverse{simulator.robot()},
                        Population{32, Differential{space}, Mean{}}, Fixed{std::vector{corridor}},
                        Seed{1}};
    const CompliantWave champion = evolution.run(8).champion.candidate;
    // [/evolve]

    // [record]
    const snake::Recording recording = simulator.record(champion, corridor);
    fmt::print("The champion's cost is {:.1f}.\n", snake::cost(recording.episode, corridor));
    for (std::size_t step = 0; step < recording.trajectory.size(); step += 200) {
        const snake::Frame& frame = recording.trajectory[step];
        fmt::print("{:5.1f} s: head at x = {:.2f}\n", frame.time, frame.links[0].centre[0]);
    }
    // [/record]
}
