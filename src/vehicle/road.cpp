#include "visviva/road.hpp"

#include <limits>

#include "base/float_mode.hpp"
#include "base/linear.hpp"
#include "schema/validate.hpp"

namespace visviva {

using namespace detail;

namespace {

constexpr Range any_slope = range::plus_or_minus(half_turn / 2);
constexpr Range some_share{.low = 0, .high = 1, .low_excluded = true};

template <class T>
double checked(const T& value, std::string_view name, const Range& range = range::not_negative) {
  validation::check(value, range, {.name = name});
  return to_si(value);
}

}  // namespace

Force aerodynamic_drag(Density air_density, Speed airspeed, Area frontal_area, double drag_coefficient) {
  const DefaultFloatMode mode;
  const double speed = checked(airspeed, "airspeed", {});
  return from_si<Force>(checked(air_density, "air_density") * speed * std::abs(speed) *
                        checked(frontal_area, "frontal_area") * checked(drag_coefficient, "drag_coefficient") / 2);
}

Force rolling_resistance(double coefficient, Force weight, Angle slope) {
  const DefaultFloatMode mode;
  return from_si<Force>(checked(coefficient, "rolling_resistance") * checked(weight, "weight") *
                        portable::cos(checked(slope, "slope", any_slope)));
}

Force grade_resistance(Force weight, Angle slope) {
  const DefaultFloatMode mode;
  return from_si<Force>(checked(weight, "weight") * portable::sin(checked(slope, "slope", any_slope)));
}

Angle slope_of_grade(double grade) {
  const DefaultFloatMode mode;
  return from_si<Angle>(portable::atan2(checked(grade, "grade", {}), 1));
}

Force wheel_force(Torque torque, Length radius) {
  const DefaultFloatMode mode;
  return from_si<Force>(checked(torque, "torque", {}) / checked(radius, "radius", range::positive));
}

Force total_resistance(const RoadLoad& load, Speed speed) {
  const DefaultFloatMode mode;
  const auto weight = from_si<Force>(checked(load.mass, "mass", range::positive) * checked(load.gravity, "gravity"));
  const auto airspeed = from_si<Speed>(checked(speed, "speed") + checked(load.headwind, "headwind", {}));
  return aerodynamic_drag(load.air_density, airspeed, load.frontal_area, load.drag_coefficient) +
         rolling_resistance(load.rolling_resistance, weight, load.slope) + grade_resistance(weight, load.slope);
}

Power wheel_power(const RoadLoad& load, Speed speed) {
  const DefaultFloatMode mode;
  return total_resistance(load, speed) * speed;
}

Power engine_power(const RoadLoad& load, Speed speed) {
  const DefaultFloatMode mode;
  const double efficiency = checked(load.efficiency, "efficiency", some_share);
  const Power needed = wheel_power(load, speed);
  return needed > Power{} ? needed / efficiency : needed * efficiency;
}

// Resistance rises with speed, so the power that is needed crosses any level above zero once.
Speed top_speed(const RoadLoad& load, Power power) {
  const DefaultFloatMode mode;
  constexpr double beyond_reason = 1e30;
  checked(power, "power");
  const auto reaches = [&](double speed) { return engine_power(load, from_si<Speed>(speed)) <= power; };
  if (reaches(beyond_reason)) return from_si<Speed>(std::numeric_limits<double>::infinity());
  double low = 0;
  double high = beyond_reason;
  for (int halving = 0; halving < 200; ++halving) {
    const double middle = (low + high) / 2;
    (reaches(middle) ? low : high) = middle;
  }
  return from_si<Speed>(low);
}

std::optional<Length> stopping_distance(const Stop& stop) {
  const DefaultFloatMode mode;
  const double speed = checked(stop.speed, "speed");
  const double slope = checked(stop.slope, "slope", any_slope);
  const double used = checked(stop.braking, "braking", range::fraction) * checked(stop.friction, "friction");
  const double deceleration = checked(stop.gravity, "gravity") * (used * portable::cos(slope) + portable::sin(slope));
  const double unbraked = speed * checked(stop.reaction_time, "reaction_time");
  if (deceleration <= 0) return std::nullopt;
  return from_si<Length>(unbraked + speed * speed / (2 * deceleration));
}

std::optional<Length> skid_distance(Speed speed, double friction, Angle slope, Acceleration gravity) {
  return stopping_distance({.speed = speed, .friction = friction, .slope = slope, .gravity = gravity});
}

}  // namespace visviva
