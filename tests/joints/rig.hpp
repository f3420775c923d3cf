// Parts that the tests of joints share, in plain SI numbers.
#pragma once

#include <array>
#include <numbers>
#include <vector>

#include "dynamics/laboratory.hpp"

namespace visviva::test {

inline constexpr double pi = std::numbers::pi;
inline constexpr double degree = pi / 180;
inline constexpr Vec3 x_axis{1, 0, 0};
inline constexpr Vec3 z_axis{0, 0, 1};

inline World weightless(double step = 1.0 / 60) { return laboratory({}, 0, step); }

/// A body that touches nothing, with the same moment of inertia about every axis.
inline Body add_part(World& world, const Vec3& at = {}, double mass = 1, double moment = 0.1) {
  return world.add_body({.mass = mass * kg, .inertia = Vec3{moment, moment, moment} * kg * m * m, .position = at * m});
}

inline Joint add_hinge(World& world, const ObjectRef& a, const ObjectRef& b, const Vec3& at = {},
                       const Vec3& axis = z_axis) {
  return world.add_joint({.type = JointType::Hinge, .between = {a, b}, .anchor = at * m, .axis = axis});
}

inline std::array<JointPosition, 2> from_to(JointPosition low, JointPosition high) { return {low, high}; }
inline std::array<Vector3<Length>, 2> two_points(const Vec3& a, const Vec3& b) { return {a * m, b * m}; }

inline double position(const Joint& joint) { return to_si(joint.position()); }
inline double velocity(const Joint& joint) { return to_si(joint.velocity()); }
inline double gap(const Joint& joint) {
  const auto [a, b] = joint.anchors();
  return magnitude(to_si(b - a));
}

/// Ten capsules in a row along x, on limited hinges and held by nothing.
inline std::vector<Joint> add_loose_chain(World& world, const Vec3& start) {
  std::vector<Joint> joints;
  ObjectRef last;
  for (int i = 0; i < 10; ++i) {
    const Vec3 center = start + 0.5 * i * x_axis;
    const Body link = world.add_body(
        {.shape = Capsule{0.1 * m, 0.3 * m}, .position = center * m, .rotation = Rotation::about(z_axis, 90 * deg)});
    if (i > 0) {
      joints.push_back(world.add_joint({.type = JointType::Hinge,
                                        .between = {last, link},
                                        .anchor = (center - 0.25 * x_axis) * m,
                                        .axis = i % 2 == 0 ? up : z_axis,
                                        .limits = from_to(-20 * deg, 20 * deg)}));
    }
    last = link;
  }
  return joints;
}

template <class Q>
testing::AssertionResult is_near(const Vector3<Q>& actual, const Vec3& expected, double tolerance) {
  const Vec3 si = to_si(actual);
  if (magnitude(si - expected) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "(" << si.x << ", " << si.y << ", " << si.z << ") is not within " << tolerance
                                     << " of (" << expected.x << ", " << expected.y << ", " << expected.z << ")";
}

}  // namespace visviva::test
