#pragma once

#include <array>

#include "soft/elastic_job.hpp"

namespace visviva::detail::soft {

/// Finds the nearest places of up to 16 pairs at once: each a point and a face, or each two edges.
struct PairBatch {
  using Kernel = void (*)(PairBatch& batch, const Node* all, bool edges, float time);
  static Kernel kernel_for(const SimdTarget& simd);

  void add(const std::array<std::uint32_t, 4>& pair) {
    for (int i = 0; i < 4; ++i) nodes[i].at[count] = pair[i];
    ++count;
  }
  [[nodiscard]] std::array<std::uint32_t, 4> nodes_of(std::uint32_t lane) const {
    return {nodes[0].at[lane], nodes[1].at[lane], nodes[2].at[lane], nodes[3].at[lane]};
  }
  [[nodiscard]] std::array<float, 4> weights_of(std::uint32_t lane) const {
    return {weights[0].at[lane], weights[1].at[lane], weights[2].at[lane], weights[3].at[lane]};
  }

  IndexLanes nodes[4];
  /// Negative for the second part, so that `apart` is the weighted sum of the positions.
  Lanes weights[4];
  V3<Lanes> apart;
  Lanes distance;
  /// How fast they are closing, plus the speed of the faster part.
  Lanes haste;
  /// A lower bound on their distance within `time`, at their present velocities.
  Lanes least;
  std::uint32_t count;
};

}  // namespace visviva::detail::soft
