#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "visviva/body_def.hpp"

namespace visviva {

enum class EngineType : std::uint8_t {
  Combustion,
  Electric,
  None,  ///< As for a trailer.
};

enum class DrivenWheels : std::uint8_t { Front, Rear, All };

enum class DifferentialType : std::uint8_t {
  Open,         ///< Both sides get their share of the torque, however they turn.
  LimitedSlip,  ///< A clutch passes torque to the slower side.
};

/// `Gear{n}` is the n-th forward gear, up to the twentieth. NOLINTNEXTLINE(readability-enum-initial-value)
enum class Gear : std::uint8_t { Neutral, First, Second, Third, Fourth, Fifth, Sixth, Reverse = 21, Auto };

struct TorquePoint {
  AngularSpeed speed;
  Torque torque;
};

/// Two wheels, the left one first, or a single one. What is not given is the car's.
struct AxleDef {
  /// How far it is ahead of the center of mass.
  Length offset;
  /// Zero for a single wheel.
  std::optional<Length> track;
  std::optional<Length> wheel_radius;
  /// What its springs carry at the car's normal height. If not given, its part of the car's mass.
  std::optional<Mass> load;
  bool steered = false;
  /// Its part of the engine's torque, in proportion to those of the other axles.
  double drive_share = 0;
  std::optional<Torque> brake_torque;
  std::optional<double> anti_roll;
};

/// Describes a car. The defaults are those of a family car, and `with_defaults` tells what follows from the rest.
/// Its frame is on the ground under its center of mass, with x forward, y up and z to the right.
struct CarDef {
  /// Optional, and unique among the world's objects.
  std::string name;
  /// Of the chassis. If not given, an outline that covers the wheels.
  Shape shape;
  /// The tires'. With the road's, its static friction is the peak grip and its kinetic friction that of a locked wheel.
  std::string material = "default";
  std::string chassis_material = "default";
  /// Of the whole car.
  Mass mass = from_si<Mass>(1400);
  /// In roll, yaw and pitch. If not given, those of the uniform shape.
  std::optional<Vector3<MomentOfInertia>> inertia;
  Length center_of_mass_height = from_si<Length>(0.55);
  double drag_coefficient = 0.3;
  Area frontal_area = from_si<Area>(2.2);

  // Wheels

  Length wheelbase = from_si<Length>(2.65);
  Length track = from_si<Length>(1.55);
  double front_weight_share = 0.6;
  /// If given, they replace the two that `wheelbase`, `front_weight_share` and `drive` describe.
  std::vector<AxleDef> axles;
  Length wheel_radius = from_si<Length>(0.315);
  std::optional<Length> wheel_width;
  /// Of each. If not given, so little that all wheels add 0.3 % to the mass that must be accelerated.
  std::optional<MomentOfInertia> wheel_inertia;
  /// The road's counts where that is greater.
  double rolling_resistance = 0.012;
  /// Force over load for a small slip ratio, and for a small slip angle in radians. A steered wheel has two thirds of
  /// the latter, for what steering gives way.
  double slip_stiffness = 18;
  double cornering_stiffness = 17;

  // Suspension

  /// Of the bounce on its springs. If not given, 1.4 Hz at the usual wheel radius.
  std::optional<Frequency> suspension_frequency;
  double suspension_damping_ratio = 0.35;
  /// Up to the bump stop, and as far down.
  std::optional<Length> suspension_travel;
  /// What anti-roll bars add to the springs' stiffness against roll, as a share of it.
  double anti_roll = 0.6;

  // Drivetrain

  EngineType engine = EngineType::Combustion;
  /// The peaks, and where they are reached.
  std::optional<Power> power;
  std::optional<AngularSpeed> power_speed;
  std::optional<Torque> torque;
  std::optional<AngularSpeed> torque_speed;
  /// At full throttle, in order of speed, instead of those four.
  std::vector<TorquePoint> torque_curve;
  std::optional<AngularSpeed> idle_speed;
  std::optional<AngularSpeed> redline;
  std::optional<MomentOfInertia> engine_inertia;
  /// The torque with which it holds back at the redline with no throttle.
  std::optional<Torque> engine_braking;
  /// Ratios, from the first gear on.
  std::optional<std::vector<double>> gears;
  std::optional<double> reverse_gear;
  double final_drive = 4.1;
  DrivenWheels drive = DrivenWheels::Front;
  /// On each driven axle, and between them.
  DifferentialType differential = DifferentialType::Open;
  /// The torques on the two sides of a limited-slip one differ by up to this share of their sum, plus the preload.
  double differential_lock = 0.4;
  Torque differential_preload = from_si<Torque>(50);
  double efficiency = 0.88;
  Time shift_time = from_si<Time>(0.3);

  // Brakes and aids

  /// On each wheel. If not given, enough to lock it, and more at the front.
  std::optional<Torque> brake_torque;
  bool abs = true;
  bool traction_control = true;

  // State

  /// Of its frame.
  Vector3<Length> position;
  Rotation rotation;
  /// Forward, with the wheels rolling.
  Speed speed;

  // Inputs, which last until they are changed. Pedals go from 0 to 1.

  double throttle = 0;
  double brake = 0;
  /// It acts on the wheels that do not steer.
  double handbrake = 0;
  /// 1 parts the engine from the gearbox. Starting, shifting and stopping need no use of it.
  double clutch = 0;
  /// The mean angle of the front wheels, positive to the left.
  Angle steer;
  Gear gear = Gear::Auto;

  /// As for a body.
  std::uint32_t layers = 1;
  std::uint32_t mask = all_layers;
  std::uint64_t user_data = 0;
};

/// The same car, with the values that are assumed for its axles, wheels, suspension and engine written out.
/// Throws `Error` for an impossible car.
[[nodiscard]] CarDef with_defaults(CarDef def);

/// Of its engine at full throttle. Zero above the redline.
[[nodiscard]] Torque engine_torque(const CarDef& def, AngularSpeed speed);

}  // namespace visviva
