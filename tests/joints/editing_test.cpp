// The life of a joint: being added, changed, posed, put to sleep, broken, removed and restored.

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "joints/rig.hpp"
#include "support/refusal.hpp"

namespace visviva::test {
namespace {

TEST(Joints, AreFoundByNameAndId) {
  World world;
  const Body door = world.add_body({.name = "door", .shape = Box{}});
  const Joint joint =
      world.add_joint({.name = "pin", .type = JointType::Hinge, .between = {"world", "door"}, .user_data = 7});
  EXPECT_EQ(world.joint("pin").id(), joint.id());
  EXPECT_EQ(world.joint(joint.id()).name(), "pin");
  EXPECT_EQ(joint.type(), JointType::Hinge);
  EXPECT_EQ(joint.user_data(), 7);
  EXPECT_EQ(joint.definition().between[1].id, ObjectId(door.id()));
  EXPECT_THROW(static_cast<void>(world.joint("door")), Error);
}

TEST(Joints, RefuseBadDefinitionsAndChangeNothing) {
  World world;
  const Body body = world.add_body({.name = "door", .shape = Box{}});
  const Body gone = add_part(world);
  world.remove(gone);
  const std::array<ObjectRef, 2> ends{"world", body};
  constexpr JointType hinge = JointType::Hinge;
  const Joint joint = world.add_joint({.type = hinge, .between = ends});
  const auto hash = world.state_hash();
  const auto add = [&](const JointDef& def) { world.add_joint(def); };
  EXPECT_REFUSED(add({.between = {"world", "dor"}}), "between", "dor");
  EXPECT_REFUSED(add({.between = {body, gone}}), "between");
  EXPECT_REFUSED(add({.between = {body, body}}), "between");
  EXPECT_REFUSED(add({}), "between");
  EXPECT_REFUSED(add({.type = JointType::Gear, .between = {joint, body}}), "between");
  EXPECT_REFUSED(add({.name = "door", .between = ends}), "name");
  EXPECT_REFUSED(add({.type = hinge, .between = ends, .axis = {}}), "axis");
  EXPECT_REFUSED(add({.between = ends, .anchor = std::numeric_limits<double>::quiet_NaN() * up * m}), "anchor");
  EXPECT_REFUSED(add({.type = hinge, .between = ends, .cone = 10 * deg}), "cone");
  EXPECT_REFUSED(add({.type = hinge, .between = ends, .friction = -1 * N * m}), "friction", "negative");
  EXPECT_REFUSED(add({.type = JointType::Pulley, .between = ends}), "pulleys");
  EXPECT_REFUSED(joint.set_limits(from_to(10 * deg, -10 * deg)), "limits");
  EXPECT_REFUSED(joint.set_limits(from_to(-1 * m, 1 * m)), "limits");
  EXPECT_REFUSED(joint.set_motor(Motor{.velocity = 1 * m / s}), "motor");
  EXPECT_THROW(joint.apply_effort(1 * N), Error);
  EXPECT_EQ(world.joints().size(), 1);
  EXPECT_FALSE(joint.definition().limits);
  EXPECT_EQ(world.state_hash(), hash);
}

TEST(Joints, KeepTheirZeroThroughEditsUntilTheAnchorMoves) {
  World world = weightless();
  const Joint joint = add_hinge(world, {}, add_part(world));
  joint.set_motor(Motor{.velocity = 4 * rad / s});
  run(world, 2);
  JointDef def = joint.definition();
  def.motor.reset();
  def.limits = from_to(0 * rad, 10 * rad);
  joint.redefine(def);
  EXPECT_NEAR(position(joint), 8, 0.07);
  run(world, 0.25);
  EXPECT_NEAR(velocity(joint), 4, 0.01);
  run(world, 0.75, [&] { ASSERT_LT(position(joint), 10.01); });
  def.anchor = x_axis * m;
  joint.redefine(def);
  EXPECT_NEAR(position(joint), 0, 1e-6);
  EXPECT_TRUE(is_near(joint.anchors()[1], x_axis, 1e-6));
}

TEST(Joints, BreakOnceAboveTheirStrength) {
  World world = laboratory();
  const Body load = add_part(world, x_axis);
  const Joint strong = world.add_joint({.between = {"world", add_part(world)}, .break_force = 10.5 * N});
  const Joint pulled = world.add_joint({.between = {"world", add_part(world)}, .break_force = 9 * N});
  const Joint bent = world.add_joint({.between = {"world", load}, .anchor = Vec3{} * m, .break_torque = 9 * N * m});
  std::vector<ObjectId> broken;
  run(world, 1, [&] {
    for (const Event& event : world.events()) {
      if (event.type != EventType::Break) continue;
      broken.push_back(event.a);
      EXPECT_TRUE(is_near(event.force, gravity * up, 1));
    }
  });
  EXPECT_EQ(broken, (std::vector<ObjectId>{pulled.id(), bent.id()}));
  EXPECT_TRUE(strong.exists());
  EXPECT_FALSE(pulled.exists());
  EXPECT_LT(position(load).y, -4);
}

TEST(Joints, GoWithTheirBodiesAndTakeTheirGears) {
  World world = laboratory();
  const Body a = add_part(world);
  const Body b = add_part(world, x_axis);
  const Joint first = add_hinge(world, {}, a);
  const Joint second = add_hinge(world, {}, b, x_axis);
  const Joint gear = world.add_joint({.type = JointType::Gear, .between = {first, second}});
  world.step();
  world.remove(a);
  EXPECT_FALSE(first.exists());
  EXPECT_FALSE(gear.exists());
  EXPECT_THROW(static_cast<void>(first.position()), Error);
  run(world, 0.5);
  EXPECT_NEAR(position(b).y, 0, 1e-3);
  world.remove(second);
  run(world, 1);
  EXPECT_NEAR(velocity(b).y, -gravity, 0.01);
  EXPECT_TRUE(world.joints().empty());
}

TEST(Joints, KeepTheirBodiesFromCollidingUnlessTold) {
  enum class Case : std::uint8_t { Joined, Colliding, Removed };
  for (const Case which : {Case::Joined, Case::Colliding, Case::Removed}) {
    World world = laboratory();
    const Body base = world.add_body({.type = BodyType::Static, .shape = Box{}});
    const Body box = world.add_body({.shape = Box{}, .position = up * m});
    world.step();
    const Joint joint = world.add_joint(
        {.type = JointType::Slider, .between = {base, box}, .axis = up, .collide = which == Case::Colliding});
    if (which == Case::Removed) world.remove(joint);
    run(world, 0.5);
    EXPECT_NEAR(position(box).y, which == Case::Joined ? 1 - gravity / 8 : 1, 0.01);
  }
}

TEST(Joints, SleepAndWakeAsOneMechanism) {
  World world;
  const Body upper = add_part(world, -up);
  const Body lower = add_part(world, -2 * up);
  const Joint top = add_hinge(world, {}, upper);
  add_hinge(world, upper, lower, -up);
  const auto rest = [&] {
    run(world, 3);
    EXPECT_TRUE(upper.asleep() && lower.asleep());
  };
  const auto expect_awake = [&] {
    world.step();
    EXPECT_FALSE(upper.asleep() || lower.asleep());
  };
  rest();
  EXPECT_NEAR(to_si(top.force().y), 2 * to_si(standard_gravity), 0.05);
  lower.wake();
  expect_awake();
  rest();
  top.set_motor(Motor{.velocity = 0.001 * rad / s});
  expect_awake();
  run(world, 5);
  EXPECT_NEAR(position(top), 0.005, 2e-4) << "a slow motor must not fall asleep";
  top.set_motor(Motor{});
  rest();
  world.remove(top);
  expect_awake();
}

TEST(Joints, FollowAKinematicBody) {
  World world;
  const Body crane = world.add_body({.type = BodyType::Kinematic, .shape = Box{}});
  const Body load = add_part(world, -2 * up);
  world.add_joint({.between = {crane, load}});
  run(world, 3);
  crane.set_velocity(x_axis * m / s);
  run(world, 2);
  EXPECT_TRUE(is_near(load.position(), {2, -2, 0}, 5e-3));
}

TEST(Joints, PoseAMechanismInOneCall) {
  World world = weightless();
  const Body arm = add_part(world, x_axis);
  const Body hand = add_part(world, 2 * x_axis);
  const Body tool = add_part(world, 3 * x_axis);
  const Joint shoulder = add_hinge(world, {}, arm);
  const Joint reach = world.add_joint({.type = JointType::Slider, .between = {arm, hand}, .axis = x_axis});
  world.add_joint({.between = {tool, hand}});
  const std::array<JointId, 2> ids{shoulder.id(), reach.id()};
  const std::array<JointState, 2> states{{{450 * deg, 2 * rad / s}, {0.5 * m, 1 * m / s}}};
  world.write_joint_states(ids, states);
  EXPECT_TRUE(is_near(tool.position(), 3.5 * up, 1e-5));
  EXPECT_TRUE(is_near(tool.velocity(), {-7, 1, 0}, 1e-5));
  EXPECT_NEAR(shoulder.position().in(deg), 450, 1e-3);
  EXPECT_NEAR(velocity(reach), 1, 1e-5);

  add_hinge(world, {}, tool, 3.5 * up);
  const auto hash = world.state_hash();
  EXPECT_THROW(world.write_joint_states(ids, states), Error);
  EXPECT_EQ(world.state_hash(), hash);
}

TEST(Joints, RedundantOnesShareTheLoad) {
  World world = laboratory();
  const Body door = add_part(world, x_axis, 10);
  std::vector<Joint> hinges;
  for (const double height : {-1, 0, 0, 1}) hinges.push_back(add_hinge(world, {}, door, height * up, up));
  door.set_velocity(-z_axis * m / s);
  door.set_angular_velocity(up * rad / s);
  run(world, 3);
  double lift = 0;
  for (const Joint& hinge : hinges) lift += to_si(hinge.force().y);
  EXPECT_NEAR(lift, 10 * gravity, 0.5);
  EXPECT_NEAR(position(hinges[0]), 3, 0.01);
}

TEST(Joints, ContradictoryOnesStayFinite) {
  World world = laboratory();
  const Body torn = add_part(world);
  for (const double side : {-2, 2}) {
    world.add_joint(
        {.type = JointType::Rope, .between = {"world", torn}, .anchor = side * x_axis * m, .length = 1 * m});
  }
  const Body wheel = add_part(world);
  for (const double rate : {-5, 5}) add_hinge(world, {}, wheel).set_motor(Motor{.velocity = rate * rad / s});
  const Joint stalled = add_hinge(world, {}, add_part(world));
  stalled.set_limits(from_to(-1 * rad, 1 * rad));
  stalled.set_motor(Motor{.velocity = 5 * rad / s});
  run(world, 10, [&] {
    ASSERT_EQ(world.bodies().size(), 3);
    ASSERT_LT(to_si(world.kinetic_energy()), 1e3);
    ASSERT_LT(magnitude(position(torn)), 2);
  });
  for (const Joint& joint : world.joints()) EXPECT_TRUE(std::isfinite(magnitude(to_si(joint.force()))));
  EXPECT_NEAR(position(stalled), 1, 0.1);
}

TEST(Joints, GoOnAlikeAfterARestoreOnAnyThreadCount) {
  World world({}, {.threads = 1});
  Slope().add_to(world);
  for (int i = 0; i < 8; ++i) add_loose_chain(world, {0.3 * i, 0.5 + 0.3 * i, 0.05 * i});
  const Joint crank = add_hinge(world, {}, add_part(world, x_axis));
  crank.set_motor(Motor{.velocity = 20 * rad / s});
  run(world, 1);
  crank.apply_effort(5 * N * m);
  const Snapshot snapshot = world.save();
  run(world, 1);
  const auto hash = world.state_hash();
  const double turned = position(crank);

  world.remove(crank);
  world.restore(snapshot);
  World copy({}, {.threads = 2});
  copy.restore(snapshot);
  for (World* restored : {&world, &copy}) {
    run(*restored, 1);
    EXPECT_EQ(restored->state_hash(), hash);
    EXPECT_EQ(position(restored->joint(crank.id())), turned);
  }
}

}  // namespace
}  // namespace visviva::test
