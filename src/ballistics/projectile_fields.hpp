#pragma once

#include "schema/validate.hpp"
#include "visviva/flying_projectile.hpp"

namespace visviva::detail {

template <>
struct FieldTable<ProjectileDef> {
  using Def = ProjectileDef;
  static constexpr std::string_view name = "projectile";
  static constexpr std::string_view help = "A projectile.";
  static constexpr auto fields = std::make_tuple(name_field<Def>(), user_data_field<Def>());
};

}  // namespace visviva::detail
