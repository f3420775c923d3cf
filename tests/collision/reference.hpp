// Distances between convex shapes by exhaustive search: slow, and plain enough to trust.
#pragma once

#include <limits>
#include <utility>
#include <vector>

#include "geometry/shape_data.hpp"
#include "support/random.hpp"

namespace visviva::test {

using detail::ShapeKind;
using detail::Transform;
using detail::Vec3d;

/// A shape and the pose of its core frame.
struct Placed {
  Shape shape;
  Transform pose;

  [[nodiscard]] const detail::ShapeData& data() const { return *detail::data_of(shape); }
  [[nodiscard]] Placed shifted(const Vec3d& shift) const { return {shape, {pose.position + shift, pose.rotation}}; }
};

/// The corners, edges and face normals of a shape's core, in the world. A plane has one corner and one normal.
struct Features {
  std::vector<Vec3d> corners;
  std::vector<std::pair<Vec3d, Vec3d>> edges;  // start and direction
  std::vector<Vec3d> normals;
  double radius = 0;
  bool plane = false;

  Features(const Vec3d& point) : corners{point} {}

  Features(const Placed& placed) {
    const detail::Convex& convex = placed.data().convex;
    const Transform& pose = placed.pose;
    const Vec3d up = rotate(pose.rotation, {0, 1, 0});
    radius = convex.radius;
    plane = convex.kind == ShapeKind::Plane;
    if (plane) {
      corners = {pose.position};
      normals = {up};
    } else if (convex.is_round()) {
      corners = {pose.apply(convex.half_size), pose.apply(-convex.half_size)};
      edges = {{pose.position, up}};
      normals = {perpendicular(up)};
    } else {
      const detail::Polytope& polytope = *convex.polytope;
      for (std::uint32_t i = 0; i < polytope.vertices.size(); ++i) corners.push_back(pose.apply(convex.vertex(i)));
      for (const auto& face : polytope.faces) normals.push_back(rotate(pose.rotation, face.normal));
      for (std::uint32_t i = 0; i < corners.size(); ++i)
        for (const auto& spoke : polytope.spokes_of(i))
          if (i < spoke.to) edges.emplace_back(corners[i], normalized(corners[spoke.to] - corners[i]));
    }
  }

  /// How far the shape reaches along a unit vector.
  [[nodiscard]] double reach(const Vec3d& direction) const {
    double most = -std::numeric_limits<double>::infinity();
    if (plane && length(direction - normals[0]) > 1e-12) return -most;
    for (const Vec3d& corner : corners) most = std::max(most, dot(corner, direction));
    return most + radius;
  }
};

inline double gap_along(const Features& a, const Features& b, const Vec3d& axis) {
  return -b.reach(-axis) - a.reach(axis);
}

struct Gap {
  double distance = -std::numeric_limits<double>::infinity();
  Vec3d axis{};
};

/// The signed distance is the widest gap along any direction. That direction is normal to a face, normal to two edges,
/// or leads from a corner to an edge or another corner. This tries them all.
inline Gap gap_between(const Features& a, const Features& b) {
  Gap best;
  const auto consider = [&](const Vec3d& direction) {
    if (length(direction) < 1e-12) return;
    for (const Vec3d& axis : {normalized(direction), -normalized(direction)})
      if (const double gap = gap_along(a, b, axis); gap > best.distance) best = {gap, axis};
  };
  for (const auto& [one, other] : {std::pair(&a, &b), std::pair(&b, &a)}) {
    for (const Vec3d& normal : one->normals) consider(normal);
    for (const Vec3d& corner : one->corners)
      for (const auto& [start, along] : other->edges) consider(reject(corner - start, along));
  }
  for (const auto& edge_a : a.edges)
    for (const auto& edge_b : b.edges) consider(cross(edge_a.second, edge_b.second));
  for (const Vec3d& corner_a : a.corners)
    for (const Vec3d& corner_b : b.corners) consider(corner_b - corner_a);
  return best;
}

/// Those whose cores `Features` can describe.
inline constexpr ShapeKind flat_sided_kinds[] = {ShapeKind::Sphere, ShapeKind::Capsule, ShapeKind::Box, ShapeKind::Hull,
                                                 ShapeKind::Plane};

inline Shape random_shape(Random& random, ShapeKind kind, double size) {
  const auto some = [&](double low, double high) { return from_si<Length>(size * random.between(low, high)); };
  switch (kind) {
    case ShapeKind::Sphere: return Sphere{some(0.2, 1)};
    case ShapeKind::Capsule: return Capsule{some(0.1, 0.5), some(0.2, 2)};
    case ShapeKind::Box: return Box{{some(0.3, 2), some(0.3, 2), some(0.3, 2)}};
    case ShapeKind::Hull: return random.hull(6 + static_cast<int>(random.below(5)), size);
    case ShapeKind::Cylinder: return Cylinder{some(0.2, 1), some(0.2, 2)};
    case ShapeKind::Cone: return Cone{some(0.2, 1), some(0.4, 2)};
    default: break;
  }
  return Plane{};
}

}  // namespace visviva::test
