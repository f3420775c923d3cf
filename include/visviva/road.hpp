#pragma once

#include <optional>

#include "visviva/quantity.hpp"

// What it takes to drive and to stop on a straight road, in closed form. A slope is positive uphill.
// Each function throws `Error` for an argument that makes no sense.

namespace visviva {

/// ½ ρ V² S Cd. It has the sign of the airspeed.
[[nodiscard]] Force aerodynamic_drag(Density air_density, Speed airspeed, Area frontal_area, double drag_coefficient);
/// Cr W cos θ
[[nodiscard]] Force rolling_resistance(double coefficient, Force weight, Angle slope = {});
/// W sin θ
[[nodiscard]] Force grade_resistance(Force weight, Angle slope);
/// The slope of a road that rises by `grade` for each unit of level distance: 0.08 for 8 %.
[[nodiscard]] Angle slope_of_grade(double grade);
/// T / r
[[nodiscard]] Force wheel_force(Torque torque, Length radius);

/// A car and the road that it is on. The defaults are a family car's at sea level.
struct RoadLoad {
  Mass mass = from_si<Mass>(1400);
  double drag_coefficient = 0.3;
  Area frontal_area = from_si<Area>(2.2);
  double rolling_resistance = 0.012;
  /// The share of the engine's power that reaches the wheels.
  double efficiency = 0.88;
  Angle slope;
  Speed headwind;
  Density air_density = from_si<Density>(1.225);
  Acceleration gravity = from_si<Acceleration>(9.80665);
};

/// Drag, rolling resistance and grade together.
[[nodiscard]] Force total_resistance(const RoadLoad& load, Speed speed);
/// What it takes to hold a speed. Negative where the car must be held back.
[[nodiscard]] Power wheel_power(const RoadLoad& load, Speed speed);
[[nodiscard]] Power engine_power(const RoadLoad& load, Speed speed);
/// Where that takes all of an engine's power, as with ideal gearing. Infinite if nothing resists.
[[nodiscard]] Speed top_speed(const RoadLoad& load, Power power);

struct Stop {
  Speed speed;
  /// Between the tires and the road.
  double friction = 0.6;
  Angle slope;
  /// The car keeps its speed until the brakes act.
  Time reaction_time;
  /// The share of the friction that the brakes use.
  double braking = 1;
  Acceleration gravity = from_si<Acceleration>(9.80665);
};

/// v t + v² / [2 g (b μ cos θ + sin θ)]. Nothing if the road falls too steeply to stop on.
[[nodiscard]] std::optional<Length> stopping_distance(const Stop& stop);
/// The same with locked wheels and no reaction time.
[[nodiscard]] std::optional<Length> skid_distance(Speed speed, double friction, Angle slope = {},
                                                  Acceleration gravity = from_si<Acceleration>(9.80665));

}  // namespace visviva
