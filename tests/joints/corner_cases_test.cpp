#include "joints/rig.hpp"
#include "support/refusal.hpp"

namespace visviva::test {
namespace {

TEST(Gear, FollowsAKinematicCrankThroughWholeTurnsAndWakesForIt) {
  World world({.gravity = {}});
  const Body crank = world.add_body({.type = BodyType::Kinematic});
  const Body wheel = add_part(world, x_axis);
  const Joint driver = add_hinge(world, {}, crank);
  const Joint follower = add_hinge(world, {}, wheel, x_axis);
  world.add_joint({.type = JointType::Gear, .between = {driver, follower}, .ratio = -0.5});
  run(world, 1);
  ASSERT_TRUE(wheel.asleep());
  crank.set_angular_velocity(z_axis * 5 * rad / s);
  run(world, 3);
  EXPECT_NEAR(driver.position().in(rad), 15, 1e-6);
  EXPECT_NEAR(follower.position().in(rad), -7.5, 1e-4);
}

TEST(Gear, IsKeptInStepWhenOneOfItsJointsIsPosed) {
  World world = weightless();
  const Joint driver = add_hinge(world, {}, add_part(world));
  const Joint follower = add_hinge(world, {}, add_part(world, x_axis), x_axis);
  world.add_joint({.type = JointType::Gear, .between = {driver, follower}, .ratio = 4});
  const JointId ids[] = {driver};
  const JointState states[] = {{1 * rad, 2 * rad / s}};
  world.write_joint_states(ids, states);
  run(world, 1);
  EXPECT_NEAR(follower.position().in(rad), 12, 1e-4);
}

TEST(Gear, WorksOnAMechanismTooLargeToSolveDirectly) {
  World world = weightless();
  const Body hub = add_part(world, {}, 1e9, 1e9);
  for (int i = 0; i < 1001; ++i) world.add_joint({.between = {hub, add_part(world)}});
  const Joint driver = add_hinge(world, hub, add_part(world));
  const Joint follower = add_hinge(world, hub, add_part(world));
  world.add_joint({.type = JointType::Gear, .between = {driver, follower}, .ratio = -2});
  driver.set_motor(Motor{.velocity = 1 * rad / s});
  run(world, 1);
  EXPECT_NEAR(follower.velocity().in(rad / s), -2, 0.01);
}

TEST(Fixed, ClosesGentlyAfterAQuarterTurnTeleport) {
  for (const Angle angle : {60 * deg, 89 * deg, 90 * deg}) {
    World world = weightless();
    const Body part = add_part(world);
    world.add_joint({.between = {ObjectRef(), part}});
    part.set_rotation(Rotation::about(z_axis, angle));
    run(world, 2, [&] { ASSERT_LT(to_si(magnitude(part.angular_velocity())), 50); });
    if (angle < 90 * deg) {
      EXPECT_LT(to_si(part.rotation().angle()), 1e-5);
    }
  }
}

TEST(JointDefinition, RefusesWhatCouldNeverAct) {
  World world = weightless();
  const JointDef ball{.type = JointType::Ball, .between = {ObjectRef(), add_part(world)}};
  JointDef def = ball;
  def.servo = Servo{.target = 270 * deg};
  EXPECT_REFUSED(world.add_joint(def), "servo", "180");
  def.servo = Servo{.damping = 1 * N * m * s / rad};
  EXPECT_REFUSED(world.add_joint(def), "servo", "stiffness");
}

}  // namespace
}  // namespace visviva::test
