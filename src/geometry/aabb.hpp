#pragma once

#include <limits>

#include "base/linear.hpp"

namespace visviva::detail {

/// A box along the world's axes. Empty by default.
struct Aabb {
  static constexpr float infinity = std::numeric_limits<float>::infinity();

  Vec3f low{infinity, infinity, infinity};
  Vec3f high{-infinity, -infinity, -infinity};

  static Aabb everything() { return {{-infinity, -infinity, -infinity}, {infinity, infinity, infinity}}; }

  /// Rounds outward, so that it holds the exact box even far from the origin.
  static Aabb around(const Vec3d& low, const Vec3d& high) {
    constexpr double rounding = std::numeric_limits<float>::epsilon();
    return {to_float(low - absolute(low) * rounding), to_float(high + absolute(high) * rounding)};
  }

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] bool unbounded() const { return high.x == infinity; }

  [[nodiscard]] bool overlaps(const Aabb& other) const {
    const Vec3f common = lower(high, other.high) - upper(low, other.low);
    return std::min({common.x, common.y, common.z}) >= 0;
  }

  [[nodiscard]] bool contains(const Aabb& other) const {
    return upper(low, other.low) == other.low && lower(high, other.high) == other.high;
  }

  [[nodiscard]] Aabb merged(const Aabb& other) const { return {lower(low, other.low), upper(high, other.high)}; }

  /// Half the surface, which is in proportion to the chance that a query meets it.
  [[nodiscard]] float area() const {
    const Vec3f size = high - low;
    return empty() ? 0 : size.x * size.y + size.y * size.z + size.z * size.x;
  }
};

}  // namespace visviva::detail
