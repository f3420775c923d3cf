// The impulses of one substep between an island and bodies.
#pragma once

#include <span>
#include <vector>

#include "soft/partner.hpp"
#include "soft/passes.hpp"
#include "soft/swarm.hpp"

namespace visviva::detail::soft {

/// What lies against a point from behind, so that a body cannot move it that way.
struct Backing {
  Vec3f normal;
  float friction;
  /// The impulse that it has passed on in this substep.
  float load;
};

/// A place on a point, an edge or a face that may meet a body in this substep.
struct Touch {
  /// Those that it does not have are of no weight.
  std::array<std::uint32_t, 3> nodes;
  std::array<float, 3> weights;
  Partner* partner;
  Vec3f place, normal;
  /// The least speed at which they part.
  float least;
  Friction friction;
  Load* load;
};

/// The least speed along the normal that a contact allows. Of an overlap beyond half the radius, `share` is undone in
/// the substep, on top of the gentle rate.
inline float least_speed(float gap, float radius, float per_substep, float share) {
  if (gap > 0) return -gap * per_substep;
  return std::min(std::max(-gap - radius / 2, 0.0F) * share * per_substep - gap * gentle_rate, fastest_parting);
}

class BodySolver {
 public:
  struct Row : Touch {
    /// What a unit impulse does to each node's velocity, and to that of the place. Zero for a backed node.
    std::array<float, 3> yields;
    float mobility;
    /// The impulse for a unit of speed along the normal.
    float mass;
    bool backed;
    /// On the nodes, so far.
    Vec3f impulse;
  };

  /// `backings` are by node, or empty if no partner is dynamic.
  void begin(std::span<Node> nodes, std::span<Backing> backings);
  /// Appends its row, unless neither side can move. Several threads may call at once.
  void prepare(const Touch& touch, std::vector<Row>& rows) const;
  /// They must last until they have been solved.
  void add(std::span<Row> rows);
  void solve(double top_speed);

 private:
  void solve(Row& row);
  /// The same for a body that is at rest and stays so.
  void solve_still(Row& row);
  void push(Row& row, const Vec3f& impulse);
  [[nodiscard]] Vec3f velocity_of(const Row& row) const;

  std::span<Node> nodes_;
  std::span<Backing> backings_;
  std::vector<Row*> rows_;
  Passes passes_;
};

}  // namespace visviva::detail::soft
