#pragma once

#include "vehicle/car_model.hpp"

namespace visviva::detail {

/// The box that the shape of a car fills if it is given none.
struct ChassisBounds {
  explicit ChassisBounds(const CarModel& model);

  /// Low at the nose, and raised at both ends so that it clears ramps.
  [[nodiscard]] Shape outline() const;
  bool operator==(const ChassisBounds&) const = default;

  double back, front, floor, roof, half_width = 0;
  /// Before the first axle and behind the last.
  double overhang;
};

/// Sets what a car decides about its chassis, but for its shape and motion.
void describe_chassis(const CarDef& car, BodyDef& chassis);

}  // namespace visviva::detail
