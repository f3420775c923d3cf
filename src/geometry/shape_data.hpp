#pragma once

#include <memory>

#include "base/access.hpp"
#include "geometry/convex.hpp"
#include "geometry/solid.hpp"
#include "visviva/shape.hpp"

namespace visviva::detail {

/// All that is known about a shape. Immutable once made.
struct ShapeData {
  Convex convex;
  /// Its least width, to which tolerances are scaled. Infinite for a plane.
  double size = 0;
  /// How far the core reaches from the centroid.
  double core_radius = 0;
  Solid solid;
  Shape::Geometry geometry;
  std::unique_ptr<const Polytope> hull;

  /// Half the size of a box along the world's axes around the turned shape. Not for a plane.
  [[nodiscard]] Vec3d half_extent(const Quatd& rotation) const {
    const Basis axes(rotation);
    const Vec3d& half = convex.half_size;
    const Vec3d core = absolute(axes.x) * half.x + absolute(axes.y) * half.y + absolute(axes.z) * half.z;
    return lower(core, uniform(core_radius)) + uniform(convex.radius);
  }
};

/// Null for no shape.
inline const ShapeData* data_of(const Shape& shape) { return Access::data(shape).get(); }

}  // namespace visviva::detail
