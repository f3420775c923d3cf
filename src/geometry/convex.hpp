#pragma once

#include <cstdint>

#include "geometry/polytope.hpp"

namespace visviva::detail {

enum class ShapeKind : std::uint8_t { Sphere, Capsule, Box, Hull, Plane };

/// A shape as collision sees it: a core with corners, grown by `radius`, centered on its centroid.
/// The core of a sphere is a point and that of a capsule a segment. Both are boxes with some sizes zero.
struct Convex {
  ShapeKind kind = ShapeKind::Sphere;
  /// Of the core. For a hull, of a centered box around it.
  Vec3d half_size{};
  double radius = 0;
  /// A hull's own, or the unit cube to be scaled by `half_size`.
  const Polytope* polytope = nullptr;

  [[nodiscard]] bool is_round() const { return kind <= ShapeKind::Capsule; }

  [[nodiscard]] Vec3d vertex(std::uint32_t index) const {
    return kind == ShapeKind::Hull ? polytope->vertices[index] : scale(polytope->vertices[index], half_size);
  }

  /// How far the plane of one of the polytope's faces is from the center.
  [[nodiscard]] double offset_of(const Polytope::Face& face) const {
    return kind == ShapeKind::Hull ? face.offset : dot(absolute(face.normal), half_size);
  }

  /// The core's vertex that lies farthest along `direction`. The search is shortest if `start` is near it.
  [[nodiscard]] std::uint32_t support(const Vec3d& direction, std::uint32_t start) const {
    if (kind == ShapeKind::Hull) return climb(direction, start);
    const Vec3d reach = scale(direction, half_size);
    return (reach.x > 0 ? 1U : 0U) | (reach.y > 0 ? 2U : 0U) | (reach.z > 0 ? 4U : 0U);
  }

 private:
  /// On a convex solid, a vertex with no higher neighbor is the highest.
  [[nodiscard]] std::uint32_t climb(const Vec3d& direction, std::uint32_t best) const {
    double height = dot(polytope->vertices[best], direction);
    std::uint32_t from = 0;
    do {
      from = best;
      for (const Polytope::Spoke& spoke : polytope->spokes_of(from)) {
        const double candidate = dot(polytope->vertices[spoke.to], direction);
        best = candidate > height ? spoke.to : best;
        height = std::max(height, candidate);
      }
    } while (best != from);
    return best;
  }
};

}  // namespace visviva::detail
