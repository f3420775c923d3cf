#pragma once

#include "geometry/polytope.hpp"
#include "visviva/shape.hpp"

namespace visviva::detail {

/// For a hull whose faces are known already.
Shape hull_shape(Polytope hull);

}  // namespace visviva::detail
