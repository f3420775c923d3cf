// The impulses between a projectile and a body. Each is the one on the body, about the projectile's center.
#pragma once

#include "ballistics/projectile_state.hpp"
#include "dynamics/screw.hpp"

namespace visviva::detail {

/// A body as a projectile meets it.
struct Host {
  Motion motion;
  /// Null if nothing can move it.
  const Inertia* inertia;
};

/// Makes the two move and turn as one.
Screw joining_impulse(const ProjectileState& projectile, const Host& host);

/// Makes them part along the normal, which points out of the body, at `parting_speed`. Friction resists their sliding.
Screw bouncing_impulse(const ProjectileState& projectile, const Host& host, const Vec3d& normal, double parting_speed,
                       double friction);

}  // namespace visviva::detail
