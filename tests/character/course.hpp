// What characters are tried on.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <functional>

#include "support/random.hpp"
#include "visviva/visviva.hpp"

namespace visviva::test {

using namespace units;

inline constexpr double gravity = 9.80665;
inline constexpr double dt = 1.0 / 60;

inline Vector3<Length> at(double x, double y, double z = 0) { return Vec3{x, y, z} * m; }
inline Vector3<Speed> speed(double x, double y, double z = 0) { return Vec3{x, y, z} * m / s; }
inline Vec3 place(const Character& character) { return character.position().in(m); }
inline Rotation about_z(double degrees) { return Rotation::about({0, 0, 1}, degrees * deg); }

/// Between two corners.
inline BodyDef block(const Vec3& low, const Vec3& high, BodyType type = BodyType::Static) {
  return {.type = type, .shape = Box{(high - low) * m}, .position = (low + high) / 2 * m};
}

inline World with_floor(const WorldDef& def = {}) {
  World world(def);
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  return world;
}

/// A strip of ground from z = −20 to 20 m, through points in the xy plane.
inline BodyDef profile(const std::vector<Vec2>& points) {
  constexpr std::uint32_t across = 41;
  Mesh mesh;
  for (std::uint32_t i = 0; i < points.size(); ++i)
    for (std::uint32_t j = 0; j < across; ++j) {
      mesh.points.push_back(at(points[i].x, points[i].y, j - 20.0));
      if (const std::uint32_t last = i * across + j; i > 0 && j > 0)
        mesh.triangles.insert(mesh.triangles.end(),
                              {{last - across - 1, last - across, last - 1}, {last - across, last, last - 1}});
    }
  return {.type = BodyType::Static, .shape = mesh};
}

/// Calls `each` after each step, until a check fails.
inline void run(World& world, double seconds, const std::function<void()>& each = [] {}) {
  for (long step = std::lround(seconds / dt); step > 0 && !testing::Test::HasFatalFailure(); --step) {
    world.step();
    each();
  }
}

}  // namespace visviva::test
