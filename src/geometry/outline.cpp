#include "geometry/outline.hpp"

#include "base/pool.hpp"

namespace visviva::detail {
namespace {

/// From center + u, by way of center + v, to center − u.
void half_circle(const Vec3d& center, const Vec3d& u, const Vec3d& v, DrawLine draw) {
  constexpr int segments = 8;
  Vec3d from = center + u;
  for (int i = 1; i <= segments; ++i) {
    const double angle = half_turn * i / segments;
    const Vec3d to = center + u * portable::cos(angle) + v * portable::sin(angle);
    draw(from, to);
    from = to;
  }
}

void outline_round(const Convex& convex, DrawLine draw) {
  const Vec3d x{convex.radius, 0, 0};
  const Vec3d y{0, convex.radius, 0};
  const Vec3d z{0, 0, convex.radius};
  const bool capsule = convex.kind == ShapeKind::Capsule;
  for (const double side : {-1.0, 1.0}) {
    const Vec3d end = convex.half_size * side;
    half_circle(end, x, y * side, draw);
    half_circle(end, z, y * side, draw);
    half_circle(end, x, z * side, draw);
    if (!capsule) continue;
    half_circle(end, x, z * -side, draw);
    for (const Vec3d& out : {x * side, z * side}) draw(out - convex.half_size, out + convex.half_size);
  }
}

void outline_rimmed(const Convex& convex, DrawLine draw) {
  const Vec3d x{convex.half_size.x, 0, 0};
  const Vec3d z{0, 0, convex.half_size.z};
  const Vec3d base{0, convex.base_height(), 0};
  const Vec3d top{0, convex.half_size.y, 0};
  const bool cone = convex.kind == ShapeKind::Cone;
  for (const double side : {-1.0, 1.0}) {
    half_circle(base, x, z * side, draw);
    if (!cone) half_circle(top, x, z * side, draw);
    for (const Vec3d& out : {x * side, z * side}) draw(base + out, cone ? top : top + out);
  }
}

void outline_triangles(const TriangleSurface& surface, DrawLine draw) {
  for (std::uint32_t index = 0; index < surface.triangle_count(); ++index) {
    const Corners corners = surface.corners_of(index);
    for (std::size_t side = 0; side < 3; ++side) {
      const std::uint32_t from = corners[side];
      const std::uint32_t to = corners[(side + 1) % 3];
      bool drawn_by_another = false;
      surface.for_each_at(from, [&](std::uint32_t other, const Corners& its) {
        drawn_by_another |= other < index && std::ranges::count(its, to) != 0;
      });
      if (!drawn_by_another) draw(surface.vertex(from), surface.vertex(to));
    }
  }
}

void outline_plane(DrawLine draw) {
  constexpr int half_width = 10;
  for (int i = -half_width; i <= half_width; ++i) {
    const double at = i;
    draw({at, 0, -half_width}, {at, 0, half_width});
    draw({-half_width, 0, at}, {half_width, 0, at});
  }
}

void outline_edges(const Convex& convex, DrawLine draw) {
  for (std::uint32_t from = 0; from < size_of(convex.polytope->vertices); ++from)
    for (const Polytope::Spoke& spoke : convex.polytope->spokes_of(from))
      if (from < spoke.to) draw(convex.vertex(from), convex.vertex(spoke.to));
}

}  // namespace

void outline(const ShapeData& shape, DrawLine draw) {
  const Convex& convex = shape.convex;
  if (shape.surface) {
    outline_triangles(*shape.surface, draw);
  } else if (convex.kind == ShapeKind::Compound) {
    for (const ShapePart& part : shape.parts)
      outline(*part.shape,
              [&](const Vec3d& from, const Vec3d& to) { draw(part.pose.apply(from), part.pose.apply(to)); });
  } else if (convex.has_rim()) {
    outline_rimmed(convex, draw);
  } else if (convex.is_round()) {
    outline_round(convex, draw);
  } else if (convex.kind == ShapeKind::Plane) {
    outline_plane(draw);
  } else {
    outline_edges(convex, draw);
  }
}

}  // namespace visviva::detail
