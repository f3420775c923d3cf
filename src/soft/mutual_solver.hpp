#pragma once

#include <span>
#include <vector>

#include "soft/passes.hpp"
#include "soft/swarm.hpp"

namespace visviva::detail::soft {

/// The normal points toward the first of its two parts.
struct MutualRow {
  /// A point and a face, or two edges.
  std::array<std::uint32_t, 4> nodes;
  /// Negative for the second part, so that the weighted sum of positions is their separation.
  std::array<float, 4> weights;
  Vec3f normal;
  float thickness;
  Friction friction;
  /// Those of the two parts.
  std::array<std::uint32_t, 2> members;
  bool edges;
};

/// The weights sum to zero, so measuring from the first keeps the digits.
VISVIVA_INLINE Vec3f weighted(const std::array<Vec3f, 4>& x, const std::array<float, 4>& weights) {
  return (x[1] - x[0]) * weights[1] + (x[2] - x[0]) * weights[2] + (x[3] - x[0]) * weights[3];
}

/// Gives a substep's impulses to the parts of cloth and soft bodies that touch each other.
class MutualSolver {
 public:
  void solve(Swarm& swarm, std::span<const MutualRow* const> rows);

 private:
  /// What a row asks for in this substep, and what it has given.
  struct Tally {
    /// The least speed along its normal.
    float least;
    /// The change of their relative velocity so far.
    Vec3f kick;
  };

  static Vec3f solve(Node* nodes, const MutualRow& row, Tally& tally);

  std::vector<Tally> tallies_;
  Passes passes_;
};

}  // namespace visviva::detail::soft
