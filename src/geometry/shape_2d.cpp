#include "visviva/shape_2d.hpp"

#include <utility>

#include "base/float_mode.hpp"
#include "geometry/polygon.hpp"
#include "geometry/shape_fields.hpp"
#include "units/raw.hpp"

namespace visviva {

using namespace detail;

namespace {

void check_thickness(Length thickness) { validation::check(thickness, range::shape_size, {.name = "thickness"}); }

Hull prism(const Outline& outline, Length thickness) {
  Hull hull;
  for (const Vec3d& corner : outline)
    for (const double side : {-0.5, 0.5})
      hull.points.push_back({from_si<Length>(corner.x), from_si<Length>(corner.y), thickness * side});
  return hull;
}

}  // namespace

Shape circle(Length radius, Length thickness) {
  check_thickness(thickness);
  return Shape(Cylinder{radius, thickness}).placed({{}, Rotation::from_quaternion(1, 0, 0, 1)});
}

Shape rectangle(const Vector2<Length>& size, Length thickness) {
  check_thickness(thickness);
  return Box{{size.x, size.y, thickness}};
}

Shape polygon(const std::vector<Vector2<Length>>& points, Length thickness) {
  const DefaultFloatMode mode;
  check_thickness(thickness);
  std::vector<Vector3<Length>> corners;
  Outline outline;
  for (const Vector2<Length>& point : points) {
    corners.push_back({point.x, point.y, {}});
    outline.push_back(raw(corners.back()));
  }
  validation::check(corners, range::shape_offset, {.name = "points"});

  Compound compound;
  for (const Outline& piece : convex_pieces(outline)) compound.parts.emplace_back(prism(piece, thickness));
  return compound.parts.size() == 1 ? compound.parts.front() : Shape(std::move(compound));
}

}  // namespace visviva
