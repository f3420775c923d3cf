#pragma once

#include "schema/validate.hpp"
#include "visviva/molecules.hpp"

namespace visviva::detail {

template <>
struct FieldTable<MoleculesDef> {
  using Def = MoleculesDef;
  static constexpr std::string_view name = "molecules";
  static constexpr std::string_view help = "A set of atoms.";
  static constexpr auto fields = std::make_tuple(name_field<Def>(), user_data_field<Def>());
};

}  // namespace visviva::detail
