#pragma once

#include "schema/validate.hpp"
#include "visviva/point.hpp"

namespace visviva::detail {

// Points are integrated in double precision, so anything from an electron to a star will do.
template <>
struct FieldTable<PointDef> {
  using Def = PointDef;
  static constexpr std::string_view name = "point";
  static constexpr std::string_view help = "A point mass. It has no size and touches nothing.";
  static constexpr auto fields =
      std::make_tuple(name_field<Def>(), field("mass", &Def::mass, "What a force has to move.").within(range::positive),
                      field("position", &Def::position, "In the world frame."),
                      field("velocity", &Def::velocity, "In the world frame."),
                      field("force", &Def::force, "Acts in every step, beside gravity."),
                      field("fixed", &Def::fixed, "A fixed point stays where it is, and can have no velocity."),
                      user_data_field<Def>());
};

}  // namespace visviva::detail
