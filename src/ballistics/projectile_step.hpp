#pragma once

#include <optional>
#include <vector>

#include "ballistics/impact.hpp"
#include "ballistics/obstacles.hpp"
#include "dynamics/stand_ins.hpp"

namespace visviva::detail {

/// How a stretch of free flight ended.
struct Stretch {
  std::optional<Strike> strike;
  bool diverged = false;
};

/// Takes projectiles through the step that the bodies have just taken.
class ProjectileStep {
 public:
  ProjectileStep(RigidSystem& rigid, const StandIns& stand_ins, const Obstacles& obstacles);

  /// Before the bodies step: lays the weight of a lodged projectile on its body.
  void weigh(ProjectileState& projectile) const;

  /// From a time in the step until its end or a strike. It changes nothing else, so several threads may call it.
  [[nodiscard]] Stretch fly(ProjectileState& projectile, double time, PieceSearch& pieces) const;

  /// Deals with the strike that `fly` found and those that follow from it, or carries a lodged projectile along.
  /// Returns false if it has diverged.
  [[nodiscard]] bool finish(ProjectileState& projectile, ProjectileId id, Stretch stretch, PieceSearch& pieces,
                            std::vector<Event>& events) const;

 private:
  [[nodiscard]] Host host_of(std::uint32_t body) const;
  void ride(ProjectileState& projectile, Lodging& lodging) const;
  [[nodiscard]] Event hit(ProjectileState& projectile, const Strike& strike, bool may_bounce,
                          PieceSearch& pieces) const;
  void hand_over(ProjectileState& projectile, std::uint32_t body, const Screw& impulse) const;

  RigidSystem& rigid_;
  const StandIns& stand_ins_;
  const Obstacles& obstacles_;
  const Bodies& bodies_;
  Sky sky_;
  Vec3d gravity_;
  double dt_;
};

}  // namespace visviva::detail
