#pragma once

#include "collision/narrow_phase.hpp"
#include "simd/lanes.hpp"
#include "simd/target.hpp"

namespace visviva::detail {

/// Collides pairs of spheres and capsules a vector at a time, in floats. It settles those that stay apart or touch at
/// one point as they are now, which is nearly all, and leaves the rest to `collide`.
class RoundBatch {
 public:
  /// In the world's axes, measured from a's position.
  struct Numbers {
    Quat<Lanes> rotation_a, rotation_b;
    Lanes half_length_a, half_length_b, radius_a, radius_b;
    V3<Lanes> offset, shift;
    Lanes margin;

    V3<Lanes> normal, point;
    Lanes gap;
    /// Zero if they stay apart, 1 if they touch, and −1 if the pair is not settled.
    Lanes touches;
  };

  explicit RoundBatch(const SimdTarget& simd);

  [[nodiscard]] static bool suits(const Collider& a, const Collider& b, const Approach& approach) {
    return a.shape.convex.is_round() && b.shape.convex.is_round() && approach.spins == nullptr;
  }
  void set(std::uint32_t lane, const Collider& a, const Collider& b, const Approach& approach);
  /// Collides the first `count` lanes.
  void run(std::uint32_t count) { kernel_(numbers_, count); }
  /// Returns false if the pair is not settled.
  [[nodiscard]] bool read(std::uint32_t lane, Encounter& encounter) const;

 private:
  void (*kernel_)(Numbers& numbers, std::uint32_t count);
  Numbers numbers_{};
};

}  // namespace visviva::detail
