#pragma once

#include "geometry/shape_data.hpp"

namespace visviva::detail {

/// The area of a bounded shape as seen along a unit vector of its core frame. It is exact for convex shapes. For
/// others, what is hidden behind another part counts too, up to the area of a box around them.
double silhouette_area(const ShapeData& shape, const Vec3d& direction);

}  // namespace visviva::detail
