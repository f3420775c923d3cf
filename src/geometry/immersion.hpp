#pragma once

#include "geometry/shape_data.hpp"

namespace visviva::detail {

/// Integrals of 1 and x over the part of a solid that is below a plane, and of 1, x and x xᵀ over the cut.
struct Immersion {
  double volume = 0;
  Vec3d moment{};
  double cut_area = 0;
  Vec3d cut_moment{};
  Sym3<double> cut_spread{};

  /// Adds one whose axes are the same, but whose origin is at `origin`.
  void add(const Immersion& other, const Vec3d& origin);
};

/// No point of a bounded shape is farther than this from its centroid.
inline double reach_of(const ShapeData& shape) { return shape.core_radius + shape.convex.radius; }

/// For the part of a turned shape that is less than `level` along the unit vector `up` from its centroid. The result is
/// about that centroid, in the axes of `up`. Where the parts of a compound overlap, both count.
Immersion immerse(const ShapeData& shape, const Quatd& rotation, const Vec3d& up, double level);

}  // namespace visviva::detail
