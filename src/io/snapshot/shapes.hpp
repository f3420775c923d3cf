// The table of a file's shapes.
#pragma once

#include <optional>

#include "io/snapshot/values.hpp"

namespace visviva::detail::snapshot {

/// Writes a list to each. The cache has the faces of hulls, which may differ from those found from the corners alone.
void put_shapes(ShapeIndex& shapes, CborWriter& logical_part, CborWriter& cache);

void get_shapes(const Item& logical_part, const std::optional<Item>& cache, Referents& known);

}  // namespace visviva::detail::snapshot
