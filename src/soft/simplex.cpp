#include "soft/simplex.hpp"

namespace visviva::detail::soft {

Simplex::Simplex(const Vec3d& a, const Vec3d& b, const Vec3d& c, double radius) : triangle_{{a, b, c}} {
  const Vec3d area = triangle_.doubled_area();
  const Vec3d squares{dot(b - a, b - a), dot(c - b, c - b), dot(a - c, a - c)};
  const int longest = largest_axis(squares);
  const double square = component(squares, longest);
  if (dot(area, area) > 1e-12 * square * square) {
    pose.position = (a + b + c) * (1.0 / 3);
    for (Vec3d& corner : triangle_.corner) corner -= pose.position;
    convex = {.kind = ShapeKind::Triangle,
              .half_size = upper(triangle_.high(), -triangle_.low()),
              .radius = radius,
              .triangle = &triangle_,
              .triangle_normal = normalized(area)};
    return;
  }
  const Vec3d& from = triangle_.corner[longest];
  const Vec3d& to = triangle_.corner[(longest + 1) % 3];
  pose.position = (from + to) * 0.5;
  convex = {.half_size = {0, std::sqrt(square) / 2, 0}, .radius = radius, .polytope = &unit_cube()};
  if (square == 0) return;
  convex.kind = ShapeKind::Capsule;
  const Vec3d axis = normalized(to.y < from.y ? from - to : to - from);
  pose.rotation = normalized(Quatd{cross(unit_axis(1), axis), 1 + axis.y});
}

}  // namespace visviva::detail::soft
