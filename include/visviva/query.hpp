#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "visviva/body_def.hpp"
#include "visviva/ids.hpp"
#include "visviva/quantity.hpp"
#include "visviva/rotation.hpp"
#include "visviva/shape.hpp"
#include "visviva/vector.hpp"

namespace visviva {

struct Ray {
  Vector3<Length> origin;
  /// Of any length but zero.
  Vec3 direction = {1, 0, 0};
  Length range = from_si<Length>(1000);
};

/// A shape that moves in a straight line without turning. It is placed as a body's is.
struct ShapeCast {
  Shape shape;
  Vector3<Length> position;
  Rotation rotation;
  /// Of any length but zero.
  Vec3 direction = {1, 0, 0};
  Length range = from_si<Length>(1000);
};

/// A shape that stands still, or a point if it has none.
struct Probe {
  Shape shape;
  Vector3<Length> position;
  Rotation rotation;
  /// How far to look from its surface. If not given, zero for overlaps and without limit for closest points.
  std::optional<Length> range;
};

/// What a query sees. It never sees a body that does not collide.
struct QueryFilter {
  /// Only objects on one of these layers.
  std::uint32_t mask = all_layers;
  std::vector<ObjectId> ignore;
  bool static_objects = true;
  /// All that are not static, even if they are at rest.
  bool moving_objects = true;
  bool triggers = false;
};

/// A place on an object's surface that a query found.
struct Hit {
  ObjectId object;
  /// Its index in `Compound::parts`. Zero for any other shape.
  std::uint32_t part = 0;
  /// Its index in `Mesh::triangles`, or 2 × (i × cells along z + j), and the next, for cell (i, j) of a height field.
  /// Zero for any other shape.
  std::uint32_t triangle = 0;
  /// The weights of that triangle's second and third corner.
  Vec2 barycentric;
  /// How far a ray or a shape was cast. For other queries the gap, which is negative by the depth of an overlap.
  Length distance;
  Vector3<Length> position;
  /// A unit vector out of the surface, on the side of the query.
  Vec3 normal;
  /// For `World::material`.
  MaterialId material;
  /// Of the surface at that place, a conveyor's motion included.
  Vector3<Speed> velocity;
};

}  // namespace visviva
