#pragma once

#include <span>

#include "collision/box_batch.hpp"
#include "collision/round_batch.hpp"
#include "collision/surface_batch.hpp"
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

  PairCollider(RigidState& state, const SimdTarget& simd)
      : state_(state),
        bodies_(state.bodies),
        round_{RoundBatch(simd)},
        boxes_{BoxBatch(simd)},
        surfaces_{SurfaceBatch(simd)} {}

  /// Visits each of the pairs once, in any order, and updates what they remember of their geometry.
  void collide(std::span<const std::uint32_t> pairs, Visit visit);

 private:
  /// Pairs wait in a batch until there is a block of them.
  template <class Batch>
  struct Queue {
    Batch batch;
    std::uint32_t count = 0;
    std::array<std::pair<std::uint32_t, Approach>, block_size> pairs{};
  };

  [[nodiscard]] Approach approach_of(const Pair& pair);
  template <class Batch, class... Input>
  void enqueue(Queue<Batch>& queue, std::uint32_t index, const Approach& approach, Visit visit, const Input&... more);
  template <class Batch>
  void flush(Queue<Batch>& queue, Visit visit);
  template <class Batch>
  [[nodiscard]] Outcome read(Batch& batch, std::uint32_t lane, Pair& pair, const Approach& approach);
  [[nodiscard]] Outcome read(SurfaceBatch& batch, std::uint32_t lane, Pair& pair, const Approach& approach);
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
  Queue<RoundBatch> round_;
  Queue<BoxBatch> boxes_;
  Queue<SurfaceBatch> surfaces_;
  CompositeCollider composite_;
  PieceSearch search_;
};

}  // namespace visviva::detail
