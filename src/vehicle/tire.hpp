// A wheel's spin, its brakes and its tire in one substep, taken implicitly.
//
// The tire is a stiff damped spring, its carcass, in series with a tread that slips. At a slip s the tread gives
// C N s (1 − σ/2), where σ is s over the slip 2μ/C at which that peaks. Beyond, grip falls in a line to that of a
// locked wheel. Slip is measured against the speed of rolling, so at rest the tread sticks and the carcass holds the
// car.
#pragma once

#include "vehicle/car_state.hpp"

namespace visviva::detail {

/// How fast a shaft will turn under a torque, and how much faster for each N m more.
struct Yield {
  double speed, slope;
};

class WheelSolver {
 public:
  struct Conditions {
    double substep;
    /// The velocity that the hub gains against the road for each N s on the tire.
    double mobility;
    Grip grip;
    /// The torque of the footbrake, and whether it is eased to keep the wheel turning.
    double brake;
    bool abs;
    double handbrake;
  };

  WheelSolver() = default;
  /// The wheel has this substep's load, and the velocity that the last substep's forces would leave.
  WheelSolver(const WheelModel& model, const WheelData& wheel, const Conditions& conditions);

  /// Remembers the answer for `finish`.
  Yield respond(double torque);
  /// The most torque in a direction, ±1, that does not spin the wheel.
  [[nodiscard]] double traction(double direction) const;
  void finish(const WheelModel& model, WheelData& wheel) const;

 private:
  /// The force if the tire held without limit.
  [[nodiscard]] double trial_along(double spin) const { return stiffness_ * (spin * radius_ - free_velocity_); }
  /// What is left of a trial force within the circle of grip.
  [[nodiscard]] double share_held(double along) const;
  /// These two are inverses, and leave out the brakes.
  [[nodiscard]] double torque_for(double spin) const;
  [[nodiscard]] Yield spin_for(double torque) const;
  /// The slip at which an aid holds the wheel. It leaves room for cornering, down to a share of the peak's slip.
  [[nodiscard]] double useful_slip(double least_share) const;

  Conditions conditions_{};
  double radius_ = 0;
  /// The inertia over the substep.
  double resistance_ = 0;
  /// The compliance of the carcass.
  double carcass_ = 0;
  double start_spin_ = 0, road_speed_ = 0;
  double stiffness_ = 0, free_velocity_ = 0, trial_across_ = 0, grip_force_ = 0;
  /// The slip ratio of peak grip, and how much of the way to the peak the slip angle has gone.
  double peak_slip_ = 0, cornering_ = 0;
  double rolling_torque_ = 0;
  /// Below this, the footbrake is eased. Zero if it never is.
  double eased_spin_ = 0;
  double torque_ = 0, spin_ = 0;
};

}  // namespace visviva::detail
