#include "visviva/shape.hpp"

#include <limits>
#include <utility>

#include "base/float_mode.hpp"
#include "geometry/composite_shapes.hpp"
#include "geometry/hull_shape.hpp"
#include "geometry/shape_fields.hpp"
#include "units/raw.hpp"

namespace visviva {
namespace detail {
namespace {

using detail::build;

/// A shape whose core is a box, a segment or a point.
ShapeData rounded_box(ShapeKind kind, const Vec3d& half_size, double radius, const Solid& solid) {
  return {.convex = {kind, half_size, radius, &unit_cube()},
          .size = 2 * (std::min({half_size.x, half_size.y, half_size.z}) + radius),
          .core_radius = length(half_size),
          .solid = solid};
}

ShapeData build(const Sphere& sphere) {
  const double radius = to_si(sphere.radius);
  return rounded_box(ShapeKind::Sphere, {}, radius, solid_sphere(radius));
}

ShapeData build(const Capsule& capsule) {
  const double radius = to_si(capsule.radius);
  const double length = to_si(capsule.length);
  return rounded_box(length > 0 ? ShapeKind::Capsule : ShapeKind::Sphere, {0, length / 2, 0}, radius,
                     solid_capsule(radius, length));
}

ShapeData build(const Box& box) {
  return rounded_box(ShapeKind::Box, raw(box.size) * 0.5, 0, solid_box(raw(box.size)));
}

ShapeData build(const Cylinder& cylinder) {
  const double radius = to_si(cylinder.radius);
  const double half = to_si(cylinder.length) / 2;
  return {.convex = {ShapeKind::Cylinder, {radius, half, radius}},
          .size = 2 * std::min(radius, half),
          .core_radius = length(Vec3d{radius, half, 0}),
          .solid = solid_cylinder(radius, 2 * half)};
}

ShapeData build(const Cone& cone) {
  const double radius = to_si(cone.radius);
  const double quarter = to_si(cone.length) / 4;
  const double to_side = 3 * quarter * radius / length(Vec3d{radius, 4 * quarter, 0});
  return {.convex = {ShapeKind::Cone, {radius, 3 * quarter, radius}},
          .size = 2 * std::min(quarter, to_side),
          .core_radius = std::max(3 * quarter, length(Vec3d{radius, quarter, 0})),
          .solid = solid_cone(radius, 4 * quarter)};
}

ShapeData build(const Plane& /*plane*/) {
  return {.convex = {.kind = ShapeKind::Plane}, .size = std::numeric_limits<double>::infinity(), .unbounded = true};
}

ShapeData build(std::unique_ptr<Polytope> polytope) {
  ShapeData data{.convex = {.kind = ShapeKind::Hull, .polytope = polytope.get()},
                 .size = std::numeric_limits<double>::infinity(),
                 .solid = solid_polytope(*polytope)};
  Hull corners;
  for (const Vec3d& vertex : polytope->vertices) corners.points.push_back(with_unit<Length>(vertex));
  data.geometry = std::move(corners);

  polytope->translate(-data.solid.centroid);
  for (const Vec3d& vertex : polytope->vertices) {
    data.convex.half_size = upper(data.convex.half_size, absolute(vertex));
    data.core_radius = std::max(data.core_radius, length(vertex));
  }
  for (const Polytope::Face& face : polytope->faces) data.size = std::min(data.size, 2 * face.offset);
  data.hull = std::move(polytope);
  return data;
}

ShapeData build(const Hull& hull) {
  std::vector<Vec3d> points;
  points.reserve(hull.points.size());
  for (const Vector3<Length>& point : hull.points) points.push_back(raw(point));
  return build(std::make_unique<Polytope>(convex_hull(std::move(points))));
}

template <class Given>
std::shared_ptr<const ShapeData> share(Given&& geometry) {
  using Geometry = std::remove_cvref_t<Given>;
  const DefaultFloatMode mode;
  if constexpr (HasFields<Geometry>) validate(geometry);
  ShapeData data = build(geometry);
  if constexpr (!std::is_same_v<Geometry, Hull>) data.geometry = std::forward<Given>(geometry);
  return std::make_shared<const ShapeData>(std::move(data));
}

}  // namespace

Shape hull_shape(Polytope hull) {
  Shape shape;
  Access::data(shape) = std::make_shared<const ShapeData>(build(std::make_unique<Polytope>(std::move(hull))));
  return shape;
}

MassProperties mass_properties_of(const Solid& solid, double mass, const Pose& placement) {
  const Transform frame = raw(placement) * Transform{solid.centroid, solid.principal_axes};
  return {from_si<Mass>(mass), with_unit<Length>(frame.position), with_unit<MomentOfInertia>(solid.gyration * mass),
          to_rotation(frame.rotation)};
}

}  // namespace detail

Shape::Shape(const Sphere& sphere) : data_(detail::share(sphere)) {}
Shape::Shape(const Box& box) : data_(detail::share(box)) {}
Shape::Shape(const Capsule& capsule) : data_(detail::share(capsule)) {}
Shape::Shape(const Hull& hull) : data_(detail::share(hull)) {}
Shape::Shape(const Cylinder& cylinder) : data_(detail::share(cylinder)) {}
Shape::Shape(const Cone& cone) : data_(detail::share(cone)) {}
Shape::Shape(const Plane& plane) : data_(detail::share(plane)) {}
Shape::Shape(Mesh mesh) : data_(detail::share(std::move(mesh))) {}
Shape::Shape(HeightField field) : data_(detail::share(std::move(field))) {}
Shape::Shape(Compound compound) : data_(detail::share(std::move(compound))) {}

Shape Shape::placed(const Pose& pose) const {
  const detail::DefaultFloatMode mode;
  detail::checked(pose.position, "position");
  Shape result = *this;
  result.placement_ = pose * placement_;
  detail::validation::check(result.placement_.position, detail::range::shape_offset, {.name = "position"});
  return result;
}

const Shape::Geometry& Shape::geometry() const {
  static const Geometry none;
  return data_ ? data_->geometry : none;
}

Volume Shape::volume() const { return from_si<Volume>(data_ ? data_->solid.volume : 0); }

MassProperties Shape::mass_properties(Density density) const {
  using namespace detail;
  const DefaultFloatMode mode;
  validation::check(density, range::positive, {.name = "density"});
  const Solid solid = data_ ? data_->solid : Solid{};
  return mass_properties_of(solid, to_si(density) * solid.volume, placement_);
}

}  // namespace visviva
