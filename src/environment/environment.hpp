#pragma once

#include <optional>
#include <vector>

#include "base/hasher.hpp"
#include "environment/atmosphere.hpp"

namespace visviva::detail {

/// The direction in which heights are measured.
inline Vec3d upward(const Vec3d& gravity) {
  const double strength = length(gravity);
  return strength > 0 ? Vec3d{-gravity.x / strength, -gravity.y / strength, -gravity.z / strength} : unit_axis(1);
}

struct Water {
  /// Throws `Error` for a bad definition.
  explicit Water(WaterDef given);

  /// Whether its bounds come within `margin` of a point, along each axis.
  [[nodiscard]] bool spans(const Vec3d& point, double margin) const {
    const Vec3d beyond = upper(low - point, point - high);
    return std::max({beyond.x, beyond.y, beyond.z}) <= margin;
  }
  /// Whether some of it may lie in a ball.
  [[nodiscard]] bool is_near(const Vec3d& center, double radius, const Vec3d& up) const {
    return dot(center, up) - radius <= to_si(def.level) && spans(center, radius);
  }

  WaterDef def;
  /// Infinite where it has no end.
  Vec3d low, high;
};

/// The fluids of a world.
struct Environment {
  std::optional<Atmosphere> air;
  /// In the order in which they were added.
  std::vector<Water> waters;

  [[nodiscard]] bool empty() const { return !air && waters.empty(); }
  void hash(Hasher& hasher) const;
};

}  // namespace visviva::detail
