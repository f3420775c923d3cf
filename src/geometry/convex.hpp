#pragma once

#include <cstdint>

#include "geometry/polytope.hpp"
#include "geometry/triangle.hpp"

namespace visviva::detail {

/// The last two are not convex, but made of pieces that are.
enum class ShapeKind : std::uint8_t { Sphere, Capsule, Cylinder, Cone, Box, Hull, Triangle, Plane, Surface, Compound };

/// A shape as collision sees it: a core with corners, grown by `radius`, centered on its centroid.
/// The core of a sphere is a point and that of a capsule a segment. Both are boxes with some sizes zero.
struct Convex {
  ShapeKind kind = ShapeKind::Sphere;
  /// Of the core, or of a centered box around it.
  Vec3d half_size{};
  double radius = 0;
  /// A hull's own, or the unit cube to be scaled by `half_size`. Null for other kinds.
  const Polytope* polytope = nullptr;
  const Triangle* triangle = nullptr;
  Vec3d triangle_normal{};

  [[nodiscard]] bool is_round() const { return kind <= ShapeKind::Capsule; }
  [[nodiscard]] bool has_rim() const { return kind == ShapeKind::Cylinder || kind == ShapeKind::Cone; }
  /// The y of a cylinder's or cone's lower end. The upper one is at `half_size.y`.
  [[nodiscard]] double base_height() const { return kind == ShapeKind::Cone ? -half_size.y / 3 : -half_size.y; }

  [[nodiscard]] Vec3d vertex(std::uint32_t index) const {
    if (polytope == nullptr) return triangle ? triangle->corner[index] : rim_vertex(index);
    return kind == ShapeKind::Hull ? polytope->vertices[index] : scale(polytope->vertices[index], half_size);
  }

  /// How far the plane of one of the polytope's faces is from the center.
  [[nodiscard]] double offset_of(const Polytope::Face& face) const {
    return kind == ShapeKind::Hull ? face.offset : dot(absolute(face.normal), half_size);
  }

  /// The core's vertex that lies farthest along `direction`. The search is shortest if `start` is near it.
  [[nodiscard]] std::uint32_t support(const Vec3d& direction, std::uint32_t start) const {
    if (kind == ShapeKind::Hull) return climb(direction, start);
    if (polytope == nullptr) return triangle ? highest_corner(direction) : rim_support(direction);
    const Vec3d reach = scale(direction, half_size);
    return (reach.x > 0 ? 1U : 0U) | (reach.y > 0 ? 2U : 0U) | (reach.z > 0 ? 4U : 0U);
  }

  /// The greatest direction · x on the shape, for a unit vector.
  [[nodiscard]] double reach(const Vec3d& direction) const {
    return dot(vertex(support(direction, 0)), direction) + radius;
  }

  /// Half the size of a box along some axes around the shape, if its own are `axes` in them and its core keeps within
  /// `core_radius`.
  [[nodiscard]] Vec3d half_extent(const Basis& axes, double core_radius) const {
    const Vec3d core = absolute(axes.x) * half_size.x + absolute(axes.y) * half_size.y + absolute(axes.z) * half_size.z;
    return lower(core, uniform(core_radius)) + uniform(radius);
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

  [[nodiscard]] std::uint32_t highest_corner(const Vec3d& direction) const {
    const double first = dot(triangle->corner[0], direction);
    const double second = dot(triangle->corner[1], direction);
    if (dot(triangle->corner[2], direction) > std::max(first, second)) return 2;
    return second > first ? 1 : 0;
  }

  // Searches name points by index, so a rim has 32,768 of them, which leaves it within 1e-8 radii of the circle.
  [[nodiscard]] Vec3d rim_vertex(std::uint32_t index) const;
  [[nodiscard]] std::uint32_t rim_support(const Vec3d& direction) const;
};

}  // namespace visviva::detail
