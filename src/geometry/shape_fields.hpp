#pragma once

#include "schema/validate.hpp"
#include "visviva/shape.hpp"

namespace visviva::detail {

namespace range {
// Fifth powers of these, as in a moment of inertia, still fit a float.
inline constexpr Range shape_size{1e-6, 1e7};
inline constexpr Range shape_offset = plus_or_minus(shape_size.high);
}  // namespace range

template <>
struct FieldTable<Sphere> {
  static constexpr std::string_view name = "sphere";
  static constexpr std::string_view help = "A ball around the origin.";
  static constexpr auto fields =
      std::make_tuple(field("radius", &Sphere::radius, "From the center to the surface.").within(range::shape_size));
};

template <>
struct FieldTable<Box> {
  static constexpr std::string_view name = "box";
  static constexpr std::string_view help = "A box around the origin.";
  static constexpr auto fields =
      std::make_tuple(field("size", &Box::size, "Full lengths of the edges.").within(range::shape_size));
};

template <>
struct FieldTable<Capsule> {
  static constexpr std::string_view name = "capsule";
  static constexpr std::string_view help = "A cylinder along y with round caps.";
  static constexpr auto fields = std::make_tuple(
      field("radius", &Capsule::radius, "Of the cylinder and the caps.").within(range::shape_size),
      field("length", &Capsule::length, "Between the centers of the caps.").within({0, range::shape_size.high}));
};

template <>
struct FieldTable<Plane> {
  static constexpr std::string_view name = "plane";
  static constexpr std::string_view help = "Solid below y = 0, without end. Only a static body can have one.";
  static constexpr std::tuple<> fields{};
};

template <>
struct FieldTable<Hull> {
  static constexpr std::string_view name = "hull";
  static constexpr std::string_view help = "The smallest convex solid around some points.";
  static constexpr auto fields = std::make_tuple(
      field("points", &Hull::points, "At least four, not all in one plane.").within(range::shape_offset).required());
};

}  // namespace visviva::detail
