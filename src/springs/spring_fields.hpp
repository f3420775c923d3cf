#pragma once

#include "schema/validate.hpp"
#include "visviva/spring.hpp"

namespace visviva::detail {

namespace range {

/// Wide enough for atoms and stars, and narrow enough that no product of them overflows.
inline constexpr Range spring_rate{0, 1e50};
inline constexpr Range spring_place = plus_or_minus(1e50);
inline constexpr Range spring_angle = plus_or_minus(1e9);

}  // namespace range

template <>
struct FieldTable<SpringDef> {
  using Def = SpringDef;
  static constexpr std::string_view name = "spring";
  static constexpr std::string_view help = "A spring and a damper, along a line or about an axis.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(),
      field("between", &Def::between, "Its ends a and b: bodies, points or \"world\".").naming("object").required(),
      field("anchors", &Def::anchors, "Where it holds them, in the world frame. By default their centers of mass.")
          .within(range::spring_place),
      field("stiffness", &Def::stiffness, "Force for each unit of stretch.").within(range::spring_rate),
      field("damping", &Def::damping, "Force for each unit of speed along it. By default none.")
          .within(range::spring_rate),
      field("rest_length", &Def::rest_length, "By default the length as placed.").within({0, range::spring_place.high}),
      field("frequency", &Def::frequency, "In place of a stiffness: how fast the ends would swing, undamped.")
          .within(range::spring_rate),
      field("damping_ratio", &Def::damping_ratio, "In place of a damping. 1 is critical.").within(range::spring_rate),
      field("axis", &Def::axis, "Makes it a torsion spring about this direction, in the world frame."),
      field("torsion_stiffness", &Def::torsion_stiffness, "Torque for each unit of twist.").within(range::spring_rate),
      field("torsion_damping", &Def::torsion_damping, "Torque for each unit of angular speed. By default none.")
          .within(range::spring_rate),
      field("angle", &Def::angle, "How far b counts as turned from a, as placed. By default zero.")
          .within(range::spring_angle),
      field("rest_angle", &Def::rest_angle, "By default the angle as placed.").within(range::spring_angle),
      user_data_field<Def>());
};

}  // namespace visviva::detail
