#pragma once

#include <memory>
#include <span>
#include <vector>

#include "base/hasher.hpp"
#include "visviva/flying_projectile.hpp"

namespace visviva::detail {

/// The drag coefficient by Mach number. It passes smoothly through the points of a table and never overshoots them.
class DragCurve {
 public:
  /// Throws `Error` for a bad law. The standard curves are shared.
  static std::shared_ptr<const DragCurve> of(const DragLaw& law);

  explicit DragCurve(std::span<const std::array<double, 2>> table);

  [[nodiscard]] double at(double mach) const;
  [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

 private:
  struct Knot {
    double mach, coefficient, slope;
  };

  std::vector<Knot> knots_;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace visviva::detail
