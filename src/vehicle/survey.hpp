#pragma once

#include "dynamics/rigid_state.hpp"
#include "vehicle/car_state.hpp"
#include "vehicle/wheel_cast.hpp"

namespace visviva::detail {

/// Finds what a car's wheels will roll on in the coming step. Each thread has its own.
class Survey {
 public:
  void find_footings(const RigidState& rigid, const BroadPhase& broad_phase, CarState& car);

 private:
  [[nodiscard]] Footing find_footing(const RigidState& rigid, const CarState& car, const WheelCast::Wheel& wheel);

  std::vector<WheelCast::Wheel> wheels_;
  std::vector<std::uint32_t> near_;
  WheelCast::Memory memory_;
};

/// Whether no edit has touched the chassis or what its wheels are on since their footings were found.
[[nodiscard]] bool footings_hold(const RigidState& rigid, const CarState& car);

}  // namespace visviva::detail
