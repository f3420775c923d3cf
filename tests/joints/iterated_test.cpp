// Small mechanisms are solved directly. These tests reach the other solver, through one that is too large for that.
#include <vector>

#include "dynamics/laboratory.hpp"

namespace visviva::test {
namespace {

/// A hub too heavy to move, with over a thousand balls fixed to it.
struct Iterated : testing::Test {
  Iterated() {
    for (int i = 0; i < 1001; ++i) attach({});
  }

  /// Joins a ball of 1 kg and 0.1 kg m² to the hub.
  Joint attach(JointDef def, const Vec3& force = {}, const Vec3& torque = {}) {
    def.between = {
        hub, world.add_body(
                 {.shape = Sphere{}, .mass = 1 * kg, .force = force * N, .torque = torque * N * m, .collides = false})};
    return world.add_joint(def);
  }

  World world = laboratory({}, 0);
  Body hub = world.add_body({.shape = Sphere{}, .mass = 1e9 * kg, .collides = false});
};

TEST_F(Iterated, EveryLawHolds) {
  const Vec3 z{0, 0, 1};
  const Joint motor =
      attach({.type = JointType::Hinge, .motor = Motor{.velocity = 100 * rad / s, .max_torque = 1 * N * m}});
  const Joint servo = attach({.type = JointType::Hinge, .servo = Servo{.target = 720 * deg, .frequency = 3 * Hz}});
  const Joint rotor = attach({.type = JointType::Hinge, .rotor_inertia = 0.3 * kg * m * m}, {}, z);
  const Joint stop = attach({.type = JointType::Hinge, .limits = {{-200 * deg, 10 * deg}}}, {}, -5 * z);
  const Joint twist = attach({.type = JointType::Ball, .limits = {{-10 * deg, 40 * deg}}, .cone = 30 * deg}, {}, z);
  const Joint brake = attach({.type = JointType::Slider, .friction = 2 * N}, {4, 0, 3});
  const Joint rope = attach({.type = JointType::Rope, .length = 0.5 * m}, {0, 3, 0});
  run(world, 1);

  EXPECT_NEAR(motor.velocity().in(rad / s), 10, 1e-3);
  EXPECT_NEAR(motor.position().in(rad), 5, 0.03);
  EXPECT_NEAR(servo.position().in(deg), 720, 0.5);
  EXPECT_NEAR(rotor.velocity().in(rad / s), 2.5, 0.01);
  EXPECT_NEAR(stop.position().in(deg), -200, 0.1);
  EXPECT_NEAR(stop.effort().in(N * m), 5, 0.01);
  EXPECT_NEAR(twist.position().in(deg), 40, 0.1);
  EXPECT_NEAR(brake.velocity().in(m / s), 1, 1e-3);
  EXPECT_LT(magnitude(to_si(brake.force()) - Vec3{-4, 0, -2}), 0.01);
  EXPECT_NEAR(rope.position().in(m), 0.5, 1e-3);
  EXPECT_NEAR(to_si(rope.force()).y, -3, 0.01);
}

TEST(LooseChain, TumblesWithoutGainingEnergyOrLosingMomentum) {
  World world = laboratory({}, 0);
  Body previous;
  for (int i = 0; i < 10; ++i) {
    const Body link = world.add_body({.shape = Box{Vec3{0.45, 0.1, 0.1} * m}, .position = Vec3{0.5 * i, 0, 0} * m});
    if (i != 0)
      world.add_joint({.type = JointType::Ball, .between = {previous, link}, .anchor = Vec3{0.5 * i - 0.25, 0, 0} * m});
    previous = link;
  }
  previous.apply_impulse(Vec3{0, 10, 5} * N * s);
  const Vec3 angular_momentum = to_si(world.angular_momentum());
  const double start = energy(world);
  run(world, 5, [&] { ASSERT_LE(energy(world), start); });
  EXPECT_LT(magnitude(to_si(world.momentum()) - Vec3{0, 10, 5}), 1e-9);
  EXPECT_LT(magnitude(to_si(world.angular_momentum()) - angular_momentum), 1e-9);
  for (const Joint& joint : world.joints()) EXPECT_LT(to_si(magnitude(joint.anchors()[1] - joint.anchors()[0])), 1e-3);
}

}  // namespace
}  // namespace visviva::test
