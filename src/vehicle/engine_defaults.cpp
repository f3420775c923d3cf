#include <algorithm>
#include <cmath>
#include <functional>
#include <string>

#include "vehicle/car_defaults.hpp"
#include "vehicle/car_fields.hpp"
#include "vehicle/torque_curve.hpp"

namespace visviva::detail {
namespace {

constexpr double one_rpm = half_turn / 30;
constexpr double usual_power = 110e3;
/// Brochures round their figures.
constexpr double rounding = 1.02;

/// What is usual for a type of engine.
struct Habits {
  double power_speed, slowest_power_speed, fastest_power_speed;
  /// These four are shares: the torque at peak power of the peak torque, and speeds of that of peak power.
  double torque_at_power, torque_speed, redline, idle_speed;
  /// For each N m of peak torque.
  double inertia, braking;
};

constexpr Habits combustion{6000 * one_rpm, 1500 * one_rpm, 9000 * one_rpm, 0.875, 0.7, 13.0 / 12, 0.125, 7.5e-4, 0.2};
constexpr Habits electric{4500 * one_rpm, 500 * one_rpm, 20000 * one_rpm, 1, 0, 3, 0, 1.3e-4, 0};

std::string figure(double value, const char* unit) {
  const long long tenths = value < 100 ? std::llround(value * 10) : std::llround(value) * 10;
  return std::to_string(tenths / 10) + (tenths % 10 == 0 ? "" : '.' + std::to_string(tenths % 10)) + ' ' + unit;
}
std::string in_rpm(double speed) { return figure(speed / one_rpm, "rpm"); }
std::string in_watts(double power) { return power < 2000 ? figure(power, "W") : figure(power / 1000, "kW"); }

double likely_power_speed(const CarDef& def, const Habits& usual) {
  const double highest = def.redline ? si(def.redline) : range::engine_speed.high;
  double speed = def.redline ? highest / usual.redline : usual.power_speed;
  if (def.power && def.torque) {
    const double fitting = si(def.power) / (usual.torque_at_power * si(def.torque));
    speed = std::clamp(fitting, usual.slowest_power_speed, std::max(usual.fastest_power_speed, speed));
  }
  return std::min(std::max(speed, si(def.torque_speed)), highest);
}

void complete_peaks(CarDef& def, const Habits& usual) {
  if (!def.power_speed) def.power_speed = from_si<AngularSpeed>(likely_power_speed(def, usual));
  const double power_speed = si(def.power_speed);
  if (!def.redline)
    def.redline = from_si<AngularSpeed>(std::min(usual.redline * power_speed, range::engine_speed.high));
  // Peak torque may not make more than peak power where it is reached.
  const double power_per_torque = std::max(usual.torque_at_power * power_speed, si(def.torque_speed));
  if (!def.power) def.power = from_si<Power>(def.torque ? si(def.torque) * power_per_torque : usual_power);
  if (!def.torque) def.torque = from_si<Torque>(si(def.power) / power_per_torque);
  if (!def.torque_speed)
    def.torque_speed =
        from_si<AngularSpeed>(std::min(usual.torque_speed * power_speed, si(def.power) / si(def.torque)));
}

void check_peaks(const CarDef& def) {
  const double power = si(def.power);
  const double power_speed = si(def.power_speed);
  const double torque = si(def.torque);
  const double torque_speed = si(def.torque_speed);
  if (torque * torque_speed > rounding * power)
    throw Error("the peak torque contradicts the peak power: " + figure(torque, "N m") + " at " + in_rpm(torque_speed) +
                    " is " + in_watts(torque * torque_speed) + ", more than power = " + in_watts(power),
                "torque");
  if (power > rounding * torque * power_speed)
    throw Error("the peak power contradicts the peak torque: " + in_watts(power) + " at " + in_rpm(power_speed) +
                    " takes " + figure(power / power_speed, "N m") + ", more than torque = " + figure(torque, "N m"),
                "power");
  if (torque_speed > power_speed)
    throw Error("torque_speed must not be above power_speed, " + in_rpm(power_speed), "torque_speed");
  if (power_speed > si(def.redline))
    throw Error("redline must not be below power_speed, " + in_rpm(power_speed), "redline");
}

void check_curve(const CarDef& def) {
  const std::vector<TorquePoint>& points = def.torque_curve;
  if (def.power || def.power_speed || def.torque || def.torque_speed)
    throw Error("give either torque_curve, or power and torque with their speeds, not both", "torque_curve");
  if (points.size() < 2 ||
      std::ranges::adjacent_find(points, std::greater_equal{}, &TorquePoint::speed) != points.end())
    throw Error("torque_curve needs two or more points, in order of rising speed", "torque_curve");
  if (std::ranges::max(points, {}, &TorquePoint::torque).torque == Torque{})
    throw Error("torque_curve has no torque anywhere", "torque_curve");
}

void complete_gears(CarDef& def) {
  if (!def.gears)
    def.gears = def.engine == EngineType::Electric ? std::vector{2.2} : std::vector{3.6, 2.1, 1.4, 1.05, 0.85, 0.7};
  const std::vector<double>& gears = *def.gears;
  if (gears.empty()) throw Error(R"(gears is empty; a car needs at least one gear, or engine = "none")", "gears");
  if (std::ssize(gears) > Choices<Gear>::most_number) throw Error("a car can have at most 20 gears", "gears");
  if (std::ranges::adjacent_find(gears, std::less_equal{}) != gears.end())
    throw Error("gears must be listed from the first on, each with a smaller ratio than the one before", "gears");
  if (!def.reverse_gear) def.reverse_gear = gears.front();
}

}  // namespace

void complete_engine(CarDef& def) {
  const Habits& usual = def.engine == EngineType::Electric ? electric : combustion;
  if (def.torque_curve.empty()) {
    complete_peaks(def, usual);
    check_peaks(def);
  } else {
    check_curve(def);
    if (!def.redline) def.redline = def.torque_curve.back().speed;
  }
  if (!def.idle_speed) def.idle_speed = from_si<AngularSpeed>(usual.idle_speed * si(def.redline));
  if (si(def.idle_speed) > 0.6 * si(def.redline))
    throw Error("idle_speed must be at most 60 % of the redline, " + in_rpm(si(def.redline)), "idle_speed");
  const double peak = TorqueCurve(def).peak();
  if (!def.engine_inertia) def.engine_inertia = from_si<MomentOfInertia>(usual.inertia * peak);
  if (!def.engine_braking) def.engine_braking = from_si<Torque>(usual.braking * peak);
  complete_gears(def);
}

void check_gear(const CarDef& def, Gear gear) {
  validation::check(gear, {}, {.name = "gear"});
  const std::size_t count = def.gears && def.engine != EngineType::None ? def.gears->size() : 0;
  const auto number = static_cast<std::size_t>(gear);
  if (gear < Gear::Reverse && number > count)
    throw Error("there is no gear " + std::to_string(number) + "; the car has " + std::to_string(count), "gear");
}

}  // namespace visviva::detail
