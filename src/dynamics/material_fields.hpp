#pragma once

#include "schema/validate.hpp"
#include "visviva/material.hpp"

namespace visviva::detail {

namespace range {
inline constexpr Range friction{0, 1e6};
}

template <>
struct FieldTable<MaterialDef> {
  using Def = MaterialDef;
  static constexpr std::string_view name = "material";
  static constexpr std::string_view help = "What bodies are made of.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(),
      field("friction", &Def::friction, "Stands in for whichever of the next two is not given.")
          .within(range::friction),
      field("static_friction", &Def::static_friction, "A contact sticks up to this share of the normal force.")
          .within(range::friction),
      field("kinetic_friction", &Def::kinetic_friction, "The share while it slides. At most the static one.")
          .within(range::friction),
      field("restitution", &Def::restitution, "Speed after an impact over speed before it.").within(range::fraction),
      field("rolling_resistance", &Def::rolling_resistance, "Torque against rolling, over normal force times radius.")
          .within(range::friction),
      field("density", &Def::density, "Gives a mass to bodies that state none.").within({1e-9, 1e18}),
      user_data_field<Def>());
};

template <>
struct FieldTable<MaterialPairDef> {
  using Def = MaterialPairDef;
  static constexpr std::string_view name = "material_pair";
  static constexpr std::string_view help =
      "Overrides what two materials do to each other. What is not given is combined as usual.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(),
      field("between", &Def::between, "The two materials, in either order.").naming("material").required(),
      field("friction", &Def::friction, "Stands in for whichever of the next two is not given.")
          .within(range::friction),
      field("static_friction", &Def::static_friction, "As for a material.").within(range::friction),
      field("kinetic_friction", &Def::kinetic_friction, "As for a material.").within(range::friction),
      field("restitution", &Def::restitution, "As for a material.").within(range::fraction),
      field("rolling_resistance", &Def::rolling_resistance, "As for a material.").within(range::friction),
      user_data_field<Def>());
};

}  // namespace visviva::detail
