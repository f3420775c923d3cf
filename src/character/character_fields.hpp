#pragma once

#include "base/linear.hpp"
#include "dynamics/body_fields.hpp"
#include "visviva/character.hpp"

namespace visviva::detail {

namespace range {
inline constexpr Range character_size{1e-3, 1e4};
inline constexpr Range character_position = plus_or_minus(1e9);
inline constexpr Range character_speed = plus_or_minus(1e6);
}  // namespace range

template <>
struct FieldTable<CharacterDef> {
  using Def = CharacterDef;
  static constexpr std::string_view name = "character";
  static constexpr std::string_view help = "An upright capsule that walks as far as walls, steps and slopes allow.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(),
      field("height", &Def::height, "From feet to head. At least twice the radius.").within(range::character_size),
      field("radius", &Def::radius, "Half its width.").within(range::character_size),
      field("material", &Def::material, "What bodies that hit it meet.").naming("material"),
      field("mass", &Def::mass, "Weighs on the body that it stands on.").within({1e-9, 1e12}),
      field("position", &Def::position, "Of its feet.").within(range::character_position),
      field("velocity", &Def::velocity, "Beside `walk`. Changing it to an upward one is a jump.")
          .within(range::character_speed),
      field("walk", &Def::walk, "The velocity that it wants, relative to its ground. Only the level part counts.")
          .within(range::character_speed),
      field("step_height", &Def::step_height, "The highest step that it walks up or down.").within({0, 1e4}),
      field("max_slope", &Def::max_slope, "The steepest ground that it can stand on.").within({0, half_turn / 2}),
      field("push_force", &Def::push_force, "The hardest that it pushes bodies. If not given, its weight on Earth.")
          .within({0, 1e15}),
      field("gravity_scale", &Def::gravity_scale, "Multiplies gravity for this character.").within({0, 1e6}),
      field("layers", &Def::layers, "A bit for each layer that it is on."),
      field("mask", &Def::mask, "It meets an object only if each is on a layer in the other's mask."),
      user_data_field<Def>());
};

}  // namespace visviva::detail
