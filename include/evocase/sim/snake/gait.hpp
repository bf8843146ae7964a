#pragma once

#include <evocase/core/error.hpp>

#include <cmath>

namespace evocase::snake {

/// The parameters of the central pattern generator, which all modules share.
///
/// The paper's controller has three genes: amplitude, offset and phase lag. With `separate_pitch`
/// the pitch joints have a wave of their own, which with the frequency makes seven genes.
struct Gait {
    /// Amplitudes and offsets lie in [-1, 1], as shares of the joint limit.
    double amplitude = 0;
    double offset = 0;
    /// How far each joint's phase leads that of the joint in front of it, in [-pi, pi].
    double phase_lag = 0;
    /// The next three fields count only with `separate_pitch`.
    double pitch_amplitude = 0;
    double pitch_offset = 0;
    /// Added to the phase of the pitch joints, in [-pi, pi].
    double plane_phase = 0;
    /// In Hz.
    double frequency = 0.65;
    bool separate_pitch = false;

    static constexpr double max_frequency = 5;

    /// The same motion, with all seven fields in force.
    constexpr Gait with_separate_pitch() const {
        if (separate_pitch) return *this;
        return {amplitude, offset, phase_lag, amplitude, offset, 0, frequency, true};
    }

    void validate() const {
        const Gait full = with_separate_pitch();
        require_between("Gait", "amplitude", -1, 1, amplitude);
        require_between("Gait", "offset", -1, 1, offset);
        require_angle("phase_lag", phase_lag);
        require_between("Gait", "pitch_amplitude", -1, 1, full.pitch_amplitude);
        require_between("Gait", "pitch_offset", -1, 1, full.pitch_offset);
        require_angle("plane_phase", full.plane_phase);
        require(frequency >= 0 && frequency <= max_frequency, "Gait", "frequency",
                "between 0 and 5 Hz", frequency);
    }

    /// Gaits are equal when they command the same motion.
    bool operator==(const Gait& other) const {
        const Gait a = with_separate_pitch();
        const Gait b = other.with_separate_pitch();
        return a.amplitude == b.amplitude && a.offset == b.offset && a.phase_lag == b.phase_lag &&
               a.pitch_amplitude == b.pitch_amplitude && a.pitch_offset == b.pitch_offset &&
               a.plane_phase == b.plane_phase && a.frequency == b.frequency;
    }

    void serialize(auto& io) {
        io(amplitude, offset, phase_lag, pitch_amplitude, pitch_offset, plane_phase, frequency,
           separate_pitch);
    }

    /// Pi, and as much more as rounding it to two decimals or more can add.
    static constexpr double max_angle = 3.142;

private:
    static void require_angle(const char* option, double value) {
        require(std::abs(value) <= max_angle, "Gait", option, "between -pi and pi", value);
    }
};

}  // namespace evocase::snake
