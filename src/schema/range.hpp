#pragma once

#include <limits>

namespace visviva::detail {

/// The SI values that a number, or each component of a vector, may take. By default, all finite ones.
struct Range {
  static constexpr double unbounded = std::numeric_limits<double>::max();

  double low = -unbounded;
  double high = unbounded;
  bool low_excluded = false;

  /// False for NaN and the infinities.
  [[nodiscard]] constexpr bool contains(double value) const {
    return (low_excluded ? value > low : value >= low) && value <= high;
  }
};

namespace range {

constexpr Range plus_or_minus(double limit) { return {-limit, limit}; }

inline constexpr Range positive{.low = 0, .low_excluded = true};
inline constexpr Range not_negative{.low = 0};
inline constexpr Range fraction{0, 1};

}  // namespace range
}  // namespace visviva::detail
