#pragma once

#include "schema/validate.hpp"
#include "visviva/fluids.hpp"

namespace visviva::detail {

namespace range {
inline constexpr Range fluid_speed = plus_or_minus(1e6);
inline constexpr Range fluid_place = plus_or_minus(1e12);
}  // namespace range

template <>
struct FieldTable<AirDef> {
  using Def = AirDef;
  static constexpr std::string_view name = "air";
  static constexpr std::string_view help = "The atmosphere. Without it, the world is a vacuum.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(),
      field("temperature", &Def::temperature, "At y = 0. If not given, the standard one for the altitude.")
          .within({180, 2000}),
      field("pressure", &Def::pressure, "Likewise. It is the pressure there, not one reduced to sea level.")
          .within({1e-6, 1e8}),
      field("humidity", &Def::humidity, "Relative.").within(range::fraction),
      field("altitude", &Def::altitude, "Of y = 0, above sea level.").within({-5000, 100'000}),
      field("density", &Def::density, "The same at all heights, in place of pressure, humidity and altitude.")
          .within({0, 1e6}),
      field("wind", &Def::wind, "The velocity of the air.").within(range::fluid_speed), user_data_field<Def>());
};

template <>
struct FieldTable<WaterDef> {
  using Def = WaterDef;
  static constexpr std::string_view name = "water";
  static constexpr std::string_view help = "A sea, pool or river with a flat surface.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(), field("level", &Def::level, "The height of the surface.").within(range::fluid_place),
      field("density", &Def::density, "What is lighter than this floats.").within({1e-9, 1e6}),
      field("viscosity", &Def::viscosity, "Sets the drag on what is small or slow.").within({0, 1e9}),
      field("current", &Def::current, "The velocity of the water.").within(range::fluid_speed),
      field("bounds", &Def::bounds,
            "Opposite corners of a box around it. It has no end along an axis on which they agree.")
          .within(range::fluid_place),
      field("damping_ratio", &Def::damping_ratio, "How soon bobbing and rocking die down. 1 is critical.")
          .within({0, 100}),
      user_data_field<Def>());
};

}  // namespace visviva::detail
