#pragma once

#include <tuple>

#include "schema/table_info.hpp"
#include "schema/validate.hpp"
#include "visviva/cloth.hpp"
#include "visviva/soft_body.hpp"

namespace visviva::detail {

namespace range {
inline constexpr Range soft_position = plus_or_minus(1e9);
inline constexpr Range soft_speed = plus_or_minus(1e5);
inline constexpr Range soft_length{1e-5, 1e5};
inline constexpr Range soft_stiffness{1e-6, 1e13};
}  // namespace range

template <>
struct FieldTable<Attachment> {
  using Def = Attachment;
  static constexpr std::string_view name = "attach";
  static constexpr std::string_view help = "Ties points to a body.";
  static constexpr auto fields = std::make_tuple(
      field("body", &Def::body, "They move with it and pull on it.").naming("body").required(),
      field("points", &Def::points, "Their indices."),
      field("regions", &Def::regions, "More of them, picked as by `pin_regions`.").within(range::soft_position));
};

template <>
struct FieldTable<RopeDef> {
  using Def = RopeDef;
  static constexpr std::string_view name = "rope";
  static constexpr std::string_view help = "Makes a cloth a rope.";
  static constexpr auto fields = std::make_tuple(
      field("path", &Def::path, "It is laid through these points.").within(range::soft_position).required(),
      field("segments", &Def::segments, "Point 0 is at the path's start, and this one at its end.").within({1, 1e6}),
      field("stretch_stiffness", &Def::stretch_stiffness, "Tension over strain.").within(range::soft_stiffness),
      field("bend_stiffness", &Def::bend_stiffness, "Bending moment over curvature.").within({0, 1e13}));
};

template <class Def>
constexpr auto soft_placement_fields() {
  return std::make_tuple(field("position", &Def::position, "Of its frame.").within(range::soft_position),
                         field("rotation", &Def::rotation, "Of its frame."),
                         field("velocity", &Def::velocity, "Of all its points.").within(range::soft_speed));
}

template <class Def>
constexpr auto soft_behavior_fields() {
  return std::make_tuple(
      field(
          "damping", &Def::damping,
          "The rate at which velocities decay. Unless it is held to the fixed frame, its motion as a whole is spared.")
          .within({0, 1e9}),
      field("drag_coefficient", &Def::drag_coefficient, "For air that meets it squarely.").within({0, 100}),
      field("pressure", &Def::pressure, "Fills it with gas, at this pressure above the air's.").within({0, 1e9}),
      field("pin", &Def::pin, "Indices of points that stay where they are."),
      field("pin_regions", &Def::pin_regions, "Pins all points in these boxes, each two opposite corners in the world.")
          .within(range::soft_position),
      field("attach", &Def::attach, "Ties points to bodies."),
      field("self_collision", &Def::self_collision, "Whether it collides with itself."),
      field("max_substeps", &Def::max_substeps, "If its stiffness calls for more in a step, it is made softer.")
          .within({1, 1e6}),
      field("layers", &Def::layers, "A bit for each layer that it is on."),
      field("mask", &Def::mask, "It meets an object only if each is on a layer in the other's mask."),
      user_data_field<Def>());
}

template <>
struct FieldTable<ClothDef> {
  using Def = ClothDef;
  static constexpr std::string_view name = "cloth";
  static constexpr std::string_view help = "A sheet or a rope: a grid, unless it is given another form.";
  static constexpr auto fields = std::tuple_cat(
      std::make_tuple(
          name_field<Def>(), field("size", &Def::size, "Of a level grid, along x and z.").within(range::soft_length),
          field("resolution", &Def::resolution, "Its points along x and z. Point i × nz + j is the i-th along x.")
              .within({2, 2048}),
          field("points", &Def::points, "Of any mesh, in its frame.").within(range::soft_position),
          field("triangles", &Def::triangles, "Indices of those points."),
          field("shape", &Def::shape, "Makes it the surface of a shape."),
          field("element_size", &Def::element_size, "Of edges on a shape. If not given, a twelfth of its length.")
              .within(range::soft_length),
          field("rope", &Def::rope, "Makes it a rope, whose diameter is `thickness`."),
          field("thickness", &Def::thickness, "Contacts keep half of this from its middle.").within(range::soft_length),
          field("material", &Def::material, "Gives it its friction.").naming("material"),
          field("mass", &Def::mass, "If not given, 0.2 kg/m², or for a rope from its material's density.")
              .within({1e-9, 1e9})),
      soft_placement_fields<Def>(),
      std::make_tuple(
          field("stretch_stiffness", &Def::stretch_stiffness, "Force per width per strain, along either thread.")
              .within(range::soft_stiffness),
          field("shear_stiffness", &Def::shear_stiffness,
                "Force per width per radian. If not given, a fiftieth of that for a grid, and otherwise half.")
              .within({0, 1e13}),
          field("bend_stiffness", &Def::bend_stiffness, "Bending moment per width per curvature.").within({0, 1e13})),
      soft_behavior_fields<Def>());
};

template <>
struct FieldTable<SoftBodyDef> {
  using Def = SoftBodyDef;
  static constexpr std::string_view name = "soft_body";
  static constexpr std::string_view help = "An elastic solid.";
  static constexpr auto fields = std::tuple_cat(
      std::make_tuple(
          name_field<Def>(), field("shape", &Def::shape, "Any closed shape, which is filled with tetrahedra."),
          field("element_size", &Def::element_size, "Of their edges. If not given, that which makes about 3,000.")
              .within(range::soft_length),
          field("points", &Def::points, "Instead of a shape, in its frame.").within(range::soft_position),
          field("tetrahedra", &Def::tetrahedra, "Indices of those points."),
          field("material", &Def::material, "Gives it its friction.").naming("material"),
          field("density", &Def::density, "If not given, its material's.").within({1e-3, 1e9})),
      soft_placement_fields<Def>(),
      std::make_tuple(
          field("youngs_modulus", &Def::youngs_modulus, "Stress over strain in a bar.").within(range::soft_stiffness),
          field("poisson_ratio", &Def::poisson_ratio, "How much a bar narrows for its stretch.").within({0, 0.499})),
      soft_behavior_fields<Def>());
};

}  // namespace visviva::detail
