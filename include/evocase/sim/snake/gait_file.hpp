#pragma once

#include <evocase/core/error.hpp>
#include <evocase/io/table.hpp>
#include <evocase/io/text_file.hpp>
#include <evocase/sim/snake/gait.hpp>

#include <algorithm>
#include <span>
#include <string>
#include <vector>

namespace evocase::snake {

namespace detail {

inline Gait read_gait(const TableRow& row, bool has_seven_genes) {
    Gait gait{row.number("amplitude", -1, 1), row.number("offset", -1, 1),
              row.number("phase_lag", -Gait::max_angle, Gait::max_angle)};
    if (!has_seven_genes) return gait;
    gait.pitch_amplitude = row.number("pitch_amplitude", -1, 1);
    gait.pitch_offset = row.number("pitch_offset", -1, 1);
    gait.plane_phase = row.number("plane_phase", -Gait::max_angle, Gait::max_angle);
    gait.separate_pitch = true;
    return gait;
}

}  // namespace detail

/// Reads a table with the columns amplitude, offset and phase_lag, and for seven genes also
/// pitch_amplitude, pitch_offset, plane_phase and frequency. Gaits with three genes take their
/// frequency from a column if there is one, and from `frequency` otherwise.
inline std::vector<Gait> parse_gaits(const TextFile& file, double frequency = Gait{}.frequency) {
    const std::vector<std::string> further{"pitch_amplitude", "pitch_offset", "plane_phase",
                                           "frequency"};
    const Table table{file,
                      {.required = {"amplitude", "offset", "phase_lag"}, .optional = further}};
    const bool has_seven_genes =
        table.has(further[0]) || table.has(further[1]) || table.has(further[2]);
    for (const std::string& column : further) {
        if (!has_seven_genes || table.has(column)) continue;
        throw InputError{{file.name},
                         fmt::format("gaits with seven genes need a column {}", column)};
    }
    const bool has_frequency = table.has("frequency");
    std::vector<Gait> gaits;
    for (const TableRow& row : table.rows()) {
        gaits.push_back(detail::read_gait(row, has_seven_genes));
        gaits.back().frequency =
            has_frequency ? row.number("frequency", 0, Gait::max_frequency) : frequency;
    }
    return gaits;
}

inline std::vector<Gait> read_gaits(const std::string& path, double frequency = Gait{}.frequency) {
    return parse_gaits(read_text_file(path), frequency);
}

/// CSV that reads back as exactly the same gaits, with no more columns than that takes.
inline std::string format_gaits(std::span<const Gait> gaits) {
    const bool has_seven_genes = std::any_of(gaits.begin(), gaits.end(),
                                             [](const Gait& gait) { return gait.separate_pitch; });
    const bool has_frequency =
        has_seven_genes || std::any_of(gaits.begin(), gaits.end(), [](const Gait& gait) {
            return gait.frequency != Gait{}.frequency;
        });
    std::string text = "amplitude,offset,phase_lag";
    if (has_seven_genes) text += ",pitch_amplitude,pitch_offset,plane_phase";
    text += has_frequency ? ",frequency\n" : "\n";
    for (const Gait& gait : gaits) {
        const Gait full = gait.with_separate_pitch();
        text += fmt::format("{},{},{}", full.amplitude, full.offset, full.phase_lag);
        if (has_seven_genes) {
            text +=
                fmt::format(",{},{},{}", full.pitch_amplitude, full.pitch_offset, full.plane_phase);
        }
        text += has_frequency ? fmt::format(",{}\n", full.frequency) : "\n";
    }
    return text;
}

inline std::string format_gait(const Gait& gait) {
    return format_gaits({&gait, 1});
}

}  // namespace evocase::snake
