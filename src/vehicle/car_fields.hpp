#pragma once

#include "base/linear.hpp"
#include "dynamics/body_fields.hpp"
#include "visviva/car_def.hpp"

namespace visviva::detail {

namespace range {
inline constexpr Range car_size{1e-3, 1e3};
inline constexpr Range car_mass{1e-3, 1e8};
inline constexpr Range car_inertia{1e-15, 1e12};
inline constexpr Range car_torque{0, 1e12};
inline constexpr Range engine_speed{1, 1e5};
inline constexpr Range gear_ratio{1e-2, 1e3};
inline constexpr Range anti_roll{0, 20};
inline constexpr Range steer = plus_or_minus(half_turn * 70 / 180);
}  // namespace range

template <>
struct Choices<EngineType> {
  static constexpr std::array<std::string_view, 3> names{"combustion", "electric", "none"};
};

template <>
struct Choices<DrivenWheels> {
  static constexpr std::array<std::string_view, 3> names{"front", "rear", "all"};
};

template <>
struct Choices<DifferentialType> {
  static constexpr std::array<std::string_view, 2> names{"open", "limited_slip"};
};

template <>
struct Choices<Gear> {
  static constexpr std::array<std::string_view, 23> names{"neutral", "1",  "2",  "3",  "4",  "5",       "6",   "7",
                                                          "8",       "9",  "10", "11", "12", "13",      "14",  "15",
                                                          "16",      "17", "18", "19", "20", "reverse", "auto"};
  /// A file may also give a number from −1 on.
  static constexpr int least_number = -1;
  static constexpr int most_number = 20;
  static constexpr Gear of_number(int number) { return number < 0 ? Gear::Reverse : static_cast<Gear>(number); }
};

template <>
struct FieldTable<TorquePoint> {
  using Def = TorquePoint;
  static constexpr std::string_view name = "torque_point";
  static constexpr std::string_view help = "A point of a torque curve, as a table or as `[speed, torque]`.";
  static constexpr bool positional = true;
  static constexpr auto fields =
      std::make_tuple(field("speed", &Def::speed, "Of the engine.").within({0, range::engine_speed.high}).required(),
                      field("torque", &Def::torque, "At full throttle.").within(range::car_torque).required());
};

template <>
struct FieldTable<AxleDef> {
  using Def = AxleDef;
  static constexpr std::string_view name = "axle";
  static constexpr std::string_view help = "Two wheels of a car, or a single one. What is not given is the car's.";
  static constexpr auto fields = std::make_tuple(
      field("offset", &Def::offset, "How far it is ahead of the center of mass.")
          .within(range::plus_or_minus(range::car_size.high))
          .required(),
      field("track", &Def::track, "Zero for a single wheel.").within({0, range::car_size.high}),
      field("wheel_radius", &Def::wheel_radius, "Of its tires.").within(range::car_size),
      field("load", &Def::load, "What it carries at the car's normal height. If not given, its part of the car's mass.")
          .within({range::car_mass.low / 100, range::car_mass.high}),
      field("steered", &Def::steered, "Whether its wheels steer."),
      field("drive_share", &Def::drive_share, "Its part of the engine's torque, in proportion to the other axles'.")
          .within({0, 1e3}),
      field("brake_torque", &Def::brake_torque, "On each of its wheels.").within(range::car_torque),
      field("anti_roll", &Def::anti_roll, "As for the car.").within(range::anti_roll));
};

template <>
struct FieldTable<CarDef> {
  using Def = CarDef;
  static constexpr std::string_view name = "car";
  static constexpr std::string_view help =
      "A chassis on sprung wheels. Its frame is on the ground under its center of mass, and it faces +x.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(),
      field("shape", &Def::shape, "Of the chassis. If not given, an outline that covers the wheels."),
      field("material", &Def::material, "The tires'. Static friction is peak grip, and kinetic that of a locked wheel.")
          .naming("material"),
      field("chassis_material", &Def::chassis_material, "What the chassis hits things with.").naming("material"),
      field("mass", &Def::mass, "Of the whole car.").within(range::car_mass),
      field("inertia", &Def::inertia, "In roll, yaw and pitch. If not given, those of the uniform shape.")
          .within(range::car_inertia),
      field("center_of_mass_height", &Def::center_of_mass_height, "Above the ground.")
          .within({0, range::car_size.high}),
      field("drag_coefficient", &Def::drag_coefficient, "It acts only where there is air.").within({0, 1e3}),
      field("frontal_area", &Def::frontal_area, "What that refers to.").within({0, 1e6}),

      field("wheelbase", &Def::wheelbase, "From the front axle to the rear one.").within(range::car_size),
      field("track", &Def::track, "From the middle of a left tire to that of the right one.").within(range::car_size),
      field("front_weight_share", &Def::front_weight_share, "What the front axle carries at rest.")
          .within({0.05, 0.95}),
      field("axles", &Def::axles, "From the front. They replace `wheelbase`, `front_weight_share` and `drive`."),
      field("wheel_radius", &Def::wheel_radius, "Of the tires.").within(range::car_size),
      field("wheel_width", &Def::wheel_width, "If not given, 0.65 radii.").within({1e-4, range::car_size.high}),
      field("wheel_inertia", &Def::wheel_inertia, "Of each. If not given, all add 0.3 % to the mass to be accelerated.")
          .within(range::car_inertia),
      field("rolling_resistance", &Def::rolling_resistance, "The road's counts where that is greater.")
          .within(range::fraction),
      field("slip_stiffness", &Def::slip_stiffness, "Force over load and slip ratio, at small slip.").within({1, 1e3}),
      field("cornering_stiffness", &Def::cornering_stiffness,
            "Force over load and slip angle in radians. A steered wheel has two thirds of it.")
          .within({1, 1e3}),

      field("suspension_frequency", &Def::suspension_frequency, "Of the bounce. 1.4 Hz at the usual wheel radius.")
          .within({0.1, 100}),
      field("suspension_damping_ratio", &Def::suspension_damping_ratio, "1 is critical.").within({0, 10}),
      field("suspension_travel", &Def::suspension_travel, "Up to the bump stop, and down. If not given, 0.32 radii.")
          .within({1e-4, range::car_size.high}),
      field("anti_roll", &Def::anti_roll, "What bars add to the springs' stiffness against roll, as a share of it.")
          .within(range::anti_roll),

      field("engine", &Def::engine, "A trailer has none."),
      field("power", &Def::power, "The peak. If not given, in keeping with `torque`, or 110 kW.").within({1e-3, 1e9}),
      field("power_speed", &Def::power_speed, "Where it is reached.").within(range::engine_speed),
      field("torque", &Def::torque, "The peak. If not given, in keeping with `power`.").within({1e-6, 1e8}),
      field("torque_speed", &Def::torque_speed, "Where it is reached.").within({0, range::engine_speed.high}),
      field("torque_curve", &Def::torque_curve, "At full throttle, in order of speed, instead of those four."),
      field("idle_speed", &Def::idle_speed, "If not given, an eighth of the redline.")
          .within({0, range::engine_speed.high}),
      field("redline", &Def::redline, "The engine drives itself no faster.").within(range::engine_speed),
      field("engine_inertia", &Def::engine_inertia, "If not given, in keeping with its torque.")
          .within(range::car_inertia),
      field("engine_braking", &Def::engine_braking,
            "At the redline with no throttle. If not given, a fifth of the peak torque, or none if electric.")
          .within(range::car_torque),
      field("gears", &Def::gears, "Ratios from the first on. If not given, six from 3.6 to 0.7, or 2.2 if electric.")
          .within(range::gear_ratio),
      field("reverse_gear", &Def::reverse_gear, "Its ratio. If not given, the first's.").within(range::gear_ratio),
      field("final_drive", &Def::final_drive, "The ratio between the gearbox and the wheels.")
          .within(range::gear_ratio),
      field("drive", &Def::drive, "Which wheels are driven."),
      field("differential", &Def::differential, "On each driven axle, and between them."),
      field("differential_lock", &Def::differential_lock,
            "The torques on the sides of a limited-slip one differ by up to this share of their sum.")
          .within(range::fraction),
      field("differential_preload", &Def::differential_preload, "And by this much more.").within(range::car_torque),
      field("efficiency", &Def::efficiency, "The share of the engine's power that reaches the wheels.")
          .within({0.05, 1}),
      field("shift_time", &Def::shift_time, "For how long a change of gear breaks the drive.").within({0, 60}),

      field("brake_torque", &Def::brake_torque, "On each wheel. If not given, enough to lock it.")
          .within(range::car_torque),
      field("abs", &Def::abs, "Keeps the brakes from locking a wheel."),
      field("traction_control", &Def::traction_control, "Keeps the engine from spinning a wheel."),

      field("position", &Def::position, "On the ground under its center of mass.").within(range::body_position),
      field("rotation", &Def::rotation, "Unturned it faces +x."),
      field("speed", &Def::speed, "Forward, with the wheels rolling.").within(range::plus_or_minus(1e4)),

      field("throttle", &Def::throttle, "The share of the engine's torque.").within(range::fraction),
      field("brake", &Def::brake, "The share of the brakes' torque.").within(range::fraction),
      field("handbrake", &Def::handbrake, "It acts on the wheels that do not steer.").within(range::fraction),
      field("clutch", &Def::clutch, "1 parts the engine from the gearbox. Driving needs no use of it.")
          .within(range::fraction),
      field("steer", &Def::steer, "The mean angle of the front wheels, positive to the left.").within(range::steer),
      field("gear", &Def::gear, "Also a number: -1 is reverse and 0 neutral. Automatic gears drive forward."),

      field("layers", &Def::layers, "A bit for each layer that it is on."),
      field("mask", &Def::mask, "It meets an object only if each is on a layer in the other's mask."),
      user_data_field<Def>());
};

}  // namespace visviva::detail
