#pragma once

#include <evocase/core/error.hpp>
#include <evocase/sim/snake/gait.hpp>

#include <array>
#include <numbers>
#include <string_view>

namespace evocase::snake {

/// The values in which versions of the task differ. The defaults are the `paper` preset.
struct Preset {
    double step_height = 0.2;
    double wall_friction = 1;
    /// Whether the robot starts in a room, which opens into the corridor at x = `mouth`.
    bool room = true;
    double mouth = 1.0;
    /// Evolution searches phase lags within plus and minus this angle.
    double phase_lag_limit = std::numbers::pi / 2;
    /// Of gaits with three genes, in Hz.
    double frequency = 0.65;
    /// See Corridor for these two.
    double cut_off = 0;
    double distance_weight = 1;

    void validate() const {
        require_between("Preset", "step_height", 0, 10, step_height);
        require_between("Preset", "wall_friction", 0, 2, wall_friction);
        require_between("Preset", "mouth", 0, 3, mouth);
        require(phase_lag_limit > 0 && phase_lag_limit <= Gait::max_angle, "Preset",
                "phase_lag_limit", "above 0 and at most pi", phase_lag_limit);
        require(frequency > 0 && frequency <= Gait::max_frequency, "Preset", "frequency",
                "above 0 and at most 5 Hz", frequency);
        require_between("Preset", "cut_off", 0, 3600, cut_off);
        require_between("Preset", "distance_weight", 0, 1e6, distance_weight);
    }

    bool operator==(const Preset&) const = default;

    void serialize(auto& io) {
        io(step_height, wall_friction, room, mouth, phase_lag_limit, frequency, cut_off,
           distance_weight);
    }
};

/// The task as the paper states it, filled in from its authors' published scenes.
inline constexpr Preset paper{};

/// A low step, slippery walls and no room.
inline constexpr Preset easy{.step_height = 0.1, .wall_friction = 0.1, .room = false};

/// The values of the authors' published scenes and settings, also where the paper states others.
inline constexpr Preset authors{.mouth = 2.3,
                                .phase_lag_limit = std::numbers::pi,
                                .frequency = 0.91,
                                .cut_off = 10,
                                .distance_weight = 100.0 / 7};

inline constexpr std::array<std::string_view, 3> preset_names{"paper", "easy", "authors"};

inline Preset named_preset(std::string_view name) {
    if (name == "easy") return easy;
    if (name == "authors") return authors;
    require(name == "paper", "Preset", "name", "paper, easy or authors", name);
    return paper;
}

}  // namespace evocase::snake
