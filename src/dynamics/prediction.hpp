#pragma once

#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// From gravity and the user's forces.
inline Vec3d applied_acceleration(const RigidState& state, std::uint32_t body) {
  const Bodies& bodies = state.bodies;
  const Vec3d gravity = state.settings.gravity * bodies.traits[body].gravity_scale;
  if (!bodies.traits[body].driven) return gravity;
  return gravity + (bodies.drive[body].force + bodies.drive[body].step_force) * (1 / bodies.inertia[body].mass);
}

/// Of a dynamic body on which no contact acts.
inline Vec3d free_acceleration(const RigidState& state, std::uint32_t body) {
  return state.bodies.inertia[body].locks.position.drop(applied_acceleration(state, body));
}

inline Vec3d applied_torque(const Bodies& bodies, std::uint32_t body) {
  return bodies.traits[body].driven ? bodies.drive[body].torque + bodies.drive[body].step_torque : Vec3d{};
}

/// How far turning by `angle` can move the body's shape.
inline float sweep_of(const Traits& traits, double angle) {
  return static_cast<float>(std::min(angle, 2.0)) * traits.turn_radius;
}

/// Estimates the body's travel in the next step, and makes its padded box cover that.
/// Returns whether the box changed. Different bodies may be predicted at once.
[[nodiscard]] bool predict(RigidState& state, std::uint32_t body);

}  // namespace visviva::detail
