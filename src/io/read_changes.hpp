#pragma once

#include <span>

#include "io/entry.hpp"
#include "io/shape_library.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail {

/// Adds the `[[change]]` tables to a scene that has all its objects.
void read_changes(std::span<const Entry> tables, const ShapeLibrary& shapes, Scene& scene);

}  // namespace visviva::detail
