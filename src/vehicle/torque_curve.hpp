#pragma once

#include <vector>

#include "visviva/car_def.hpp"

namespace visviva::detail {

/// An engine's torque at full throttle, with no regard to its redline.
class TorqueCurve {
 public:
  TorqueCurve() = default;
  /// `def` has its defaults, and an engine.
  explicit TorqueCurve(const CarDef& def);

  [[nodiscard]] double at(double speed) const;
  [[nodiscard]] double peak() const { return peak_.torque; }
  [[nodiscard]] double peak_speed() const { return peak_.speed; }

 private:
  struct Point {
    double speed = 0, torque = 0;
  };

  [[nodiscard]] double from_peaks(double speed) const;

  /// Empty if only the peaks are known.
  std::vector<Point> points_;
  Point peak_, at_peak_power_;
  bool electric_ = false;
};

}  // namespace visviva::detail
