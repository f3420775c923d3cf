#pragma once

#include <span>

#include "collision/round_batch.hpp"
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

  /// Takes a pair's index and its outcome.
  using Visit = FunctionRef<void(std::uint32_t, const Outcome&)>;

  PairCollider(RigidState& state, const SimdTarget& simd) : state_(state), bodies_(state.bodies), round_(simd) {}

  /// Visits each of the pairs once, in any order, and updates what they remember of their geometry.
  void collide(std::span<const std::uint32_t> pairs, Visit visit);

 private:
  [[nodiscard]] Approach approach_of(const Pair& pair);
  void flush_round_pairs(Visit visit);
  [[nodiscard]] Outcome collide_one(Pair& pair, const Approach& approach);
  [[nodiscard]] Outcome judge_encounter(Pair& pair, const Approach& approach);
  [[nodiscard]] Outcome judge(Pair& pair, const Approach& approach, std::span<const Touch> touches);
  [[nodiscard]] bool is_covered(const Pair& pair, const Brink& brink);
  [[nodiscard]] bool is_stopped(const Pair& pair, const Touch& touch) const;
  [[nodiscard]] double size_of_pair(const Pair& pair) const {
    return std::min(bodies_.traits[pair.a].size, bodies_.traits[pair.b].size);
  }

  RigidState& state_;
  const Bodies& bodies_;
  double sag_ = 0;
  Spin spins_[2]{};
  Encounter encounter_{};
  RoundBatch round_;
  /// The pairs that wait in it.
  std::vector<std::pair<std::uint32_t, Approach>> waiting_;
  CompositeCollider composite_;
  PieceSearch search_;
};

}  // namespace visviva::detail
