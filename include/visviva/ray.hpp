#pragma once

#include <cstdint>

#include "visviva/ids.hpp"
#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {

struct Ray {
  Vector3<Length> origin;
  /// Of any length but zero.
  Vec3 direction = {1, 0, 0};
  Length range = from_si<Length>(1000);
};

/// Where a ray entered an object. A ray does not see an object that it starts inside.
struct RayHit {
  ObjectId object;
  /// Which piece of an object that has several, and where on it if that is a triangle. Zero otherwise.
  std::uint32_t part = 0;
  Vec2 barycentric;
  Length distance;
  Vector3<Length> position;
  /// A unit vector out of the surface.
  Vec3 normal;
  /// Of the object's material at that place.
  Vector3<Speed> velocity;
};

}  // namespace visviva
