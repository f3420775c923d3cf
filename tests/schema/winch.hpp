#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "schema/field_table.hpp"
#include "visviva/object_ref.hpp"

// A made-up definition, with the kinds of member that the real ones leave untested.

namespace visviva::detail {

struct Motor {
  Force max_force = from_si<Force>(5);
};

struct Winch {
  std::array<ObjectRef, 2> between;
  std::optional<Motor> motor;
  std::vector<double> gears{3, 1.5};
  std::vector<std::vector<Length>> heights;
  Temperature temperature = from_si<Temperature>(300);
};

template <>
struct FieldTable<Motor> {
  static constexpr std::string_view name = "motor";
  static constexpr std::string_view help = "Pulls.";
  static constexpr auto fields =
      std::make_tuple(field("max_force", &Motor::max_force, "At most.").within(range::not_negative));
};

template <>
struct FieldTable<Winch> {
  static constexpr std::string_view name = "winch";
  static constexpr std::string_view help = "Winds.";
  static constexpr auto fields = std::make_tuple(
      field("between", &Winch::between, "Its ends.").naming("body").required(),
      field("motor", &Winch::motor, "If any."), field("gears", &Winch::gears, "Ratios.").within(range::positive),
      field("heights", &Winch::heights, "A grid.").within(range::not_negative),
      field("temperature", &Winch::temperature, "Of the oil."));
};

}  // namespace visviva::detail
