#pragma once

#include <evocase/genome/gp/instruction.hpp>
#include <evocase/genome/gp/values.hpp>

#include <algorithm>
#include <any>
#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace evocase::gp {

/// A compiled program, without its C++ types.
struct Code {
    std::vector<Instruction> instructions;
    std::size_t entry = 0;
    /// In the order of their slots, going down from offset 0.
    std::vector<Word> constants;
    /// The words that a run needs from offset 0 up.
    std::size_t words = 0;
    bool uses_boxes = false;
    /// Keeps the captures of its primitives alive.
    std::vector<std::shared_ptr<const void>> functions;

    bool operator==(const Code&) const = default;
};

/// The working memory for running one piece of code any number of times, on one thread.
class Frame {
public:
    /// `code` must outlive the frame.
    explicit Frame(const Code& code)
        : entry_{code.instructions.data() + code.entry}, slots_{allocate(code)} {}

    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;

    void run(void* state) { execute(entry_, state, slots_); }

    template <class T>
    T take_result() {
        return slots_.take<T>(Slots::first_free);
    }

private:
    Slots allocate(const Code& code) {
        const std::size_t needed = code.constants.size() + code.words;
        if (needed > usual_.size()) large_.resize(needed);
        Word* start = large_.empty() ? usual_.data() : large_.data();
        const Slots slots{std::reverse_copy(code.constants.begin(), code.constants.end(), start)};
        if (code.uses_boxes) boxes_.resize(code.words);
        slots.put<void*>(0, boxes_.data());
        return slots;
    }

    std::array<Word, 256> usual_;
    std::vector<Word> large_;
    std::vector<std::any> boxes_;
    const Instruction* entry_;
    Slots slots_;
};

}  // namespace evocase::gp
