#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "geometry/aabb.hpp"

namespace visviva::detail {

/// The indices of a triangle's vertices.
using Corners = std::array<std::uint32_t, 3>;

struct Triangle {
  Vec3d corner[3];

  /// Along the normal from which the corners look counter-clockwise.
  [[nodiscard]] Vec3d doubled_area() const { return cross(corner[1] - corner[0], corner[2] - corner[0]); }
  [[nodiscard]] Vec3d low() const { return lower(lower(corner[0], corner[1]), corner[2]); }
  [[nodiscard]] Vec3d high() const { return upper(upper(corner[0], corner[1]), corner[2]); }
  [[nodiscard]] Aabb bounds() const { return Aabb::around(low(), high()); }
};

inline Triangle triangle_at(std::span<const Vec3d> vertices, const Corners& corners) {
  return {{vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]}};
}

}  // namespace visviva::detail
