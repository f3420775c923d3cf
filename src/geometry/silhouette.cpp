#include "geometry/silhouette.hpp"

namespace visviva::detail {
namespace {

double box_area(const Vec3d& half, const Vec3d& direction) {
  return 4 * dot(absolute(direction), Vec3d{half.y * half.z, half.z * half.x, half.x * half.y});
}

/// The base is an ellipse, and the tip may stand out beyond it between two tangents.
double cone_area(const Convex& cone, double cosine, double sine) {
  const double radius = cone.half_size.x;
  const double minor = radius * cosine;
  const double tip = (cone.half_size.y - cone.base_height()) * sine;
  if (tip <= minor) return half_turn * radius * minor;
  const double tangent = std::sqrt(tip * tip - minor * minor);
  return radius * (minor * portable::atan2(tangent, -minor) + tangent);
}

double hull_area(const Polytope& hull, const Vec3d& direction) {
  double doubled = 0;
  for (const Polytope::Face& face : hull.faces) {
    if (dot(face.normal, direction) <= 0) continue;
    const std::span<const std::uint32_t> corners = hull.corners_of(face);
    const Vec3d& first = hull.vertices[corners[0]];
    for (std::size_t i = 2; i < corners.size(); ++i)
      doubled += dot(cross(hull.vertices[corners[i - 1]] - first, hull.vertices[corners[i]] - first), direction);
  }
  return doubled / 2;
}

double composite_area(const ShapeData& shape, const Vec3d& direction) {
  double area = 0;
  for (const ShapePart& part : shape.parts)
    area += silhouette_area(*part.shape, unrotate(part.pose.rotation, direction));
  if (!shape.surface) return area;
  for (std::uint32_t index = 0; index < shape.surface->triangle_count(); ++index)
    area += std::abs(dot(shape.surface->triangle(index).doubled_area(), direction)) / 2;
  return shape.surface->encloses_volume() ? area / 2 : area;
}

}  // namespace

double silhouette_area(const ShapeData& shape, const Vec3d& direction) {
  const Convex& convex = shape.convex;
  const Vec3d& half = convex.half_size;
  if (shape.composite()) return std::min(composite_area(shape, direction), box_area(half, direction));
  if (convex.kind == ShapeKind::Box) return box_area(half, direction);
  if (convex.kind == ShapeKind::Hull) return hull_area(*convex.polytope, direction);
  const double cosine = std::abs(direction.y);
  const double sine = std::sqrt(direction.x * direction.x + direction.z * direction.z);
  if (convex.kind == ShapeKind::Cone) return cone_area(convex, cosine, sine);
  if (convex.kind == ShapeKind::Cylinder) return half.x * (half_turn * half.x * cosine + 4 * half.y * sine);
  return convex.radius * (half_turn * convex.radius + 4 * half.y * sine);
}

}  // namespace visviva::detail
