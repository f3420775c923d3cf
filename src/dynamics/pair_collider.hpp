#pragma once

#include <optional>
#include <span>

#include "collision/narrow_phase.hpp"
#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

inline Collider collider_of(const Bodies& bodies, std::uint32_t body) {
  return {*data_of(bodies.shape[body]), bodies.shape_pose[body], bodies.traits[body].dynamic()};
}

/// Whether a body stops what presses on it from the direction `outward`. Only a one-way platform may not.
bool stops(const Bodies& bodies, std::uint32_t body, const Vec3d& outward);

/// Runs the narrow phase for pairs of bodies. Each thread has its own.
class PairCollider {
 public:
  struct Outcome {
    /// Valid until the next call.
    std::span<const Touch> touches;
    /// Of b against a in the coming step.
    Vec3d shift;
    /// One turns so far that it could pass through the other.
    bool whirling;
    /// They are so fast or so deep in each other that a center could cross a surface.
    bool precarious;
  };

  /// Also updates what the pair remembers of their geometry.
  Outcome collide(const RigidState& state, Pair& pair, double sag);

 private:
  [[nodiscard]] bool is_covered(const RigidState& state, const Pair& pair, const Brink& brink);
  [[nodiscard]] std::span<const Touch> without_one_way(const Bodies& bodies, const Pair& pair,
                                                       std::span<const Touch> touches);

  Encounter encounter_{};
  CompositeCollider composite_;
  PieceSearch search_;
  std::vector<Touch> kept_;
};

}  // namespace visviva::detail
