#pragma once

#include <span>

#include "dynamics/screw.hpp"
#include "particles/walls.hpp"

namespace visviva::detail {

/// A wall that a ball touches, in the search for their impulse.
struct WallGrip {
  const Wall* wall = nullptr;
  /// It is not the ball that touches the wall, but something immovable on which the body rests.
  bool prop = false;
  /// Null unless the body gives way.
  const Inertia* inertia = nullptr;
  Sym3<double> inverse_tensor{};
  /// The ball's velocity against the wall, with all impulses so far.
  Vec3d slip{};
  /// The least that this may be along the normal.
  double rebound = 0;
  double friction = 0;
  /// On the ball.
  Vec3d impulse{};

  /// What an impulse on the body adds to the velocity of its surface here.
  [[nodiscard]] Vec3d give(const Screw& given) const {
    if (inertia == nullptr) return {};
    return inertia->velocity_of(given.linear) + cross(inverse_tensor * given.angular, wall->motion.arm);
  }
  [[nodiscard]] Screw screw_of(const Vec3d& linear) const { return {linear, cross(wall->motion.arm, linear)}; }
};

/// Corrects the impulses until none pulls, each is within its cone of friction, and the ball sinks into no wall.
/// It stops once a pass changes the ball's velocity by less than `negligible_speed`.
void solve_grips(std::span<WallGrip> grips, double ball_mass, Axes locked, double negligible_speed);

}  // namespace visviva::detail
