#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/linear.hpp"

namespace visviva::detail {

/// Adding 1.5 × 2⁵² leaves no bits for a fraction.
inline double nearest_whole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

/// The space that a set of atoms is in. The default is open.
class PeriodicBox {
 public:
  PeriodicBox() = default;
  /// `period` is `size` along the axes that repeat, and zero along the others.
  PeriodicBox(const Vec3d& origin, const Vec3d& size, const Vec3d& period)
      : origin_(origin), size_(size), period_(period), per_period_{over(period.x), over(period.y), over(period.z)} {}

  [[nodiscard]] bool exists() const { return size_.x > 0; }
  [[nodiscard]] const Vec3d& origin() const { return origin_; }
  [[nodiscard]] const Vec3d& size() const { return size_; }
  [[nodiscard]] const Vec3d& period() const { return period_; }
  [[nodiscard]] double volume() const { return size_.x * size_.y * size_.z; }

  /// Within this distance an atom sees at most one image of another.
  [[nodiscard]] double half_width() const {
    double least = std::numeric_limits<double>::infinity();
    for (const double period : {period_.x, period_.y, period_.z})
      if (period > 0) least = std::min(least, period / 2);
    return least;
  }
  /// Forgives the rounding of units.
  [[nodiscard]] bool allows(double distance) const { return distance <= half_width() * (1 + 1e-12); }

  /// The shortest of the images of the way from one atom to another.
  [[nodiscard]] Vec3d shortest(const Vec3d& way) const {
    const Vec3d turns = scale(way, per_period_);
    return way - scale({nearest_whole(turns.x), nearest_whole(turns.y), nearest_whole(turns.z)}, period_);
  }

  [[nodiscard]] Vec3d wrap(const Vec3d& position) const {
    const Vec3d turns = scale(position - origin_, per_period_);
    return position - scale({std::floor(turns.x), std::floor(turns.y), std::floor(turns.z)}, period_);
  }

 private:
  static double over(double period) { return period > 0 ? 1 / period : 0; }

  Vec3d origin_{};
  Vec3d size_{};
  Vec3d period_{};
  Vec3d per_period_{};
};

}  // namespace visviva::detail
