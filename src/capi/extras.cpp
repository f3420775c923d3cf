#include "capi/extras.hpp"

#include <variant>

#include "units/parse.hpp"

namespace visviva::extras {
namespace {

static_assert(static_cast<int>(ShapeType::Compound) + 1 == std::variant_size_v<Shape::Geometry>);

template <class Geometry>
std::optional<Geometry> as(const Shape& shape) {
  const auto* geometry = std::get_if<Geometry>(&shape.geometry());
  return geometry == nullptr ? std::nullopt : std::optional(*geometry);
}

}  // namespace

Vec3 polar(double magnitude, Angle elevation, Angle azimuth) { return visviva::polar(magnitude, elevation, azimuth); }

Polar to_polar(const Vec3& vector) {
  const auto [magnitude, elevation, azimuth] = visviva::to_polar(vector);
  return {magnitude, elevation, azimuth};
}

PlanePolar to_plane_polar(const Vec2& vector) {
  const auto [magnitude, angle] = visviva::to_polar(vector);
  return {magnitude, angle};
}

double parse_quantity(std::string_view text, Dimension dimension) { return detail::parse_quantity(text, dimension); }
Vec3 parse_vector(std::string_view text, Dimension dimension) { return detail::parse_vector(text, dimension); }

Rotation rotation_between(const Vec3& from, const Vec3& to) { return Rotation::between(from, to); }
Vec3 rotate(const Rotation& self, const Vec3& vector) { return self * vector; }
Rotation times(const Rotation& self, const Rotation& first) { return self * first; }
Pose times(const Pose& self, const Pose& child) { return self * child; }

ShapeType type(const Shape& self) { return static_cast<ShapeType>(self.geometry().index()); }
std::optional<Sphere> as_sphere(const Shape& self) { return as<Sphere>(self); }
std::optional<Box> as_box(const Shape& self) { return as<Box>(self); }
std::optional<Capsule> as_capsule(const Shape& self) { return as<Capsule>(self); }
std::optional<Cylinder> as_cylinder(const Shape& self) { return as<Cylinder>(self); }
std::optional<Cone> as_cone(const Shape& self) { return as<Cone>(self); }
std::optional<Hull> as_hull(const Shape& self) { return as<Hull>(self); }
std::optional<Mesh> as_mesh(const Shape& self) { return as<Mesh>(self); }
std::optional<HeightField> as_height_field(const Shape& self) { return as<HeightField>(self); }
std::optional<Compound> as_compound(const Shape& self) { return as<Compound>(self); }

}  // namespace visviva::extras
