#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "visviva/visviva.hpp"

namespace visviva::test {

using namespace units;

inline constexpr double gravity = 9.80665;
inline constexpr Vec3 up_axis{0, 1, 0};

/// Rises along x.
inline Rotation incline(Angle slope) { return Rotation::about({0, 0, 1}, slope); }
inline Rotation heading(Angle yaw) { return Rotation::about(up_axis, yaw); }

/// A plane of the default material, which has these coefficients.
inline World road(double peak, double locked, Angle slope = {}, const WorldDef& def = {}) {
  World world(def);
  world.set_material({.static_friction = peak, .kinetic_friction = locked});
  world.add_body({.name = "road", .type = BodyType::Static, .shape = Plane{}, .rotation = incline(slope)});
  return world;
}

inline void run_for(World& world, double seconds) {
  const double end = world.time().in(s) + seconds - 1e-9;
  while (world.time().in(s) < end) world.step();
}

inline double speed_of(const Car& car) { return magnitude(car.velocity()).in(m / s); }
inline double yaw_rate_of(const Car& car) { return car.chassis().angular_velocity().y.in(rad / s); }
/// Between where it points and where it goes, in radians.
inline double drift_of(const Car& car) { return std::acos(std::min(car.speed().in(m / s) / speed_of(car), 1.0)); }

/// The mean along its heading over the next while.
inline double acceleration_of(World& world, const Car& car, double seconds) {
  const Speed before = car.speed();
  run_for(world, seconds);
  return (car.speed() - before).in(m / s) / seconds;
}

inline double distance_to_stop(World& world, const Car& car) {
  const Vector3<Length> start = car.chassis().center_of_mass();
  const Vector3<Speed> way = car.velocity();
  for (int step = 0; step < 20000 && to_si(dot(car.velocity(), way)) > 1e-3; ++step) world.step();
  return magnitude(car.chassis().center_of_mass() - start).in(m);
}

/// 100 N m at any speed, through a ratio of 8 and no loss to wheels of 0.3 m, with next to nothing that must be spun
/// up.
inline CarDef plain_car() {
  return {.mass = 1000 * kg,
          .wheel_radius = 0.3 * m,
          .wheel_inertia = 1e-3 * kg * m * m,
          .rolling_resistance = 0,
          .torque_curve = {{0 * rpm, 100 * N * m}, {8000 * rpm, 100 * N * m}},
          .engine_inertia = 1e-4 * kg * m * m,
          .gears = {{4, 2, 1}},
          .final_drive = 4,
          .efficiency = 1,
          .gear = Gear::Second};
}

}  // namespace visviva::test
