// Trees of hinges, sliders and fixed joints have a solver of their own. A slack rope makes a loop of one and sends it
// to the sparse solver, which is an independent method for the same equations.
#include "joints/rig.hpp"
#include "support/random.hpp"

namespace visviva::test {
namespace {

void add_any_law(Random& random, JointDef& def) {
  if (random.one_in(3)) def.limits = from_to(JointPosition::either(-0.1), JointPosition::either(0.2));
  if (random.one_in(4)) def.friction = JointEffort::either(0.3);
  if (random.one_in(4)) def.damping = JointDamping::either(0.5);
  if (random.one_in(4)) def.rotor_inertia = JointInertia::either(0.2);
  if (random.one_in(2)) def.max_effort = JointEffort::either(4);
  if (random.one_in(4)) {
    def.motor = Motor{.velocity = JointVelocity::either(random.between(-1, 1))};
  } else if (random.one_in(3)) {
    def.servo = Servo{.target = JointPosition::either(random.between(-0.1, 0.1)), .frequency = 2 * Hz};
  }
}

World any_tree(std::uint32_t seed, bool roped) {
  constexpr JointType types[] = {JointType::Hinge, JointType::Hinge, JointType::Slider, JointType::Fixed};
  constexpr BodyType roots[] = {BodyType::Dynamic, BodyType::Static, BodyType::Kinematic};
  Random random(seed);
  World world = laboratory();
  std::vector<Body> bodies;
  for (std::uint32_t i = 0; i < 7; ++i) {
    const BodyType type = i == 0 ? roots[seed % 3] : BodyType::Dynamic;
    const Vec3 spin = random.vector_of(type == BodyType::Static ? 0.0 : 1.0);
    bodies.push_back(world.add_body({.type = type,
                                     .shape = Box{(Vec3{0.5, 0.5, 0.5} + random.vector_of(0.2)) * m},
                                     .mass = random.between(1, 3) * kg,
                                     .position = random.vector_of(0.5) * m,
                                     .rotation = Rotation::about(random.vector_of(1.0), 1 * rad),
                                     .angular_velocity = spin * rad / s,
                                     .collides = false}));
    if (i == 0) continue;
    JointDef def{.type = types[i == 1 ? 0 : random.below(4)],
                 .between = {bodies[i == 1 ? 0 : 1 + random.below(i - 1)], bodies[i]},
                 .anchor = random.vector_of(0.5) * m,
                 .axis = random.vector_of(1.0)};
    if (random.one_in(2)) std::swap(def.between[0], def.between[1]);
    if (def.type != JointType::Fixed) add_any_law(random, def);
    world.add_joint(def);
  }
  if (roped) world.add_joint({.type = JointType::Rope, .between = {bodies[1], bodies[6]}, .length = 1 * km});
  return world;
}

TEST(Tree, MovesAsTheSparseSolverDoes) {
  for (std::uint32_t seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    World tree = any_tree(seed, false);
    World loop = any_tree(seed, true);
    run(tree, 0.5);
    run(loop, 0.5);
    for (const Body& body : tree.bodies()) EXPECT_TRUE(is_near(body.position(), position(loop.body(body.id())), 2e-4));
    for (const Joint& joint : tree.joints()) {
      const Joint twin = loop.joint(joint.id());
      EXPECT_NEAR(position(joint), position(twin), 5e-4);
      EXPECT_TRUE(is_near(joint.force(), to_si(twin.force()), 0.05));
      EXPECT_TRUE(is_near(joint.torque(), to_si(twin.torque()), 0.05));
    }
  }
}

TEST(Tree, HoldsHundredsOfLoadedBranches) {
  World world = laboratory();
  const Body hub = add_part(world);
  const Joint stem = world.add_joint({.between = {ObjectRef{}, hub}});
  std::vector<Joint> hinges;
  hinges.reserve(300);
  for (int i = 0; i < 300; ++i) hinges.push_back(add_hinge(world, hub, add_part(world, {0, -1, 0}, 100), {0, -0.5, 0}));
  run(world, 0.5);
  EXPECT_NEAR(to_si(stem.force()).y, 30001 * gravity, 1);
  for (const Joint& hinge : hinges) EXPECT_LT(gap(hinge), 1e-7);
}

TEST(Tree, HeedsALockThatIsSetLater) {
  World world = laboratory();
  const Body bob = add_part(world, x_axis);
  const Joint hinge = add_hinge(world, {}, bob);
  run(world, 0.1);
  BodyDef def = bob.definition();
  def.lock_rotation = {true, true, true};
  bob.redefine(def);
  const double angle = position(hinge);
  run(world, 0.5);
  EXPECT_NEAR(position(hinge), angle, 1e-6);
  EXPECT_LT(gap(hinge), 1e-5);
}

TEST(Tree, ClosesTheRightWayRoundAfterATeleport) {
  for (const double degrees : {60, 120, 170}) {
    World world = weightless();
    const Body part = add_part(world);
    add_hinge(world, {}, part);
    part.set_pose({.position = Vec3{0.3, 0, 0} * m, .rotation = Rotation::about(x_axis, degrees * deg)});
    run(world, 2);
    EXPECT_TRUE(is_near(part.position(), {}, 1e-6)) << degrees;
    EXPECT_NEAR((part.rotation() * z_axis).z, 1, 1e-9) << degrees;
  }
}

TEST(Tree, FollowsATeleportedAnchorWithoutWindingUp) {
  for (const bool base_first : {false, true}) {
    World world = laboratory();
    const Body base = world.add_body({.type = BodyType::Static});
    const Body upper = add_part(world, 0.25 * x_axis, 1, 0.02);
    const Body lower = add_part(world, 0.75 * x_axis, 1, 0.02);
    const Joint shoulder = base_first ? add_hinge(world, base, upper) : add_hinge(world, upper, base);
    const Joint elbow = add_hinge(world, upper, lower, 0.5 * x_axis);
    base.set_position(10 * x_axis * m);
    // A joint closes at 5 m/s, and the arm's own swing adds about as much.
    run(world, 5, [&] { ASSERT_LT(magnitude(velocity(lower)), 15) << base_first; });
    EXPECT_LT(gap(shoulder) + gap(elbow), 1e-6) << base_first;
  }
}

TEST(Hinge, CountsTurnsPastLimitsThatCannotAct) {
  World world = weightless();
  const Body wheel = world.add_body({.type = BodyType::Kinematic, .angular_velocity = 5 * z_axis * rad / s});
  const Joint hinge = add_hinge(world, {}, wheel);
  hinge.set_limits(from_to(-1 * rad, 1 * rad));
  run(world, 2);
  EXPECT_NEAR(position(hinge), 10, 1e-9);
}

TEST(Hinge, CountsTurnsOnceItsLimitsAreGone) {
  World world = weightless();
  const Joint hinge = add_hinge(world, {}, add_part(world));
  hinge.set_limits(from_to(-1 * rad, 2 * rad));
  hinge.set_motor(Motor{.velocity = 10 * rad / s});
  run(world, 1);
  EXPECT_NEAR(position(hinge), 2, 1e-6);
  hinge.set_limits({});
  run(world, 1);
  EXPECT_NEAR(position(hinge), 12, 1e-3);
}

TEST(Joints, ThatAreAlikeKeepTheirOwnDefinitions) {
  World world = weightless();
  const std::vector<Joint> joints = add_loose_chain(world, {});
  JointDef changed = joints[4].definition();
  changed.limits = from_to(-20 * deg, 21 * deg);
  changed.user_data = 7;
  joints[4].redefine(changed);
  for (std::size_t i = 0; i < joints.size(); ++i) {
    const JointDef def = joints[i].definition();
    EXPECT_NEAR((*def.limits)[1].in(deg), i == 4 ? 21 : 20, 1e-12);
    EXPECT_EQ(def.user_data, i == 4 ? 7U : 0U);
    EXPECT_EQ(def.between[1].id, ObjectId(world.bodies()[i + 1].id()));
    EXPECT_EQ(def.axis, i % 2 == 0 ? z_axis : up);
    EXPECT_TRUE(is_near(*def.anchor, {0.25 + 0.5 * static_cast<double>(i), 0, 0}, 1e-12));
  }
}

}  // namespace
}  // namespace visviva::test
