#pragma once

#include "schema/validate.hpp"
#include "visviva/interaction.hpp"

namespace visviva::detail {

template <>
struct Choices<InteractionType> {
  static constexpr std::array<std::string_view, 3> names{"gravitation", "coulomb", "law"};
};

template <>
struct FieldTable<InteractionDef> {
  using Def = InteractionDef;
  static constexpr std::string_view name = "interaction";
  static constexpr std::string_view help = "A force between all points.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(), field("type", &Def::type, "A law is a function that a program attaches by name.").required(),
      field("constant", &Def::constant, "Newton's G or Coulomb's k. By default the physical one.").within({0, 1e100}),
      field("softening", &Def::softening, "Added to each distance in quadrature, to keep close encounters gentle.")
          .within({0, 1e50}),
      user_data_field<Def>());
};

}  // namespace visviva::detail
