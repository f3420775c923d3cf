#pragma once

#include <cstdint>

#include "geometry/convex.hpp"

namespace visviva::detail {

/// Two shapes, seen from the frame of the first. `a.kind` is not below `b.kind`, so if either is round, b is.
struct ConvexPair {
  const Convex& a;
  const Convex& b;
  Basis b_axes;
  Vec3d b_origin;
  /// The smaller shape's least width.
  double size;

  [[nodiscard]] Vec3d b_vertex(std::uint32_t index) const { return b_origin + b_axes.rotate(b.vertex(index)); }
  [[nodiscard]] std::uint32_t b_support(const Vec3d& direction, std::uint32_t start) const {
    return b.support(b_axes.unrotate(direction), start);
  }
};

/// The vertices that were closest last time. The next search starts from them, and mostly ends there.
struct ClosestFeatures {
  std::uint16_t a[3] = {};
  std::uint16_t b[3] = {};
  std::uint8_t count = 1;
  bool cores_touched = false;
};

struct Separation {
  /// A unit vector from a toward b.
  Vec3d normal;
  /// Along the normal. Negative for an overlap.
  double distance;
  /// The point of b's core that is nearest to a, or deepest in it.
  Vec3d on_b;
};

}  // namespace visviva::detail
