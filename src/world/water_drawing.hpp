#pragma once

#include "environment/environment.hpp"
#include "visviva/drawing.hpp"

namespace visviva::detail {

/// Translucent: a block if the water has sides, its section if the world is `flat`, and otherwise its surface.
DrawnShape drawn_water(const Water& water, const Vec3d& gravity, bool flat);

}  // namespace visviva::detail
