#pragma once

#include "collision/narrow_phase.hpp"
#include "simd/lanes.hpp"
#include "simd/target.hpp"

namespace visviva::detail {

/// Collides boxes and planes with boxes, capsules and spheres a vector at a time, in floats. It settles those that stay
/// apart or touch well within one face of the larger, and leaves the rest to `collide`.
class BoxBatch {
 public:
  /// In the axes of the base, which is the plane or the larger box, and measured from the center of the other.
  struct Numbers {
    V3<Lanes> low, high;
    Quat<Lanes> rotation;
    V3<Lanes> half_size, shift;
    Lanes radius, size, margin;
    /// 1 if the base is dynamic, or zero.
    Lanes loose;

    V3<Lanes> normal;
    Lanes gap, reach;
    /// The lowest corner of the other's core, and the two edges from it that bound its lowest face.
    V3<Lanes> corner, edges[2];
    /// Zero if they stay apart, 1 if they touch, and −1 if the pair is not settled.
    Lanes touches;
  };

  explicit BoxBatch(const SimdTarget& simd);

  [[nodiscard]] static bool suits(const Collider& a, const Collider& b, const Approach& approach);
  /// The poses must stay until the lane is read.
  void set(std::uint32_t lane, const Collider& a, const Collider& b, const Approach& approach);
  /// Collides the first `count` lanes.
  void run(std::uint32_t count) { kernel_(numbers_, count); }
  /// Returns false if the pair is not settled.
  [[nodiscard]] bool read(std::uint32_t lane, Encounter& encounter) const;

 private:
  struct Roles {
    const Transform *base, *other;
    bool base_is_a;
  };

  void (*kernel_)(Numbers& numbers, std::uint32_t count);
  Numbers numbers_{};
  std::array<Roles, block_size> roles_{};
};

}  // namespace visviva::detail
