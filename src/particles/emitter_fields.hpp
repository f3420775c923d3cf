#pragma once

#include "schema/validate.hpp"
#include "visviva/emitter.hpp"

namespace visviva::detail {

template <>
struct FieldTable<EmitterDef> {
  using Def = EmitterDef;
  static constexpr std::string_view name = "emitter";
  static constexpr std::string_view help = "A source of short-lived particles.";
  static constexpr auto fields = std::make_tuple(name_field<Def>(), user_data_field<Def>());
};

}  // namespace visviva::detail
