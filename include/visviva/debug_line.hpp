#pragma once

#include "visviva/ids.hpp"
#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {

/// One stroke of a wireframe picture of the world.
struct DebugLine {
  ObjectId object;
  Vector3<Length> from;
  Vector3<Length> to;
};

}  // namespace visviva
