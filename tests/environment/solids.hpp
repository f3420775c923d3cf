#pragma once

#include <functional>
#include <vector>

#include "joints/rig.hpp"

namespace visviva::test {

/// A shape, and the plain test for whether a point is in it. All fit a ball of radius 1.
struct Specimen {
  Shape shape;
  std::function<bool(const Vec3&)> contains;
  bool convex = true;
};

inline std::vector<Specimen> specimens() {
  const auto across = [](const Vec3& p) { return std::hypot(p.x, p.z); };
  const auto in_octahedron = [](const Vec3& p) { return std::abs(p.x) + std::abs(p.y) * 2 + std::abs(p.z) < 0.9; };
  const std::vector<Vector3<Length>> tips{x_axis * 0.9 * m, x_axis * -0.9 * m, up * 0.45 * m,
                                          up * -0.45 * m,   z_axis * 0.9 * m,  z_axis * -0.9 * m};
  const Mesh octahedron{tips, {{0, 2, 4}, {2, 1, 4}, {1, 3, 4}, {3, 0, 4}, {2, 0, 5}, {1, 2, 5}, {3, 1, 5}, {0, 3, 5}}};
  const Compound mallet{
      {Shape(Sphere{0.4 * m}).placed({x_axis * 0.5 * m, {}}),
       Shape(Cylinder{0.3 * m, 0.8 * m}).placed({x_axis * -0.4 * m, Rotation::about(z_axis, 90 * deg)})}};
  return {{Sphere{0.7 * m}, [](const Vec3& p) { return magnitude(p) < 0.7; }},
          {Box{Vec3{1.4, 0.6, 1} * m},
           [](const Vec3& p) { return std::abs(p.x) < 0.7 && std::abs(p.y) < 0.3 && std::abs(p.z) < 0.5; }},
          {Capsule{0.4 * m, 1 * m}, [](const Vec3& p) { return magnitude(p - up * std::clamp(p.y, -0.5, 0.5)) < 0.4; }},
          {Cylinder{0.5 * m, 1.2 * m}, [=](const Vec3& p) { return across(p) < 0.5 && std::abs(p.y) < 0.6; }},
          {Cone{0.7 * m, 1.2 * m}, [=](const Vec3& p) { return p.y > -0.6 && across(p) < 0.7 * (0.6 - p.y) / 1.2; }},
          {Hull{tips}, in_octahedron},
          {octahedron, in_octahedron},
          {mallet,
           [](const Vec3& p) {
             return magnitude(p - x_axis * 0.5) < 0.4 || (std::abs(p.x + 0.4) < 0.4 && std::hypot(p.y, p.z) < 0.3);
           },
           false}};
}

}  // namespace visviva::test
