// What a character does to dynamic bodies in the coming step.
#pragma once

#include "character/character_state.hpp"
#include "character/surroundings.hpp"
#include "dynamics/rigid_system.hpp"

namespace visviva::detail {

/// Pushes the bodies that are in its way toward the velocity `wanted`, as hard as it can at most.
void push_bodies(CharacterState& character, const Surroundings& around, const Vec3d& wanted, RigidSystem& rigid);

/// Presses on its ground, under a gravity of this strength.
void weigh_on_ground(CharacterState& character, const Vec3d& up, double gravity, RigidSystem& rigid);

/// Call after its ground has become another body. It carries its load over, or lands with its velocity if it was aloft.
void shift_weight(CharacterState& character, bool landed, const Vec3d& up, const RigidState& state);

/// The kick that it gives its ground in a jump.
void push_off(const CharacterState& character, const Vec3d& up, double speed, RigidSystem& rigid);

}  // namespace visviva::detail
