#pragma once

#include <evocase/genome/gp/facts.hpp>
#include <evocase/genome/gp/grammar.hpp>
#include <evocase/sim/lattice/geometry.hpp>
#include <evocase/sim/lattice/language.hpp>
#include <evocase/sim/lattice/map.hpp>
#include <evocase/sim/lattice/stores.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

namespace evocase::lattice::detail {

/// What the GP compiler can know of a lattice program that runs a whole competition: the ranges of
/// sensors, that whole numbers all point ahead, and which registers and messages matter. It only
/// bounds values. What a primitive computes is written once, in the language.
class Expert {
public:
    explicit Expert(const gp::Grammar& grammar) : grammar_{&grammar} {}

    /// From now on, describes only the turns from `turn` on. What memory may hold stays known.
    void skip_to(int turn) { first_turn_ = turn; }

    void refine(const gp::CallFacts& call) {
        switch (static_cast<Op>(call.node.primitive)) {
            case Op::get_turn:
                call.fact.value = between(first_turn_, Map::most_turns, true);
                return;
            case Op::move_single:
            case Op::move_line:
                return simplify<Quarter>(call.argument(0));
            case Op::rotate:
                call.fact.acts = !is_ahead(call.argument(0));
                may_rotate_ |= call.fact.acts;
                return call.pass_on(0);
            case Op::sense_wall:
                call.fact.value = between(1.0 / Map::longest_side, 1);
                return simplify<Eighth>(call.argument(0));
            case Op::sense_module:
                call.fact.value = between(0, 1);
                return simplify<Eighth>(call.argument(0));
            case Op::send:
                return write(call, 0, inbox_slots(call.argument(1), 4));
            case Op::receive:
                call.fact.value = stores_.read(inbox_slots(call.argument(0), 0));
                return;
            case Op::get_register:
                call.fact.value = stores_.read(registers_named(call.argument(0)));
                return;
            case Op::set_register:
                return write(call, 1, registers_named(call.argument(0)));
            case Op::less:
                return compare(call, call.argument(0), call.argument(1));
            case Op::divide:
                return divide(call, call.argument(0), call.argument(1));
            case Op::modulus:
                return take_remainder(call, call.argument(0), call.argument(1));
            default:
                return meet_stranger(call.node);
        }
    }

    /// Whether only the paper's own primitives can have got hold of the clock's values.
    bool follows_clock() const { return follows_clock_; }

    bool settled() {
        const bool relied_on_facing = std::exchange(relies_on_facing_, false);
        if (stores_.end_pass() && !(relied_on_facing && may_rotate_)) return true;
        // A contrived program could otherwise reveal one more value in each of very many passes.
        constexpr int most_passes = 8;
        if (++passes_ >= most_passes) assume_the_worst();
        return false;
    }

private:
    using Estimate = gp::Estimate;

    static constexpr double largest = std::numeric_limits<double>::max();

    static Estimate between(double low, double high, bool is_whole = false) {
        return {.low = low, .high = high, .is_whole = is_whole};
    }

    static double magnitude(const Estimate& x) { return std::max(-x.low, x.high); }
    static bool is(const Estimate& x, double value) { return x.is_known && x.low == value; }

    static bool divides_one(const Estimate& y) {
        return y.is_known && (std::abs(y.low) == 1 || y.low == 0.5 || y.low == 0.25);
    }

    template <class Way>
    static void simplify(Estimate& way) {
        if (way.is_known) return;
        if (way.is_whole) {
            way = Estimate::exactly(0.0);
        } else if (way.high - way.low < 0.25 && Way{way.low}.index == Way{way.high}.index) {
            way = Estimate::exactly(way.low);
        }
    }

    static bool is_ahead(Estimate way) {
        simplify<Quarter>(way);
        return way.is_known && Quarter{way.low}.index == 0;
    }

    static Stores::Set registers_named(Estimate& number) {
        simplify<Quarter>(number);
        return number.is_known ? Stores::register_number(Quarter{number.low}.index)
                               : Stores::registers;
    }

    // While no module rotates, a constant direction names one slot.
    Stores::Set inbox_slots(Estimate& way, unsigned eighths) {
        simplify<Eighth>(way);
        if (!way.is_known || may_rotate_) return Stores::inbox;
        relies_on_facing_ = true;
        return Stores::inbox_slot(turned(Eighth{way.low}.index, eighths));
    }

    void write(const gp::CallFacts& call, std::size_t argument, Stores::Set set) {
        call.pass_on(argument);
        call.fact.acts = stores_.write(set, call.fact.value);
    }

    // A user's primitive that gets the module may do anything with it, but a macro's text tells.
    void meet_stranger(const gp::Node& node) {
        const std::uint64_t bit = node.primitive < 64 ? std::uint64_t{1} << node.primitive : 0;
        if ((forgetful_macros_ & bit) != 0) return;
        const gp::Primitive& primitive = grammar_->primitive(node);
        const std::vector<gp::Node>& text = primitive.macro_body.nodes;
        const auto is_forgetful = [&](const gp::Node& part) { return uses_no_memory(part); };
        if (!text.empty() && std::all_of(text.begin(), text.end(), is_forgetful)) {
            forgetful_macros_ |= bit;
            return;
        }
        follows_clock_ = false;
        if (primitive.access != gp::Access::none) assume_the_worst();
    }

    /// Nor the clock, nor an argument of its macro.
    bool uses_no_memory(const gp::Node& node) const {
        if (node.primitive >= gp::Node::placeholder) return node.is_constant();
        const gp::Primitive& primitive = grammar_->primitive(node);
        const auto op = static_cast<Op>(node.primitive);
        return primitive.access == gp::Access::none || op == Op::move_single ||
               op == Op::move_line || op == Op::sense_wall || op == Op::sense_module;
    }

    void assume_the_worst() {
        stores_.assume_anything();
        may_rotate_ = true;
    }

    static void compare(const gp::CallFacts& call, const Estimate& x, const Estimate& y) {
        if (x.high < y.low) call.fact.value = Estimate::exactly(true);
        if (x.low >= y.high) call.fact.value = Estimate::exactly(false);
    }

    // Rounding is monotonic, so the quotients of the bounds bound the quotient.
    static void divide(const gp::CallFacts& call, const Estimate& x, const Estimate& y) {
        Estimate& result = call.fact.value;
        if (is(y, 0)) {
            result = Estimate::exactly(1.0);
        } else if (is(y, 1) && magnitude(x) <= largest) {
            call.pass_on(0);
        } else if (x.is_known && x.bits == 0 && y.low > 0) {
            result = x;
        } else if ((y.low > 0 || y.high < 0) && magnitude(x) < 1e100 && magnitude(y) < 1e100 &&
                   std::min(std::abs(y.low), std::abs(y.high)) > 1e-100) {
            const auto [low, high] =
                std::minmax({x.low / y.low, x.low / y.high, x.high / y.low, x.high / y.high});
            result = between(low, high, x.is_whole && divides_one(y));
        } else if (is(x, 0)) {
            result = between(0, 1, true);
        } else {
            result = between(x.low >= 0 && y.low >= 0 ? 0 : -largest, largest);
        }
    }

    static void take_remainder(const gp::CallFacts& call, const Estimate& x, const Estimate& y) {
        const double least_divisor = std::max(y.low, -y.high);
        Estimate& result = call.fact.value;
        if (is(y, 0)) {
            result = Estimate::exactly(1.0);
        } else if (magnitude(x) < least_divisor) {
            call.pass_on(0);
        } else if (x.is_whole && divides_one(y)) {
            // A zero keeps the sign of x, which only a user's primitive could tell.
            result = x.low > 0 ? Estimate::exactly(0.0) : between(0, 0, true);
        } else if (magnitude(x) <= largest && magnitude(y) <= largest) {
            const double most = std::min(magnitude(x), magnitude(y));
            result = between(x.low >= 0 ? 0 : -most, least_divisor > 0 ? most : std::max(most, 1.0),
                             is(x, 0) || (x.is_whole && y.is_whole));
        }
    }

    const gp::Grammar* grammar_;
    Stores stores_;
    int first_turn_ = 0;
    int passes_ = 0;
    bool may_rotate_ = false;
    bool relies_on_facing_ = false;
    bool follows_clock_ = true;
    /// One bit for each of the first primitives that is known to be a macro that uses no memory.
    std::uint64_t forgetful_macros_ = 0;
};

}  // namespace evocase::lattice::detail
