#pragma once

#include "dynamics/rigid_state.hpp"
#include "world/feature.hpp"

namespace visviva::detail {

inline Totals totals_of(const RigidState& state, std::uint32_t index, const Vec3d& about) {
  const Bodies& bodies = state.bodies;
  if (!bodies.traits[index].dynamic()) return {};
  const Motion& motion = bodies.motion[index];
  const Inertia& inertia = bodies.inertia[index];
  const Vec3d gravity = state.settings.gravity * bodies.traits[index].gravity_scale;
  const Vec3d spin = inertia.momentum_of(motion.pose.rotation, motion.angular_velocity);
  Totals totals = Totals::of_mass(inertia.mass, motion.pose.position, motion.velocity, gravity, about);
  totals += {.angular_momentum = spin, .kinetic_energy = dot(spin, motion.angular_velocity) / 2};
  return totals;
}

}  // namespace visviva::detail
