#include "visviva/mechanics.hpp"

#include <gtest/gtest.h>

#include <numbers>

#include "visviva/unit_text.hpp"
#include "visviva/units.hpp"

using namespace visviva;
using namespace visviva::units;

namespace {

TEST(Mechanics, MomentsFollowTheRightHandRule) {
  EXPECT_EQ(torque(Vec3{2, 0, 0} * m, Vec3{7, 3, 0} * N).in(N * m), (Vec3{0, 0, 6}));
  EXPECT_EQ(torque(2 * m, 3 * N), 6 * N * m);
  EXPECT_EQ(angular_momentum(Vec3{0, 2, 0} * m, Vec3{5, 0, 0} * kg * m / s).in(J * s), (Vec3{0, 0, -10}));
  EXPECT_EQ(angular_momentum(2 * m, 5 * N * s), 10 * J * s);
}

TEST(Mechanics, CircularMotion) {
  const Vector3<AngularSpeed> spin = Vec3{0, 0, 3} * rad / s;
  const Vector3<Length> arm = Vec3{2, 0, 5} * m;
  EXPECT_EQ(tangential_velocity(spin, arm), (Vec3{0, 6, 0} * m / s));
  EXPECT_EQ(centripetal_acceleration(spin, arm), (Vec3{-18, 0, 0} * m / s / s));
  EXPECT_EQ(centripetal_acceleration(3 * rad / s, 2 * m), 18 * m / s / s);
  EXPECT_DOUBLE_EQ(tangential_velocity(60 * rpm, 50 * cm).in(m / s), std::numbers::pi);
  EXPECT_EQ(rolling_angular_speed(6 * m / s, 2 * m), 3 * rad / s);
  EXPECT_DOUBLE_EQ(arc_length(90 * deg, 2 * m).in(m), std::numbers::pi);
}

TEST(Mechanics, KineticEnergy) {
  EXPECT_EQ(kinetic_energy(2 * kg, Vec3{3, 4, 0} * m / s), 25 * J);
  EXPECT_EQ(kinetic_energy(2 * kg, 5 * m / s), 25 * J);
  EXPECT_EQ(kinetic_energy(2 * kg * m * m, 3 * rad / s), 9 * J);
  EXPECT_EQ(kinetic_energy(Vec3{2, 4, 6} * kg * m * m, Vec3{3, 2, 1} * rad / s), 20 * J);
}

TEST(Mechanics, WorkAndPower) {
  EXPECT_DOUBLE_EQ(work(polar(10 * N, 60 * deg), Vec3{4, 0, 0} * m).in(J), 20);
  EXPECT_EQ(work(10 * N, 4 * m), 40 * J);
  EXPECT_DOUBLE_EQ(work(1 * N * m, 180 * deg).in(J), std::numbers::pi);
  EXPECT_EQ(work(Vec3{0, 2, 0} * N * m, Vec3{1, 3, 0} * rad), 6 * J);
  EXPECT_DOUBLE_EQ(power(550 * lbf, 1 * ft / s).in(hp), 1);
  EXPECT_EQ(power(Vec3{1, 2, 0} * N, Vec3{3, -4, 5} * m / s), -5 * W);
  EXPECT_EQ(power(Vec3{0, 2, 0} * N * m, Vec3{1, 3, 0} * rad / s), 6 * W);
  // An engine's curves of lbf ft and hp cross at 33000 / 2π rpm.
  EXPECT_NEAR(power(300 * lbf * ft, 5252.113 * rpm).in(hp), 300, 1e-4);
}

}  // namespace
