#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "visviva/dimension.hpp"
#include "visviva/pose.hpp"
#include "visviva/shape.hpp"

// Plain functions for what C++ says with templates, operators or variants. They are bound as the public headers are.
// One whose first parameter is `self` becomes a method.

namespace visviva::extras {

/// A vector read as its length, its angle above the level (-90 to 90 degrees) and its heading (-180 to 180 degrees).
struct Polar {
  double magnitude = 0;
  Angle elevation;
  Angle azimuth;
};

/// A vector in the xy plane, read as its length and its angle from +x toward +y (-180 to 180 degrees).
struct PlanePolar {
  double magnitude = 0;
  Angle angle;
};

/// The vector at `elevation` above the level. Azimuth 0 is +x and turns right-handedly about +y, so 90 degrees is -z.
/// Unlike a platform's own sine and cosine, it gives the same bits everywhere.
[[nodiscard]] Vec3 polar(double magnitude, Angle elevation, Angle azimuth = {});
[[nodiscard]] Polar to_polar(const Vec3& vector);
[[nodiscard]] PlanePolar to_plane_polar(const Vec2& vector);

/// The SI value of "60 mph" or "1/60 s", which must have that dimension.
[[nodiscard]] double parse_quantity(std::string_view text, Dimension dimension);
/// The same for "(20, 0, 0) m/s".
[[nodiscard]] Vec3 parse_vector(std::string_view text, Dimension dimension);

/// The smallest turn that takes the direction of `from` to that of `to`.
[[nodiscard]] Rotation rotation_between(const Vec3& from, const Vec3& to);
[[nodiscard]] Vec3 rotate(const Rotation& self, const Vec3& vector);
/// Turns by `first`, and then by this.
[[nodiscard]] Rotation times(const Rotation& self, const Rotation& first);
/// The pose in the world of `child`, which is given in this frame.
[[nodiscard]] Pose times(const Pose& self, const Pose& child);

enum class ShapeType : std::uint8_t {
  None,
  Sphere,
  Box,
  Capsule,
  Cylinder,
  Cone,
  Plane,
  Hull,
  Mesh,
  HeightField,
  Compound
};

[[nodiscard]] ShapeType type(const Shape& self);
/// Each of these gives what a shape of that type was made from, and nothing for any other.
[[nodiscard]] std::optional<Sphere> as_sphere(const Shape& self);
[[nodiscard]] std::optional<Box> as_box(const Shape& self);
[[nodiscard]] std::optional<Capsule> as_capsule(const Shape& self);
[[nodiscard]] std::optional<Cylinder> as_cylinder(const Shape& self);
[[nodiscard]] std::optional<Cone> as_cone(const Shape& self);
[[nodiscard]] std::optional<Hull> as_hull(const Shape& self);
[[nodiscard]] std::optional<Mesh> as_mesh(const Shape& self);
[[nodiscard]] std::optional<HeightField> as_height_field(const Shape& self);
[[nodiscard]] std::optional<Compound> as_compound(const Shape& self);

}  // namespace visviva::extras
