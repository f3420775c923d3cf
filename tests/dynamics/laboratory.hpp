// Set-ups that the tests of mechanics share. Lengths, masses and times are plain SI numbers here, for short formulas.
#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "visviva/visviva.hpp"

namespace visviva::test {

using namespace units;

inline constexpr double gravity = 9.81;
inline constexpr Vec3 up{0, 1, 0};

/// Default settings, but sleep is off so that it hides nothing.
inline World laboratory(const MaterialDef& material = {}, double down = gravity, double step = 1.0 / 60) {
  World world({.gravity = -down * up * m / (s * s), .step = step * s, .sleep = false});
  world.set_material(material);
  return world;
}

template <class Observe>
void run(World& world, double seconds, const Observe& observe) {
  for (auto steps = std::lround(seconds / to_si(world.definition().step));
       steps > 0 && !testing::Test::HasFatalFailure(); --steps) {
    world.step();
    observe();
  }
}

inline void run(World& world, double seconds) {
  run(world, seconds, [] {});
}

inline Vec3 position(const Body& body) { return to_si(body.position()); }
inline Vec3 velocity(const Body& body) { return to_si(body.velocity()); }
inline double energy(const World& world) { return to_si(world.kinetic_energy() + world.potential_energy()); }

inline Box cube(double side) { return {Vec3{side, side, side} * m}; }

/// Ground through the origin that climbs at `angle` toward `heading`.
struct Slope {
  explicit Slope(Angle angle = {}, Angle heading = {})
      : side(cross(Rotation::about(up, heading) * Vec3{1, 0, 0}, up)),
        tilt(Rotation::about(side, angle)),
        normal(tilt * up),
        uphill(cross(normal, side)) {}

  /// As a slab 2 m thick.
  Body add_to(World& world, const Vec3& origin = {}) const {
    return world.add_body({.type = BodyType::Static,
                           .shape = Box{Vec3{300, 2, 300} * m},
                           .position = (origin - normal) * m,
                           .rotation = tilt});
  }

  /// Lays a shape on it whose center is `height` above its base.
  Body lay(World& world, const Shape& shape, double height, double mass) const {
    return world.add_body({.shape = shape, .mass = mass * kg, .position = normal * height * m, .rotation = tilt});
  }

  Vec3 side;
  Rotation tilt;
  Vec3 normal;
  Vec3 uphill;
};

}  // namespace visviva::test
