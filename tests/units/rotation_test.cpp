#include "visviva/rotation.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>

#include "units/near.hpp"
#include "visviva/error.hpp"
#include "visviva/pose.hpp"
#include "visviva/units.hpp"

using namespace visviva;
using namespace visviva::units;
using visviva::test::is_near;

namespace {

class Rotations : public testing::Test {
 protected:
  static constexpr int samples = 1000;

  double any_number() { return std::uniform_real_distribution<double>(-1, 1)(random_); }
  Vec3 any_vector() { return {any_number(), any_number(), any_number()}; }
  Rotation any_rotation() {
    const Vec3 v = any_vector();
    return Rotation::from_quaternion(v.x, v.y, v.z, any_number());
  }

 private:
  std::mt19937_64 random_{1};
};

TEST_F(Rotations, FollowRodriguesFormula) {
  EXPECT_TRUE(is_near(Rotation::about({0, 0, 5}, 90 * deg) * (Vec2{1, 0} * N), Vec3{0, 1, 0} * N));
  for (int i = 0; i < samples; ++i) {
    const Vec3 axis = direction(any_vector());
    const Vec3 v = any_vector();
    const double angle = 10 * any_number();
    const Vec3 expected =
        v * std::cos(angle) + cross(axis, v) * std::sin(angle) + axis * dot(axis, v) * (1 - std::cos(angle));
    ASSERT_TRUE(is_near(Rotation::about(axis, angle * rad) * v, expected));
  }
}

TEST_F(Rotations, ComposeRightToLeftAndInvert) {
  for (int i = 0; i < samples; ++i) {
    const Rotation a = any_rotation();
    const Rotation b = any_rotation();
    const Vec3 v = any_vector();
    ASSERT_TRUE(is_near((a * b) * v, a * (b * v)));
    ASSERT_TRUE(is_near(a.inverse() * (a * v), v));
    ASSERT_TRUE(is_near(Rotation::about(a.axis(), a.angle()) * v, a * v));
  }
}

TEST_F(Rotations, StayUnitAndReadBackExactly) {
  Rotation r;
  for (int i = 0; i < 100 * samples; ++i) {
    r = r * any_rotation();
    ASSERT_NEAR(std::hypot(std::hypot(r.x(), r.y()), std::hypot(r.z(), r.w())), 1, 1.5e-15);
    ASSERT_EQ(Rotation::from_quaternion(r.x(), r.y(), r.z(), r.w()), r);
  }
}

TEST_F(Rotations, NormalizeAtAnyScale) {
  for (const double scale : {2.0, 1e300, 1e-300}) {
    const Rotation r = Rotation::from_quaternion(0, 3 * scale, 0, 4 * scale);
    EXPECT_DOUBLE_EQ(r.y(), 0.6);
    EXPECT_DOUBLE_EQ(r.w(), 0.8);
  }
}

TEST_F(Rotations, ReportTheShorterWayRound) {
  const Rotation r = Rotation::about({0, 1, 0}, 270 * deg);
  EXPECT_DOUBLE_EQ(r.angle().in(deg), 90);
  EXPECT_EQ(r.axis(), (Vec3{0, -1, 0}));
  EXPECT_EQ(Rotation{}.angle(), 0 * deg);
  EXPECT_EQ(Rotation{}.axis(), (Vec3{1, 0, 0}));
}

TEST_F(Rotations, LeadBetweenDirectionsEvenNearlyOppositeOnes) {
  EXPECT_EQ(Rotation::between({0, 2, 0}, Vec3{0, 5, 0} * m), Rotation{});
  EXPECT_DOUBLE_EQ(Rotation::between({1, 0, 0}, {1, 1, 0}).angle().in(deg), 45);
  for (int i = 0; i < samples; ++i) {
    const Vec3 from = any_vector();
    const Vec3 nudge = any_vector() * std::pow(10.0, -(i % 20));
    for (const Vec3& to : {from + nudge, nudge - from, -from}) {
      ASSERT_TRUE(is_near(Rotation::between(from, to) * direction(from), direction(to)));
    }
  }
}

TEST_F(Rotations, InterpolateTheShorterWay) {
  const Vec3 up{0, 1, 0};
  const Rotation r = slerp(Rotation::about(up, 10 * deg), Rotation::about(up, 330 * deg), 0.75);
  EXPECT_TRUE(is_near(r * Vec3{1, 0, 0}, polar(1.0, 0 * deg, -20 * deg)));
}

TEST_F(Rotations, RefuseWhatIsNoRotation) {
  constexpr double nan = std::numeric_limits<double>::quiet_NaN();
  constexpr double infinity = std::numeric_limits<double>::infinity();
  EXPECT_THROW(Rotation::from_quaternion(0, 0, 0, 0), Error);
  EXPECT_THROW(Rotation::from_quaternion(0, nan, 0, 1), Error);
  EXPECT_THROW(Rotation::from_quaternion(0, 0, 0, infinity), Error);
  EXPECT_THROW(Rotation::about({}, 30 * deg), Error);
  EXPECT_THROW(Rotation::about({0, 1, 0}, nan * deg), Error);
  EXPECT_THROW(Rotation::between({1, 0, 0}, {}), Error);
}

TEST(Pose, MovesPointsButOnlyTurnsDirections) {
  const Pose pose{Vec3{10, 0, 0} * m, Rotation::about({0, 0, 1}, 90 * deg)};
  EXPECT_TRUE(is_near(pose.point_to_world(Vec3{1, 0, 0} * m), Vec3{10, 1, 0} * m));
  EXPECT_TRUE(is_near(pose.point_to_local(Vec3{10, 1, 0} * m), Vec3{1, 0, 0} * m));
  EXPECT_TRUE(is_near(pose.direction_to_world(Vec3{1, 0, 0} * N), Vec3{0, 1, 0} * N));
  EXPECT_TRUE(is_near(pose.direction_to_local({0, 1, 0}), {1, 0, 0}));
}

TEST_F(Rotations, PosesComposeAndInvert) {
  for (int i = 0; i < samples; ++i) {
    const Pose a{any_vector() * m, any_rotation()};
    const Pose b{any_vector() * m, any_rotation()};
    const Vector3<Length> point = any_vector() * m;
    ASSERT_TRUE(is_near((a * b).point_to_world(point), a.point_to_world(b.point_to_world(point))));
    ASSERT_TRUE(is_near(a.inverse().point_to_world(point), a.point_to_local(point)));
  }
}

}  // namespace
