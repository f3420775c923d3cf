#pragma once

#include <optional>
#include <vector>

#include "ballistics/course.hpp"
#include "ballistics/projectile_state.hpp"
#include "collision/piece_search.hpp"
#include "dynamics/rigid_system.hpp"

namespace visviva::detail {

/// Where a projectile touches a body.
struct Strike {
  /// Since the step began.
  double time;
  std::uint32_t body;
  std::uint32_t material;
  /// The projectile's center and the normal out of the body, as if they had been carried to where the body is now.
  Vec3d center, normal;
};

/// The bodies as they moved in the step that they have just taken, for projectiles to be swept against.
class Obstacles {
 public:
  explicit Obstacles(const RigidSystem& rigid) : rigid_(rigid) {}

  /// Call after the bodies have stepped.
  void survey();

  /// The first along an arc, whose times count from the start of the step. Several threads may ask at once.
  [[nodiscard]] std::optional<Strike> find_strike(const ProjectileBuild& build, const Arc& arc,
                                                  PieceSearch& pieces) const;
  /// Where a projectile ends the step if it is pushed along a straight way from a time on. Static and kinematic bodies
  /// stop it.
  [[nodiscard]] Vec3d push(const ProjectileBuild& build, double time, const Vec3d& from, const Vec3d& to,
                           PieceSearch& pieces) const;
  /// Takes a place on a body as it is now to where that was at a time in the step.
  [[nodiscard]] Transform back_to(std::uint32_t body, double time) const;

 private:
  struct Search;

  void sweep_all(Search& search) const;
  void sweep(std::uint32_t body, Search& search) const;

  const RigidSystem& rigid_;
  /// The boxes in the tree are of where bodies are now. No body has come farther than this, except the racers.
  double padding_ = 0;
  std::vector<std::uint32_t> racers_;
};

}  // namespace visviva::detail
