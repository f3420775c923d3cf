#include "collision/facet.hpp"

namespace visviva::detail {
namespace {

/// From the axis to the point of the rim that lies farthest along `direction`.
Vec3d spoke_toward(const Convex& shape, const Vec3d& direction) {
  const Vec3d across{direction.x, 0, direction.z};
  const double size = length(across);
  return (size > 1e-9 ? across * (1 / size) : Vec3d{1, 0, 0}) * shape.half_size.x;
}

Segment side_toward(const Convex& shape, const Vec3d& direction) {
  if (shape.is_round()) return {shape.half_size, -shape.half_size};
  const Vec3d spoke = spoke_toward(shape, direction);
  const Vec3d top{0, shape.half_size.y, 0};
  return {spoke + Vec3d{0, shape.base_height(), 0}, shape.kind == ShapeKind::Cone ? top : top + spoke};
}

Facet cap_toward(const Convex& shape, const Vec3d& direction) {
  const Vec3d normal{0, shape.kind == ShapeKind::Cylinder && direction.y > 0 ? 1.0 : -1.0, 0};
  const Segment side = side_toward(shape, direction);
  const double side_alignment = length(reject(direction, normalized(side.to - side.from)));
  const double alignment = dot(normal, direction);
  if (alignment <= 0 || alignment < side_alignment) return {direction};
  return {direction, normal, alignment};
}

void read_cap(const Convex& shape, const Facet& facet, Polygon& polygon) {
  constexpr int corners = 16;
  constexpr double cosine = 0.92387953251128674;
  constexpr double sine = 0.38268343236508977;
  const Vec3d center{0, facet.normal.y > 0 ? shape.half_size.y : shape.base_height(), 0};
  Vec3d spoke = spoke_toward(shape, facet.direction);
  for (int i = 0; i < corners; ++i) {
    polygon.add(center + spoke);
    spoke = spoke * cosine + cross(facet.normal, spoke) * sine;
  }
}

void read_face(const Convex& shape, const Facet& facet, Polygon& polygon) {
  const std::span<const std::uint32_t> corners = shape.polytope->corners_of(*facet.face);
  if (corners.size() <= max_face_corners) {
    for (const std::uint32_t corner : corners) polygon.add(shape.vertex(corner));
    return;
  }
  const auto start = static_cast<std::size_t>(std::ranges::find(corners, facet.vertex) - corners.begin());
  for (std::size_t i = 0; i < max_face_corners; ++i)
    polygon.add(shape.vertex(corners[(start + i * corners.size() / max_face_corners) % corners.size()]));
}

}  // namespace

Facet facet_toward(const Convex& shape, const Vec3d& direction, std::uint32_t near_vertex) {
  if (shape.is_round()) return {direction};
  if (shape.has_rim()) return cap_toward(shape, direction);
  if (shape.triangle) {
    const double alignment = dot(shape.triangle_normal, direction);
    return {direction, alignment < 0 ? -shape.triangle_normal : shape.triangle_normal, std::abs(alignment)};
  }
  Facet best{.direction = direction, .vertex = shape.support(direction, near_vertex)};
  for (const Polytope::Spoke& spoke : shape.polytope->spokes_of(best.vertex)) {
    const Polytope::Face& face = shape.polytope->faces[spoke.face];
    const double alignment = dot(face.normal, direction);
    best.face = alignment > best.alignment ? &face : best.face;
    best.alignment = std::max(best.alignment, alignment);
  }
  if (best.face) best.normal = best.face->normal;
  return best;
}

void read_facet(const Convex& shape, const Facet& facet, Polygon& polygon) {
  if (facet.face) {
    read_face(shape, facet, polygon);
  } else if (shape.triangle) {
    const bool front = dot(facet.normal, shape.triangle_normal) > 0;
    for (const int corner : {0, front ? 1 : 2, front ? 2 : 1}) polygon.add(shape.triangle->corner[corner]);
  } else if (facet.alignment > 0) {
    read_cap(shape, facet, polygon);
  } else {
    const Segment side = side_toward(shape, facet.direction);
    polygon.add(side.from);
    if (shape.kind != ShapeKind::Sphere) polygon.add(side.to);
  }
}

std::optional<Segment> ridge_toward(const Convex& shape, const Vec3d& direction, std::uint32_t near_vertex) {
  std::optional<Segment> best;
  double least_sine_squared = 1 - flush_cosine * flush_cosine;
  const auto consider = [&](const Segment& line) {
    const Vec3d along = line.to - line.from;
    const double drop = dot(along, direction);
    if (drop * drop >= least_sine_squared * dot(along, along)) return;
    least_sine_squared = drop * drop / dot(along, along);
    best = line;
  };
  if (shape.kind <= ShapeKind::Cone) {
    consider(side_toward(shape, direction));
    return best;
  }
  const std::uint32_t top = shape.support(direction, near_vertex);
  if (shape.triangle) {
    for (const std::uint32_t step : {1U, 2U}) consider({shape.vertex(top), shape.vertex((top + step) % 3)});
  } else {
    for (const Polytope::Spoke& spoke : shape.polytope->spokes_of(top))
      consider({shape.vertex(top), shape.vertex(spoke.to)});
  }
  return best;
}

}  // namespace visviva::detail
