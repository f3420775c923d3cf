#pragma once

#include "geometry/shape_fields.hpp"
#include "schema/validate.hpp"
#include "visviva/body_def.hpp"

namespace visviva::detail {

namespace range {
// The solver works in floats, which must hold these, their inverses and their products.
inline constexpr Range body_mass{1e-12, 1e18};
inline constexpr Range body_inertia{1e-30, 1e33};
inline constexpr Range body_position = plus_or_minus(1e12);
inline constexpr Range body_rate = plus_or_minus(1e12);
inline constexpr Range body_load = plus_or_minus(1e30);
inline constexpr Range body_damping{0, 1e12};
}  // namespace range

template <>
struct Choices<BodyType> {
  static constexpr std::array<std::string_view, 3> names{"dynamic", "static", "kinematic"};
};

template <>
struct FieldTable<BodyDef> {
  using Def = BodyDef;
  static constexpr std::string_view name = "body";
  static constexpr std::string_view help = "A rigid body. Vectors are in the world frame unless they say otherwise.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(), field("type", &Def::type, "Moved by forces, never moving, or moving as told."),
      field("shape", &Def::shape, "A dynamic body with no shape needs a mass and an inertia."),
      field("material", &Def::material, "What it is made of.").naming("material"),
      field("mass", &Def::mass, "If not given, the volume times the material's density.").within(range::body_mass),
      field("inertia", &Def::inertia, "Moments about its principal axes. If not given, those of the uniform solid.")
          .within(range::body_inertia),
      field("principal_axes", &Def::principal_axes, "Turns its own axes into those of the inertia, if that is given."),
      field("center_of_mass", &Def::center_of_mass, "In its own frame. If not given, the shape's centroid.")
          .within(range::shape_offset),
      field("position", &Def::position, "Of the body's frame.").within(range::body_position),
      field("rotation", &Def::rotation, "Of the body's frame."),
      field("velocity", &Def::velocity, "Of the center of mass.").within(range::body_rate),
      field("angular_velocity", &Def::angular_velocity, "About the center of mass.").within(range::body_rate),
      field("force", &Def::force, "Acts on the center of mass in every step.").within(range::body_load),
      field("torque", &Def::torque, "Acts in every step.").within(range::body_load),
      field("linear_damping", &Def::linear_damping, "Velocity decays as exp(-damping * time).")
          .within(range::body_damping),
      field("angular_damping", &Def::angular_damping, "Likewise for angular velocity.").within(range::body_damping),
      field("gravity_scale", &Def::gravity_scale, "Multiplies gravity for this body.")
          .within(range::plus_or_minus(1e6)),
      field("drag_coefficient", &Def::drag_coefficient, "In air and water. If not given, typical of its shape.")
          .within({0, 1e6}),
      field("drag_area", &Def::drag_area, "What the coefficient refers to. If not given, the area facing the flow.")
          .within({0, 1e15}),
      field("lock_position", &Def::lock_position, "Keeps it from moving along the world's x, y and z."),
      field("lock_rotation", &Def::lock_rotation, "Keeps it from turning about them."),
      field("collides", &Def::collides, "Whether it touches other bodies."),
      field("trigger", &Def::trigger, "Stops nothing, and raises events as bodies enter and leave."),
      field("layers", &Def::layers, "A bit for each layer that it is on."),
      field("mask", &Def::mask, "Two bodies meet only if each is on a layer in the other's mask."),
      field("surface_velocity", &Def::surface_velocity, "Of a conveyor's surface, in its own frame.")
          .within(range::body_rate),
      field("one_way", &Def::one_way, "Stops only what comes from the side that this points to, in its own frame."),
      user_data_field<Def>());
};

}  // namespace visviva::detail
