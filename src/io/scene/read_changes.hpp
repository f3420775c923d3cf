#pragma once

#include <span>

#include "io/scene/entry.hpp"
#include "io/scene/shape_library.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail {

/// Adds the `[[change]]` tables to a scene that has all its objects.
void read_changes(std::span<const Entry> tables, const ShapeLibrary& shapes, Scene& scene);

/// Reads the keys that an action gives to a target of the kind of its `values`, and binds it.
/// `reduced_units` is that of a set of molecules.
void read_action(const Entry& keys, const ShapeLibrary& shapes, bool reduced_units, ChangeAction& action);

/// Makes `apply` and `step` from its keys and values. `apply` stays empty if it removes what cannot be removed.
void bind_action(ChangeAction& action);

/// Throws Error if `keys` would move several targets to one position.
void refuse_one_place(const Entry& keys, std::span<const std::string> targets);

}  // namespace visviva::detail
