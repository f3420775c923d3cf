#pragma once

#include "environment/environment.hpp"
#include "visviva/drawing.hpp"

namespace visviva::detail {

/// A translucent block if the water has sides, and otherwise its surface, as a plane.
DrawnShape drawn_water(const Water& water, const Vec3d& gravity);

}  // namespace visviva::detail
