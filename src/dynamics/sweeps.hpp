// The safety net against tunneling.
//
// Speculative contacts stop whatever keeps to its predicted course. A body that is struck or bounces leaves that course
// within the step, and meets things that it has no contact with. So its true path is swept afterward, and if that leads
// deep into something, it is set back to where they touch. It keeps its velocity, and the next step takes the impact.
#pragma once

#include <span>
#include <vector>

#include "base/team.hpp"
#include "collision/piece_search.hpp"
#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// Whether a body has left its course. Ask after its step has been stored and before the next is predicted.
inline bool was_deflected(const Bodies& bodies, std::uint32_t body) {
  const Vec3f error = bodies.travel[body].last_shift - bodies.travel[body].next_shift;
  const float size = bodies.traits[body].size;
  return 16 * dot(error, error) > size * size && bodies.traits[body].solid;
}

/// Pairs that the narrow phase has asked to be looked at again when the bodies have moved.
struct PairWatch {
  /// See `PairCollider::Outcome`.
  std::vector<std::uint32_t> whirling;
  std::vector<std::uint32_t> precarious;
  /// Those with a trigger.
  std::vector<std::uint32_t> sensing;
};

class Sweeper {
 public:
  Sweeper(RigidState& state, BroadPhase& broad_phase) : state_(state), broad_phase_(broad_phase) {}

  /// Adds the pairs of deflected bodies with triggers on their way to `watch.sensing`.
  void run(std::span<const std::uint32_t> deflected, PairWatch& watch, Team& team);

 private:
  struct Correction {
    std::uint32_t body;
    Vec3d shift;

    /// The longest for each body comes first.
    bool operator<(const Correction& other) const;
  };
  struct Worker {
    PieceSearch search;
    std::vector<std::uint32_t> candidates;
    std::vector<Correction> corrections;
    std::vector<Overlap> triggers;
  };

  template <class Visit>
  void correct(std::span<const std::uint32_t> items, Team& team, const Visit& visit);
  void carry_along(const Pair& pair, Worker& worker) const;
  void sweep_body(std::uint32_t body, Worker& worker) const;
  void sweep_strangers(std::uint32_t body, Worker& worker) const;
  void sweep_shape(std::uint32_t body, std::uint32_t obstacle, Worker& worker) const;
  void sweep_center(std::uint32_t body, std::uint32_t obstacle, Worker& worker) const;

  RigidState& state_;
  BroadPhase& broad_phase_;
  PerWorker<Worker> workers_;
  std::vector<Correction> corrections_;
  std::vector<std::uint32_t> bodies_;
  std::vector<Overlap> triggers_;
};

}  // namespace visviva::detail
