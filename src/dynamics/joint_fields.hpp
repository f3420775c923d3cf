#pragma once

#include "dynamics/body_fields.hpp"
#include "schema/validate.hpp"
#include "visviva/joint_def.hpp"

namespace visviva::detail {

namespace range {
inline constexpr Range joint_effort{0, body_load.high};
inline constexpr Range joint_strength{0, body_load.high, true};
inline constexpr Range joint_gain{0, 1e24};
inline constexpr Range joint_cone{0, to_si(full_turn) / 2};
}  // namespace range

template <>
struct Choices<JointType> {
  static constexpr std::array<std::string_view, 10> names{"fixed", "ball",      "hinge",   "slider", "distance",
                                                          "rope",  "universal", "general", "gear",   "pulley"};
};

template <>
struct Choices<JointAxis> {
  static constexpr std::array<std::string_view, 6> names{"x", "y", "z", "turn_x", "turn_y", "turn_z"};
};

template <class Def>
constexpr auto max_force_field() {
  return field("max_force", &Def::max_force, "The most it pushes with, if the joint slides.")
      .within(range::joint_effort);
}
template <class Def>
constexpr auto max_torque_field() {
  return field("max_torque", &Def::max_torque, "The most it turns with, if the joint turns.")
      .within(range::joint_effort);
}

template <>
struct FieldTable<Motor> {
  static constexpr std::string_view name = "motor";
  static constexpr std::string_view help = "Drives the coordinate at a velocity.";
  static constexpr auto fields =
      std::make_tuple(field("velocity", &Motor::velocity, "What it strives for.").within(range::body_rate),
                      max_force_field<Motor>(), max_torque_field<Motor>());
};

template <>
struct FieldTable<Servo> {
  using Def = Servo;
  static constexpr std::string_view name = "servo";
  static constexpr std::string_view help = "Pulls the coordinate to a target, as a spring and a damper would.";
  static constexpr auto fields = std::make_tuple(
      field("target", &Def::target, "Whole turns count.").within(range::body_position),
      field("frequency", &Def::frequency, "Of the free swing of whatever the joint moves.").within({0, 1e9}),
      field("damping_ratio", &Def::damping_ratio, "1 is the least that does not overshoot.").within({0, 1e6}),
      field("stiffness", &Def::stiffness, "Takes the place of the frequency and the damping ratio.")
          .within(range::joint_gain),
      field("damping", &Def::damping, "Goes with the stiffness. Zero if not given.").within(range::joint_gain),
      max_force_field<Def>(), max_torque_field<Def>());
};

/// The fields that act on one coordinate, which a joint and each free axis of a general joint have alike.
template <class Def>
constexpr auto coordinate_fields() {
  return std::make_tuple(
      field("limits", &Def::limits, "The lowest and the highest coordinate.").within(range::body_position),
      field("motor", &Def::motor, FieldTable<Motor>::help), field("servo", &Def::servo, FieldTable<Servo>::help),
      field("friction", &Def::friction, "The most that dry friction resists with.").within(range::joint_effort));
}

template <>
struct FieldTable<FreeAxis> {
  static constexpr std::string_view name = "axes";
  static constexpr std::string_view help = "The axes of a general joint that are not locked.";
  static constexpr auto fields = std::tuple_cat(
      std::make_tuple(field("axis", &FreeAxis::axis, "In the joint's frame, where x is its axis and y its second axis.")
                          .required()),
      coordinate_fields<FreeAxis>());
};

template <>
struct FieldTable<JointDef> {
  using Def = JointDef;
  static constexpr std::string_view name = "joint";
  static constexpr std::string_view help =
      "Ties two bodies together. Points and axes are in the world frame, with the bodies where they start. Its "
      "coordinate is that of the second body relative to the first, and starts at zero unless it has an offset.";
  static constexpr auto fields = std::tuple_cat(
      std::make_tuple(
          name_field<Def>(), field("type", &Def::type, "Decides which freedoms are left."),
          field("between", &Def::between, "Two bodies, or a body and the world. For a gear, two joints.").required(),
          field("anchor", &Def::anchor, "If not given, the origin of the second body, or else of the first.")
              .within(range::body_position),
          field("anchors", &Def::anchors,
                "The two ends of a distance joint, a rope or a pulley. If not given, the centers of mass.")
              .within(range::body_position),
          field("axis", &Def::axis, "What it turns about or slides along."),
          field("second_axis", &Def::second_axis,
                "For a universal or a general joint. If not given, some direction at right angles to the axis."),
          field("offset", &Def::offset, "The coordinate of a hinge or a slider with the bodies as they are placed.")
              .within(range::body_position)),
      coordinate_fields<Def>(),
      std::make_tuple(
          field("damping", &Def::damping, "Resists in proportion to the velocity.").within(range::joint_gain),
          field("rotor_inertia", &Def::rotor_inertia, "Moves with the coordinate alone, as a geared motor does.")
              .within({0, range::body_inertia.high}),
          field("max_effort", &Def::max_effort, "Bounds a motor or a servo that has no bound of its own.")
              .within(range::joint_effort),
          field("max_velocity", &Def::max_velocity, "A motor or a servo drives it no faster.")
              .within({0, range::body_rate.high, true}),
          field("cone", &Def::cone, "How far a ball joint's axis may swing.").within(range::joint_cone),
          field("length", &Def::length, "Of a rope. If not given, the distance between its anchors.")
              .within({0, range::body_position.high}),
          field("axes", &Def::axes, FieldTable<FreeAxis>::help),
          field("ratio", &Def::ratio, "Of a gear or a pulley, in SI units.").within(range::plus_or_minus(1e9)),
          field("pulleys", &Def::pulleys, "The fixed points that the two ends of a pulley's rope run to.")
              .within(range::body_position),
          field("break_force", &Def::break_force, "A greater force breaks it.").within(range::joint_strength),
          field("break_torque", &Def::break_torque, "A greater torque breaks it.").within(range::joint_strength),
          field("collide", &Def::collide, "Whether the two bodies still touch each other."), user_data_field<Def>()));
};

}  // namespace visviva::detail
