#pragma once

#include "base/function_ref.hpp"
#include "geometry/shape_data.hpp"

namespace visviva::detail {

using DrawLine = FunctionRef<void(const Vec3d& from, const Vec3d& to)>;

/// Draws a wireframe of the shape in its core frame. A plane is a patch of grid around its origin.
void outline(const ShapeData& shape, DrawLine draw);

}  // namespace visviva::detail
