#pragma once

#include "schema/validate.hpp"
#include "visviva/interaction.hpp"

namespace visviva::detail {

template <>
struct FieldTable<InteractionDef> {
  using Def = InteractionDef;
  static constexpr std::string_view name = "interaction";
  static constexpr std::string_view help = "A force between all points.";
  static constexpr auto fields = std::make_tuple(name_field<Def>(), user_data_field<Def>());
};

}  // namespace visviva::detail
