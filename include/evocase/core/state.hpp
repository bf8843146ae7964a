#pragma once

#include <evocase/core/error.hpp>

#include <string_view>

// Saving and loading share one function, `void serialize(auto& io) { io(members...); }`.
namespace evocase {

/// Saves or loads a component's state, if it has any. One that works when const is taken to have
/// none; any other must say what its state is.
template <bool WorksWhenConst, class Io, class Component>
void serialize_component(Io& io, Component& component) {
    if constexpr (requires { component.serialize(io); }) {
        component.serialize(io);
    } else {
        static_assert(WorksWhenConst,
                      "evocase: a component that changes as it runs cannot be saved without "
                      "`void serialize(auto& io) { io(its, members); }`. If it does not change, "
                      "mark its member functions const.");
    }
}

/// Saves a setting, or on loading checks that it is still what was saved.
template <class Io, class Value>
void serialize_setting(Io& io, std::string_view name, const Value& value) {
    Value saved = value;
    io(saved);
    if (saved == value) return;
    throw_error<OptionError>("it was saved with {} {}, not {}", name, saved, value);
}

}  // namespace evocase
