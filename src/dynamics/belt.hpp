#pragma once

#include "dynamics/bodies.hpp"

namespace visviva::detail {

/// A body's surface velocity, in the world. Only its part along the surface counts.
inline Vec3d belt_of(const Bodies& bodies, std::uint32_t body) {
  if (!bodies.traits[body].conveys) return {};
  return rotate(bodies.motion[body].pose.rotation, bodies.extras(body).surface_velocity);
}

}  // namespace visviva::detail
