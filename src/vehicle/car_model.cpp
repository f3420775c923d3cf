#include "vehicle/car_model.hpp"

#include <span>

#include "vehicle/car_defaults.hpp"

namespace visviva::detail {
namespace {

/// A tire that is pushed by as much as its load gives way by this share of its radius.
constexpr double carcass_give = 0.0125;

/// The offset of the line on which the center of a turn lies.
double pivot_of(const std::vector<AxleDef>& axles) {
  const bool all_steer = std::ranges::all_of(axles, &AxleDef::steered);
  double sum = 0;
  int count = 0;
  for (const AxleDef& axle : axles) {
    if (axle.steered && !all_steer) continue;
    sum += to_si(axle.offset);
    ++count;
  }
  return sum / count;
}

/// In the middle of its axle.
WheelModel wheel_of(const CarDef& def, const AxleDef& axle, double pivot, double drive_shares) {
  const double mass = si(axle.load) / wheel_count(axle);
  const double weight = mass * design_gravity;
  const double radius = si(axle.wheel_radius);
  const double rate = 2 * half_turn * si(def.suspension_frequency);
  const double carcass_stiffness = weight / (carcass_give * radius);
  return {.hub = {to_si(axle.offset), radius, 0},
          .radius = radius,
          .half_width = si(def.wheel_width) / 2,
          .inertia = si(def.wheel_inertia),
          .slip_stiffness = def.slip_stiffness,
          .cornering_stiffness = def.cornering_stiffness * (axle.steered ? 2.0 / 3 : 1),
          .carcass_stiffness = carcass_stiffness,
          .carcass_damping = 2 * std::sqrt(carcass_stiffness * mass),
          .preload = weight,
          .stiffness = mass * rate * rate,
          .damping = 2 * def.suspension_damping_ratio * mass * rate,
          .travel = si(def.suspension_travel),
          .anti_roll_stiffness = si(axle.anti_roll) * mass * rate * rate / 2,
          .other = 0,
          .steering_arm = axle.steered ? to_si(axle.offset) - pivot : 0,
          .brake_torque = si(axle.brake_torque),
          .handbrake_torque = axle.steered ? 0 : 2 * weight * radius,
          .drive_share = drive_shares > 0 ? axle.drive_share / drive_shares / wheel_count(axle) : 0};
}

std::vector<WheelModel> wheels_of(const CarDef& def) {
  const double pivot = pivot_of(def.axles);
  double drive_shares = 0;
  for (const AxleDef& axle : def.axles) drive_shares += def.engine == EngineType::None ? 0 : axle.drive_share;
  std::vector<WheelModel> wheels;
  wheels.reserve(2 * def.axles.size());
  for (const AxleDef& axle : def.axles) {
    WheelModel wheel = wheel_of(def, axle, pivot, drive_shares);
    const std::uint32_t first = size_of(wheels);
    const auto count = static_cast<std::uint32_t>(wheel_count(axle));
    for (std::uint32_t side = 0; side < count; ++side) {
      wheel.hub.z = si(axle.track) * (side - 0.5);
      wheel.other = first + count - 1 - side;
      wheels.push_back(wheel);
    }
  }
  return wheels;
}

/// Each driven axle joins those before it through one more differential.
std::vector<Shaft> shafts_of(std::span<const WheelModel> wheels) {
  std::vector<Shaft> shafts;
  double share_so_far = 0;
  for (std::uint32_t index = 0; index < size_of(wheels); ++index) {
    const WheelModel& wheel = wheels[index];
    if (wheel.drive_share == 0 || wheel.other < index) continue;
    const std::uint32_t first = size_of(shafts);
    shafts.push_back({.wheel = index});
    if (wheel.other != index) shafts.insert(shafts.end(), {{.wheel = wheel.other}, {no_index, first, first + 1, 0.5}});
    const double share = wheel.drive_share * (wheel.other != index ? 2 : 1);
    if (first != 0) shafts.push_back({no_index, first - 1, size_of(shafts) - 1, share_so_far / (share_so_far + share)});
    share_so_far += share;
  }
  return shafts;
}

DrivetrainModel drivetrain_of(const CarDef& def, std::span<const WheelModel> wheels) {
  if (def.engine == EngineType::None || !def.gears) return {};
  const bool limited = def.differential == DifferentialType::LimitedSlip;
  DrivetrainModel model{.engine = def.engine,
                        .curve = TorqueCurve(def),
                        .idle_speed = def.engine == EngineType::Electric ? 0 : si(def.idle_speed),
                        .redline = si(def.redline),
                        .inertia = si(def.engine_inertia),
                        .engine_braking = si(def.engine_braking),
                        .ratios = {-si(def.reverse_gear) * def.final_drive, 0},
                        .efficiency = def.efficiency,
                        .shift_time = to_si(def.shift_time),
                        .lock = limited ? def.differential_lock / 2 : 0,
                        .preload = limited ? to_si(def.differential_preload) / 2 : 0,
                        .shafts = shafts_of(wheels)};
  for (const double gear : *def.gears) model.ratios.push_back(gear * def.final_drive);
  return model;
}

}  // namespace

CarModel::CarModel(const CarDef& def)
    : given(def), full(with_defaults(def)), wheels(wheels_of(full)), drivetrain(drivetrain_of(full, wheels)) {
  given.name.clear();
  const Pose across{{}, Rotation::from_quaternion(1, 0, 0, 1)};
  wheel_shapes.reserve(wheels.size());
  for (std::uint32_t i = 0; i < size_of(wheels); ++i) {
    const Cylinder tire{from_si<Length>(wheels[i].radius), from_si<Length>(2.1 * wheels[i].half_width)};
    const bool alike = i > 0 && wheels[i - 1].radius == wheels[i].radius;
    wheel_shapes.push_back(alike ? wheel_shapes.back() : Shape(tire).placed(across));
  }
}

}  // namespace visviva::detail
