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
struct FieldTable<Cylinder> {
  static constexpr std::string_view name = "cylinder";
  static constexpr std::string_view help = "A cylinder along y, around the origin.";
  static constexpr auto fields =
      std::make_tuple(field("radius", &Cylinder::radius, "From the axis to the side.").within(range::shape_size),
                      field("length", &Cylinder::length, "From end to end.").within(range::shape_size));
};

template <>
struct FieldTable<Cone> {
  static constexpr std::string_view name = "cone";
  static constexpr std::string_view help = "A cone along y with its tip up. The origin is halfway from base to tip.";
  static constexpr auto fields =
      std::make_tuple(field("radius", &Cone::radius, "Of the base.").within(range::shape_size),
                      field("length", &Cone::length, "From the base to the tip.").within(range::shape_size));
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

template <>
struct FieldTable<Mesh> {
  static constexpr std::string_view name = "mesh";
  static constexpr std::string_view help = "A surface of triangles, which may be concave or open. Both sides collide.";
  static constexpr auto fields = std::make_tuple(
      field("points", &Mesh::points, "The corners of the triangles.").within(range::shape_offset).required(),
      field("triangles", &Mesh::triangles, "Three indices of points each, counted from 0.").required(),
      field("materials", &Mesh::materials, "Those that the triangles have."),
      field("triangle_materials", &Mesh::triangle_materials, "For each triangle, an index into materials."));
};

template <>
struct FieldTable<HeightField> {
  static constexpr std::string_view name = "heightfield";
  static constexpr std::string_view help = "Ground that is given by a grid of heights. It collides only from above.";
  static constexpr auto fields = std::make_tuple(
      field("heights", &HeightField::heights, "heights[i][j] is at x = i * cell and z = j * cell.")
          .within(range::shape_offset)
          .required(),
      field("cell", &HeightField::cell, "The spacing of the grid.").within(range::shape_size),
      field("materials", &HeightField::materials, "Those that the cells have."),
      field("cell_materials", &HeightField::cell_materials, "For each cell [i][j], an index into materials."));
};

}  // namespace visviva::detail
