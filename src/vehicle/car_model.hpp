// What stays the same about a car while it drives, in raw SI.
#pragma once

#include <vector>

#include "base/linear.hpp"
#include "base/pool.hpp"
#include "vehicle/torque_curve.hpp"

namespace visviva::detail {

struct WheelModel {
  /// In the car's frame, at its normal height.
  Vec3d hub;
  double radius, half_width, inertia;
  /// Force over load and slip, along the wheel and across it.
  double slip_stiffness, cornering_stiffness;
  /// Of the tire, between the rim and the ground.
  double carcass_stiffness, carcass_damping;

  /// The spring's force at the normal height.
  double preload;
  double stiffness, damping, travel;
  /// For each meter that this wheel is higher than the other one of its axle.
  double anti_roll_stiffness;
  /// Its own index if it has none.
  std::uint32_t other;

  /// How far it is ahead of the line on which the center of a turn lies. Zero if it does not steer.
  double steering_arm;
  double brake_torque, handbrake_torque;
  /// Of the engine's torque.
  double drive_share;
};

/// A driven wheel, or a differential with a shaft on each side.
struct Shaft {
  std::uint32_t wheel = no_index;
  std::uint32_t first = no_index, second = no_index;
  double first_share = 0;
};

struct DrivetrainModel {
  EngineType engine = EngineType::None;
  TorqueCurve curve;
  double idle_speed = 0, redline = 0, inertia = 0, engine_braking = 0;
  /// From the engine to the wheels: reverse, neutral, and the forward gears.
  std::vector<double> ratios{0, 0};
  double efficiency = 1, shift_time = 0;
  /// A differential passes at most preload + lock × |torque| from one side to the other.
  double lock = 0, preload = 0;
  /// The last is the one that leaves the gearbox.
  std::vector<Shaft> shafts;

  [[nodiscard]] double ratio(int gear) const { return *(ratios.begin() + gear + 1); }
  /// Below this the clutch of a combustion engine slips. To start off, it is higher with more throttle.
  [[nodiscard]] double least_speed(int gear, double throttle) const {
    const double launch = std::max(std::min(curve.peak_speed(), 0.6 * redline) - idle_speed, 0.0);
    return idle_speed + (std::abs(gear) == 1 ? throttle * throttle * launch : 0);
  }
  [[nodiscard]] int top_gear() const { return static_cast<int>(ratios.size()) - 2; }
};

struct CarModel {
  /// Throws `Error` for an impossible car.
  explicit CarModel(const CarDef& def);

  /// As it was given, but for the name, and with its defaults. Their state and inputs are out of date.
  CarDef given, full;
  std::vector<WheelModel> wheels;
  DrivetrainModel drivetrain;
  /// For drawing. They are a little wider than the tires, so that they show beside the chassis.
  std::vector<Shape> wheel_shapes;
};

}  // namespace visviva::detail
