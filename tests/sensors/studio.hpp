#pragma once

#include <gtest/gtest.h>

#include <cmath>

#include "visviva/visviva.hpp"

namespace visviva::test {

using namespace units;

inline World weightless(Time step = s / 50) { return World({.gravity = {}, .step = step}); }

/// A plane that faces −x, at x = `distance`.
inline Body add_wall(World& world, double distance) {
  return world.add_body({.type = BodyType::Static,
                         .shape = Plane{},
                         .position = Vec3{distance, 0, 0} * m,
                         .rotation = Rotation::about({0, 0, 1}, 90 * deg)});
}

/// A mount at the origin, with no shape.
inline Body add_rig(World& world, const Vec3& velocity, const Vec3& spin = {}) {
  return world.add_body(
      {.type = BodyType::Kinematic, .velocity = velocity * m / s, .angular_velocity = spin * rad / s});
}

/// A gallery of every kind of shape, around the place 8 m along x.
inline void add_gallery(World& world) {
  HeightField hills{.cell = 0.7 * m};
  Mesh sheet;
  for (std::uint32_t i = 0; i < 20; ++i) {
    hills.heights.emplace_back();
    for (std::uint32_t j = 0; j < 20; ++j) {
      hills.heights.back().push_back(0.6 * std::sin(1.3 * i) * std::cos(0.9 * j) * m);
      sheet.points.push_back(Vec3{0.3 * std::sin(i + 0.5 * j), 0.1 * i - 1, 0.1 * j - 1} * m);
      const std::uint32_t last = 20 * i + j;
      if (i > 0 && j > 0)
        sheet.triangles.insert(sheet.triangles.end(), {{last, last - 1, last - 20}, {last - 1, last - 21, last - 20}});
    }
  }
  world.add_body({.type = BodyType::Static, .shape = Plane{}, .position = Vec3{0, -5, 0} * m});
  world.add_body({.type = BodyType::Static, .shape = hills, .position = Vec3{2, -4, -7} * m});
  const Hull hull{
      {Vec3{1, 0, 0} * m, Vec3{-1, 0.2, 0} * m, Vec3{0, 1, 0.3} * m, Vec3{0, -0.4, 1} * m, Vec3{0.2, -0.5, -1} * m}};
  const Compound pair{{Shape(Box{}).placed({Vec3{0, 0.6, 0} * m}), Shape(Sphere{}).placed({Vec3{0, -0.4, 0.3} * m}),
                       Shape(Cone{}).placed({Vec3{0, 0, -0.8} * m}), Shape(sheet).placed({Vec3{0.7, 0, 0} * m})}};
  int i = 0;
  for (const Shape& shape : std::vector<Shape>{Sphere{0.8 * m}, Box{Vec3{1, 1.5, 0.7} * m}, Capsule{0.4 * m, 1 * m},
                                               Cylinder{0.5 * m, 1.4 * m}, Cone{0.7 * m, 1.5 * m}, hull, sheet, pair}) {
    world.add_body({.type = BodyType::Kinematic,
                    .shape = shape,
                    .position = Vec3{7.0 + i % 3, i < 4 ? -1.2 : 1.2, 2.1 * (i % 4) - 3} * m,
                    .rotation = Rotation::about({1, 2, 3}, i * 40 * deg),
                    .velocity = Vec3{1.0 - i % 3, 2, 3.0 - i} * m / s,
                    .angular_velocity = Vec3{1, 4.0 - i, 2} * rad / s});
    ++i;
  }
}

}  // namespace visviva::test
