// What changes about a car while it drives. "Along" a wheel is forward, and "across" is to the left.
#pragma once

#include <memory>
#include <vector>

#include "vehicle/car_model.hpp"
#include "visviva/ids.hpp"

namespace visviva::detail {

struct Controls {
  double throttle = 0, brake = 0, handbrake = 0, clutch = 0, steer = 0;
  Gear gear = Gear::Auto;

  bool operator==(const Controls&) const = default;
};

/// Between a tire and a road.
struct Grip {
  double peak = 0, sliding = 0, rolling_resistance = 0;

  bool operator==(const Grip&) const = default;
};

/// The ground under a wheel in one step, as the plane in which the hub lies when the tire touches.
struct Footing {
  /// Names nothing if there is none within reach.
  BodyId body;
  /// Where that was when the vectors were taken. They are in the world frame.
  Transform body_pose;
  Vec3d hub{}, normal{};
  /// A conveyor's motion.
  Vec3d belt{};
  std::uint32_t material_slot = no_index, material = 0;
  Grip grip;

  [[nodiscard]] bool found() const { return body.generation != 0; }
};

/// In the plane of the road.
struct Planar {
  double along = 0, across = 0;
};

struct TireState {
  Planar force;
  /// How far the rim has moved against the tread.
  Planar deflection;
  /// How fast the tread slides, over the speed of rolling.
  Planar slip;
};

struct WheelData {
  /// The direction in which it points, on the chassis.
  Planar heading{1, 0};
  Footing footing;
  double spin = 0, angle = 0;
  double compression = 0, compression_rate = 0;
  double load = 0;
  TireState tire;
  /// Of the hub against the road.
  Planar velocity;
  double drive_torque = 0, brake_torque = 0;

  /// Where it last bore a load.
  BodyId ground;
  std::uint32_t material = 0;
  Vec3d contact{}, normal{};
};

struct DrivetrainData {
  /// −1 is reverse and 0 neutral.
  int gear = 0;
  /// What is left of a change of gear.
  double shift_time = 0;
  /// The throttle as the automatic remembers it.
  double haste = 0;
  double engine_speed = 0, engine_torque = 0;
  double clutch_torque = 0, clutch_slip = 0;
  double engine_work = 0, braking_work = 0;
};

struct CarState {
  std::shared_ptr<const CarModel> model;
  BodyId chassis;
  std::uint32_t tire_material = 0;
  Controls controls;
  std::vector<WheelData> wheels;
  DrivetrainData drivetrain;
  /// Where the chassis was when the footings were found, if they have been.
  std::optional<Transform> surveyed_from;
};

/// Of a wheel on a chassis with these axes. It points to the right.
inline Vec3d axle_of(const WheelData& wheel, const Basis& axes) {
  return axes.x * wheel.heading.across + axes.z * wheel.heading.along;
}

}  // namespace visviva::detail
