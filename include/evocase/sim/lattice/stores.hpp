#pragma once

#include <evocase/genome/gp/facts.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <utility>

namespace evocase::lattice::detail {

/// What the registers and inbox slots of any module may hold, and which of them anything reads.
///
/// It starts from the hope that all stay 0 and none is read, and widens as it is shown the reads
/// and writes of a program. A pass over the program is stale if it relied on a hope that has since
/// gone.
class Stores {
public:
    /// One bit for each store: the four registers, then the eight inbox slots.
    using Set = unsigned;

    static constexpr Set registers = 0x00F;
    static constexpr Set inbox = 0xFF0;

    static Set register_number(unsigned index) { return 1U << index; }
    static Set inbox_slot(unsigned direction) { return 16U << direction; }

    gp::Estimate read(Set set) {
        read_ |= set;
        consulted_ |= set;
        gp::Estimate value = gp::Estimate::exactly(0.0);
        for (Set rest = set & varying_; rest != 0; rest &= rest - 1)
            value = value.joined(first_of(rest));
        return value;
    }

    /// Returns whether the write can make a difference.
    bool write(Set set, const gp::Estimate& value) {
        for (Set rest = set; rest != 0; rest &= rest - 1) {
            gp::Estimate& held = first_of(rest);
            const gp::Estimate wider = held.joined(value);
            if (wider == held) continue;
            const Set lowest = rest & ~(rest - 1);
            held = wider;
            varying_ |= lowest;
            is_stale_ |= (consulted_ & lowest) != 0;
        }
        const bool matters = (set & live()) != 0;
        if (!matters) skipped_ |= set;
        return matters;
    }

    void assume_anything() {
        if (std::exchange(is_open_, true)) return;
        values_.fill({});
        read_ = varying_ = registers | inbox;
        is_stale_ = true;
    }

    /// Returns whether the pass was sound, and starts the next.
    bool end_pass() {
        const bool is_sound = !std::exchange(is_stale_, false) && (skipped_ & live()) == 0;
        consulted_ = skipped_ = 0;
        return is_sound;
    }

private:
    using Values = std::array<gp::Estimate, 12>;

    static Values zeros() {
        Values values;
        values.fill(gp::Estimate::exactly(0.0));
        return values;
    }

    gp::Estimate& first_of(Set set) {
        return values_[static_cast<std::size_t>(std::countr_zero(set))];
    }
    Set live() const { return read_ & varying_; }

    Values values_ = zeros();
    Set read_ = 0;
    Set varying_ = 0;
    /// In this pass: the stores whose value a read relied on, and those whose writes were left out.
    Set consulted_ = 0;
    Set skipped_ = 0;
    bool is_stale_ = false;
    bool is_open_ = false;
};

}  // namespace evocase::lattice::detail
