#include "dynamics/laboratory.hpp"

namespace visviva::test {
namespace {

/// The mean from 0.5 s to 2.5 s after release.
double downhill_acceleration(World& world, const Body& body, const Slope& slope) {
  run(world, 0.5);
  const Vec3 before = velocity(body);
  run(world, 2);
  return dot(before - velocity(body), slope.uphill) / 2;
}

struct Block {
  double side, mass;
};
constexpr Block blocks[] = {{1, 1}, {0.05, 0.2}, {3, 40000}};

TEST(Slope, ABoxThatHoldsDoesNotCreep) {
  for (const auto [side, mass] : blocks) {
    World world = laboratory({.friction = 0.5});
    const Slope slope(25 * deg, 20 * deg);
    slope.add_to(world);
    const Body box = slope.lay(world, cube(side), side / 2, mass);
    run(world, 1);
    const Vec3 settled = position(box);
    run(world, 60);
    EXPECT_LT(magnitude(position(box) - settled), 1e-5) << side;
  }
}

TEST(Slope, ABoxThatSlidesHasCoulombsAcceleration) {
  for (const auto [side, mass] : blocks) {
    for (const Angle angle : {28 * deg, 35 * deg, 60 * deg}) {
      World world = laboratory({.friction = 0.5});
      const Slope slope(angle);
      slope.add_to(world);
      const Body box = slope.lay(world, cube(side), side / 2, mass);
      EXPECT_NEAR(downhill_acceleration(world, box, slope) / (gravity * (sin(angle) - 0.5 * cos(angle))), 1, 1e-3)
          << side;
    }
  }
}

struct TwoFrictions : testing::TestWithParam<Block> {
  Body lay_on(const Slope& slope) {
    slope.add_to(world);
    return slope.lay(world, cube(GetParam().side), GetParam().side / 2, GetParam().mass);
  }
  static double sliding(Angle angle) { return gravity * (sin(angle) - 0.4 * cos(angle)); }

  World world = laboratory({.static_friction = 0.6, .kinetic_friction = 0.4});
};

TEST_P(TwoFrictions, HoldsBelowTheStaticAngle) {
  const Body box = lay_on(Slope(30 * deg, 40 * deg));
  const Vec3 start = position(box);
  run(world, 10);
  EXPECT_LT(magnitude(position(box) - start), 2e-3);
  EXPECT_LT(magnitude(velocity(box)), 1e-5);
}

TEST_P(TwoFrictions, SlidesAtTheKineticRateAboveIt) {
  const Slope slope(32 * deg);
  EXPECT_NEAR(downhill_acceleration(world, lay_on(slope), slope) / sliding(32 * deg), 1, 1e-3);
}

TEST_P(TwoFrictions, KeepsSlidingOncePushed) {
  const Slope slope(25 * deg);
  const Body box = lay_on(slope);
  run(world, 1);
  box.set_velocity(slope.uphill * -0.02 * m / s);
  EXPECT_NEAR(downhill_acceleration(world, box, slope) / sliding(25 * deg), 1, 1e-3);
}

TEST_P(TwoFrictions, SticksWhereItStopsOnTheWayUp) {
  const Slope slope(25 * deg);
  const Body box = lay_on(slope);
  run(world, 1);
  const Vec3 start = position(box);
  box.set_velocity(slope.uphill * 3 * m / s);
  run(world, 5);
  EXPECT_NEAR(dot(position(box) - start, slope.uphill), 9 / (2 * gravity * (sin(25 * deg) + 0.4 * cos(25 * deg))),
              2e-3);
  EXPECT_LT(magnitude(velocity(box)), 1e-5);
}

INSTANTIATE_TEST_SUITE_P(Sizes, TwoFrictions, testing::ValuesIn(blocks));

/// How far a flat box goes when launched up the fall line.
Vec3 skid(const Slope& slope, double friction, double speed, double seconds) {
  World world = laboratory({.friction = friction});
  slope.add_to(world);
  const Body box = slope.lay(world, Box{Vec3{1, 0.5, 1} * m}, 0.25, 10);
  run(world, 1);
  const Vec3 start = position(box);
  box.set_velocity(slope.uphill * speed * m / s);
  run(world, seconds);
  return position(box) - start;
}

TEST(Skid, HasTheTextbookLengthOnAnyHeadingAndGrade) {
  for (const Angle heading : {0 * deg, 30 * deg, 45 * deg}) {
    for (const Angle grade : {0 * deg, 5 * deg, -5 * deg}) {
      const Slope slope(grade, heading);
      const double exact = 25 * 25 / (2 * gravity * (0.4 * cos(grade) + sin(grade)));
      EXPECT_NEAR(dot(skid(slope, 0.4, 25, 12), slope.uphill) / exact, 1, 1e-3);
    }
  }
}

TEST(Skid, KeepsToItsLine) {
  for (const Angle heading : {0 * deg, 10 * deg, 30 * deg, 45 * deg}) {
    const Slope level({}, heading);
    const Vec3 moved = skid(level, 0.3, 3, 2);
    EXPECT_NEAR(dot(moved, level.uphill), 9 / (2 * 0.3 * gravity), 1e-3);
    EXPECT_NEAR(dot(moved, level.side), 0, 1e-3);
  }
}

// Even pressure under a square of side a acts at a mean radius of (√2 + asinh 1) a / 6.
TEST(Twist, ASpinningBoxSlowsAsEvenPressureWouldHaveIt) {
  World world = laboratory({.friction = 0.3});
  Slope().add_to(world);
  const Body box = Slope().lay(world, Box{Vec3{1, 0.2, 1} * m}, 0.1, 6);
  run(world, 0.5);
  box.set_angular_velocity(up * 10 * rad / s);
  run(world, 1);
  const double torque = 0.3 * 6 * gravity * (std::sqrt(2) + std::asinh(1)) / 6;
  EXPECT_NEAR(10 - to_si(box.angular_velocity()).y, torque / 1.0, 0.01 * torque);
}

TEST(Rolling, ASphereGoesDownhillAtFiveSevenths) {
  for (const double radius : {0.5, 0.02, 2.0}) {
    for (const Angle angle : {5 * deg, 20 * deg, 45 * deg}) {
      World world = laboratory({.friction = 0.5});
      const Slope slope(angle, 15 * deg);
      slope.add_to(world);
      const Body ball = slope.lay(world, Sphere{radius * m}, radius, 3);
      EXPECT_NEAR(downhill_acceleration(world, ball, slope) / (gravity * sin(angle) * 5 / 7), 1, 1e-3);
      EXPECT_NEAR(to_si(magnitude(ball.angular_velocity())) * radius / magnitude(velocity(ball)), 1, 1e-3);
      EXPECT_NEAR(dot(position(ball), slope.normal), radius, 0.005 * radius);
    }
  }
}

TEST(Rolling, ACapsuleGoesDownhillAsItsInertiaSays) {
  World world = laboratory({.friction = 0.5});
  const Slope slope(20 * deg);
  slope.add_to(world);
  const Body log = world.add_body({.shape = Capsule{0.2 * m, 1 * m},
                                   .position = slope.normal * 0.2 * m,
                                   .rotation = Rotation::between(up, slope.side)});
  const double tube = 1;
  const double caps = 4 * 0.2 / 3;
  const double inertia_share = (tube / 2 + caps * 2 / 5) / (tube + caps);
  EXPECT_NEAR(downhill_acceleration(world, log, slope) * (1 + inertia_share) / (gravity * sin(20 * deg)), 1, 1e-3);
}

TEST(Rolling, ASlidingSphereKeepsFiveSeventhsOfItsSpeed) {
  World world = laboratory({.friction = 0.5});
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  const Body ball = world.add_body({.shape = Sphere{}, .position = up * 0.5 * m, .velocity = Vec3{7, 0, 0} * m / s});
  run(world, 20);
  EXPECT_NEAR(velocity(ball).x, 5, 1e-3);
}

TEST(Rolling, ResistanceStopsASphereAndHoldsItOnAGentleSlope) {
  World world = laboratory({.rolling_resistance = 0.05});
  const Slope slope(2 * deg);
  slope.add_to(world);
  const Body ball = slope.lay(world, Sphere{0.25 * m}, 0.25, 2);
  ball.set_velocity(slope.uphill * 2 * m / s);
  ball.set_angular_velocity(cross(slope.normal, slope.uphill) * 8 * rad / s);
  run(world, 10);
  const double braking = gravity * (0.05 * cos(2 * deg) + sin(2 * deg)) * 5 / 7;
  EXPECT_NEAR(dot(position(ball), slope.uphill) * 2 * braking / 4, 1, 2e-3);
  EXPECT_LT(magnitude(velocity(ball)), 1e-5);
}

}  // namespace
}  // namespace visviva::test
