#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "visviva/body.hpp"
#include "visviva/car_def.hpp"

namespace visviva {

/// Where a tire met the ground.
struct WheelContact {
  ObjectId object;
  MaterialId material;
  Vector3<Length> position;
  Vec3 normal;
};

/// A wheel at the end of the last step. Signs are positive forward and to the left.
struct WheelState {
  /// In the world frame, as for a body. Its axle is its z.
  BodyState motion;
  Angle steer;
  /// About its axle.
  AngularSpeed spin;
  /// How far it is above its normal place on the chassis.
  Length compression;
  /// What the ground does to it.
  Force load;
  Force longitudinal_force;
  Force lateral_force;
  /// How much faster its tread is than the road, as a share of the faster one. −1 when locked.
  double slip_ratio = 0;
  /// From where it goes to where it points.
  Angle slip_angle;
  Torque drive_torque;
  /// Never negative.
  Torque brake_torque;
  std::optional<WheelContact> contact;
};

struct DrivetrainState {
  /// The one that is engaged or being engaged: −1 for reverse, 0 for neutral.
  int gear = 0;
  bool shifting = false;
  AngularSpeed engine_speed;
  Torque engine_torque;
  Power engine_power;
  /// How much faster the engine turns than the shaft that it drives.
  AngularSpeed clutch_slip;
  /// So far: what the engine has given, and what brakes and engine braking have taken.
  Energy engine_work;
  Energy braking_work;
};

/// Refers to a car in a world, under the same rules as `Body`.
class Car : public detail::Handle<ObjectKind::Car> {
 public:
  [[nodiscard]] bool exists() const;

  /// A definition that would make this car where it is, at its forward speed and with its inputs.
  [[nodiscard]] CarDef definition() const;
  /// Changes any fields at once. The car keeps its id, and its motion unless `speed` or `rotation` changes.
  void redefine(const CarDef& def) const;

  [[nodiscard]] std::string name() const;
  [[nodiscard]] Mass mass() const;
  [[nodiscard]] std::uint64_t user_data() const;
  /// For all that a body can do. Events and hits name the car instead, and it is removed only with the car.
  [[nodiscard]] Body chassis() const;

  [[nodiscard]] Vector3<Length> position() const;
  [[nodiscard]] Rotation rotation() const;
  [[nodiscard]] Vector3<Speed> velocity() const;
  /// The forward part of that.
  [[nodiscard]] Speed speed() const;
  /// Axle by axle from the front, the left wheel first.
  [[nodiscard]] std::vector<WheelState> wheels() const;
  [[nodiscard]] DrivetrainState drivetrain() const;

  /// As in `CarDef`.
  void set_throttle(double throttle) const;
  void set_brake(double brake) const;
  void set_handbrake(double handbrake) const;
  void set_clutch(double clutch) const;
  void set_steer(Angle steer) const;
  void set_gear(Gear gear) const;
};

}  // namespace visviva
