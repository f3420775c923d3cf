#include "environment/solids.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

namespace visviva::test {
namespace {

constexpr auto kg_m3 = kg / (m * m * m);

World sea(const WaterDef& water = {}, bool sleep = false) {
  World world({.gravity = -gravity * up * m / (s * s), .sleep = sleep});
  world.set_water(water);
  return world;
}

/// `density` is over that of water.
Body add_float(World& world, const Shape& shape, double density, const Vec3& at = {}, const Rotation& rotation = {}) {
  return world.add_body(
      {.shape = shape, .mass = shape.volume() * (1000 * density * kg_m3), .position = at * m, .rotation = rotation});
}

Box raft(double side) { return {Vec3{side, side / 4, side} * m}; }
double heel(const Body& body) { return std::atan2((body.rotation() * x_axis).y, (body.rotation() * x_axis).x); }

/// The mean time from one fall through zero to the next.
template <class Measure>
double period(World& world, int swings, const Measure& measure) {
  std::vector<double> times;
  const double dt = to_si(world.definition().step);
  for (double last = measure(); std::ssize(times) <= swings && world.time() < 100 * s;) {
    world.step();
    const double now = measure();
    if (last > 0 && now <= 0) times.push_back(to_si(world.time()) + dt * now / (last - now));
    last = now;
  }
  return times.empty() ? 0 : (times.back() - times.front()) / swings;
}

TEST(Water, ADroppedBoxFallsAsleepAtArchimedesDraft) {
  for (const double side : {0.02, 0.3, 4.0, 40.0}) {
    for (const double density : {0.001, 0.02, 0.2, 0.5, 0.95}) {
      World world = sea({}, true);
      const Body box = add_float(world, raft(side), density, up * (side / 2), Rotation::about({1, 0, 2}, 5 * deg));
      while (!box.asleep() && world.time() < 300 * s) world.step();
      SCOPED_TRACE(testing::Message() << side << " m, " << density);
      EXPECT_TRUE(box.asleep());
      EXPECT_NEAR((side / 8 - position(box).y) / (side / 4 * density), 1, 0.01);
      EXPECT_GT(std::abs((box.rotation() * up).y), 0.9999);
    }
  }
}

TEST(Water, EveryShapeComesToDisplaceItsMass) {
  Random random(2);
  for (const double density : {0.02, 0.6}) {
    World world = sea({.level = 3 * m}, true);
    double x = 0;
    for (const Specimen& specimen : specimens())
      add_float(world, specimen.shape, density, {x += 20, 5, 0}, random.pose({}).rotation);
    run(world, 90);
    for (const Body& body : world.bodies()) {
      SCOPED_TRACE(testing::Message() << body.id().index << ", " << density);
      EXPECT_NEAR(body.submerged_volume() / body.shape().volume() / density, 1, 0.005);
      EXPECT_TRUE(body.asleep());
    }
  }
}

TEST(Water, ABoxBobsAtThePeriodOfItsDraft) {
  for (const auto& [side, density] : {std::pair(0.2, 0.5), std::pair(4.0, 0.05), std::pair(4.0, 0.9)}) {
    World world = sea();
    const double draft = side / 4 * density;
    const double rest = side / 8 - draft;
    const Body box = add_float(world, raft(side), density, up * (rest + 0.05 * draft));
    EXPECT_NEAR(period(world, 3, [&] { return position(box).y - rest; }) / (2 * pi * std::sqrt(draft / gravity)), 1,
                0.01);
  }
}

TEST(Water, WithoutDragBobbingNeitherDiesNorGrows) {
  World world = sea({.viscosity = {}, .damping_ratio = 0});
  const Body box =
      world.add_body({.shape = raft(1), .mass = 125 * kg, .position = up * 0.1 * m, .drag_coefficient = 0});
  run(world, 60);
  EXPECT_NEAR(std::hypot(position(box).y, velocity(box).y * std::sqrt(0.125 / gravity)), 0.1, 1e-4);
}

TEST(Water, ABargeRollsAtThePeriodOfItsMetacentricHeight) {
  World world = sea();
  const Body barge = add_float(world, Box{Vec3{3, 1, 8} * m}, 0.5, {}, Rotation::about(z_axis, 2 * deg));
  const double metacentric_height = 9 / (12 * 0.5) - 0.25;
  EXPECT_NEAR(
      period(world, 3, [&] { return heel(barge); }) / (2 * pi * std::sqrt(10.0 / 12 / (gravity * metacentric_height))),
      1, 0.015);
}

// A square bar floats level while its density d has 6 d (1 − d) < 1, and on an edge for 9/32 < d < 23/32.
TEST(Water, ASquareBarRightsItselfOrCapsizesByItsDensity) {
  for (const auto& [density, angle] :
       {std::pair(0.15, 0.0), std::pair(0.25, std::atan(0.5)), std::pair(0.5, pi / 4), std::pair(0.85, 0.0)}) {
    World world = sea({}, true);
    const Body bar =
        add_float(world, Box{Vec3{1, 1, 5} * m}, density, up * (0.5 - density), Rotation::about(z_axis, 1 * deg));
    run(world, 120);
    EXPECT_NEAR(heel(bar), angle, 0.01) << density;
  }
}

TEST(Water, BallastRightsABuoy) {
  World world = sea();
  const Body buoy = world.add_body({.shape = Cylinder{0.2 * m, 2 * m},
                                    .mass = 150 * kg,
                                    .center_of_mass = up * -0.7 * m,
                                    .rotation = Rotation::about(z_axis, 150 * deg)});
  run(world, 40);
  EXPECT_NEAR(heel(buoy), 0, 0.005);
  EXPECT_NEAR(1 - position(buoy).y, 0.15 / (pi * 0.04), 0.002);
}

TEST(Water, AFloatDriftsWithTheCurrentAndStaysAwake) {
  for (const double speed : {2.0, 0.005}) {
    World world = sea({.current = Vec3{0.6, 0, 0.8} * speed * m / s}, true);
    const Body box = add_float(world, raft(1), 0.5);
    run(world, 30);
    EXPECT_TRUE(is_near(box.velocity(), Vec3{0.6, 0, 0.8} * speed, 0.001 * speed));
  }
}

TEST(Water, AStoneSinksAtItsTerminalSpeedAndWeighsLess) {
  World world = sea();
  world.add_body({.type = BodyType::Static, .shape = Plane{}, .position = up * -20.0 * m});
  const Body stone = add_float(world, Sphere{0.1 * m}, 2.5, up * -1.0);
  run(world, 5);
  EXPECT_NEAR(velocity(stone).y, -std::sqrt(8 * 0.1 * 1.5 * gravity / (3 * 0.47)), 1e-3);
  run(world, 5);
  ASSERT_EQ(stone.contacts().size(), 1);
  EXPECT_NEAR(to_si(stone.contacts()[0].force).y / (to_si(stone.mass()) * gravity), 1.5 / 2.5, 1e-3);
}

TEST(Water, ABeadInSyrupObeysStokesAndDoesNotFallAsleep) {
  World world = sea({.viscosity = 10 * Pa * s}, true);
  const Body bead = add_float(world, Sphere{1 * mm}, 2, up * -1.0);
  run(world, 3);
  EXPECT_NEAR(velocity(bead).y / (2 * 1000 * gravity * 1e-6 / (9 * 10)), -1, 1e-3);
}

TEST(Water, AMooringLineTakesTheSpareBuoyancy) {
  World world = sea();
  const Body buoy = add_float(world, Sphere{}, 0.002, up * -3.0);
  const Joint line = world.add_joint(
      {.type = JointType::Rope, .between = {"world", buoy}, .anchors = two_points(up * -6.0, up * -3.0)});
  run(world, 3);
  EXPECT_TRUE(is_near(line.force(), up * (-998 * pi / 6 * gravity), 5));
  EXPECT_NEAR(position(buoy).y, -3, 1e-4);
}

TEST(Water, ALightRaftCarriesAHeavyLoad) {
  for (const bool bolted : {false, true}) {
    for (const auto& [side, density] :
         {std::pair(2.0, 0.3), std::pair(2.0, 0.02), std::pair(0.2, 0.02), std::pair(0.2, 0.001)}) {
      World world = sea({}, true);
      const Body deck = add_float(world, raft(side), density, up * (side / 8));
      const Body load = world.add_body({.shape = raft(side / 2),
                                        .mass = deck.shape().volume() * (400 * kg_m3),
                                        .position = up * (side * 5 / 16) * m});
      if (bolted) world.add_joint({.type = JointType::Fixed, .between = {deck, load}});
      run(world, 30);
      SCOPED_TRACE(testing::Message() << bolted << ", " << side << " m, " << density);
      EXPECT_NEAR(deck.submerged_volume() / deck.shape().volume(), density + 0.4, 0.004);
      EXPECT_TRUE(deck.asleep());
    }
  }
}

TEST(Water, VeryLightBodiesThrownInComeToRest) {
  Random random(4);
  World world = sea();
  for (int i = 0; i < 48; ++i) {
    const double size = i < 24 ? 0.02 : 1;
    const Body body = add_float(world, specimens()[i % 8].shape.scaled(Vec3{size, size, size}), 0.001,
                                {i * 200.0, random.between(-1, 1), 0}, random.pose({}).rotation);
    body.set_velocity(random.vector_of(10 * m / s));
    body.set_angular_velocity(random.vector_of(30 * rad / s));
  }
  run(world, 20, [&] {
    for (const Body& body : world.bodies()) ASSERT_LT(position(body).y, 8);
  });
  for (const Body& body : world.bodies()) {
    EXPECT_LT(std::abs(velocity(body).y), 0.01) << body.id().index;
    EXPECT_NEAR(body.submerged_volume() / body.shape().volume(), 0.001, 5e-5) << body.id().index;
  }
}

TEST(Water, PondsKeepToTheirBounds) {
  World world = sea({.name = "low", .bounds = two_points({-2, -3, -2}, {2, 0, 2})});
  world.set_water(
      {.name = "brine", .level = 5 * m, .density = 1250 * kg_m3, .bounds = two_points({14, 0, 0}, {10, 0, 0})});
  const Body in_low = add_float(world, raft(1), 0.25, {1.5, 0, 0});
  const Body in_brine = add_float(world, raft(1), 0.25, {12, 1, 100});
  const Body beside = add_float(world, raft(1), 0.25, {5, 0, 0});
  const Body below = add_float(world, raft(1), 0.25, {0, -4, 0});
  run(world, 15);
  EXPECT_NEAR(position(in_low).y, 0.0625, 1e-4);
  EXPECT_NEAR(position(in_brine).y, 5.075, 1e-4);
  EXPECT_NEAR(position(beside).y, -gravity * 112.5, 1e-6);
  EXPECT_NEAR(position(below).y, -4 - gravity * 112.5, 1e-6);
}

TEST(Water, TheSurfaceLiesAcrossGravityAndHeedsThePlane) {
  World world({.gravity = x_axis * -9.0 * m / (s * s), .plane = WorldPlane::XY});
  world.set_water({.level = 2 * m});
  const Body disc = add_float(world, circle(0.5 * m), 0.5, {3, 0, 0});
  run(world, 20);
  EXPECT_TRUE(is_near(disc.position(), x_axis * 2, 0.002));
  EXPECT_EQ(position(disc).z, 0);
}

TEST(Water, AChangeWakesWhatIsInItAndSnapshotsKeepIt) {
  World world = sea({.name = "lock"}, true);
  world.add_body({.type = BodyType::Static, .shape = cube(2), .position = Vec3{10, 5, 0} * m});
  const Body ashore = add_float(world, cube(1), 0.5, {10, 6.5, 0});
  const Body boat = add_float(world, raft(1), 0.5);
  run(world, 2);
  world.set_water(world.water("lock"));
  ASSERT_TRUE(boat.asleep());
  const Snapshot low = world.save();
  const std::uint64_t low_hash = world.state_hash();

  world.set_water({.name = "lock", .level = 1 * m});
  EXPECT_TRUE(ashore.asleep());
  world.set_air(AirDef{.wind = x_axis * m / s});
  run(world, 0.5);
  World copy;
  copy.restore(world.save());
  run(world, 10);
  run(copy, 10);
  EXPECT_NEAR(position(boat).y, 1, 0.002);
  EXPECT_EQ(copy.state_hash(), world.state_hash());

  world.restore(low);
  EXPECT_EQ(world.state_hash(), low_hash);
  EXPECT_FALSE(world.air());
  world.remove_water("lock");
  run(world, 1);
  EXPECT_NEAR(position(boat).y, -gravity / 2, 1e-6);
}

TEST(Water, BadWaterIsRefusedAndChangesNothing) {
  World world = sea();
  EXPECT_REFUSED(world.set_water({.density = {}}), "density");
  EXPECT_REFUSED(world.set_water({.level = NAN * m}), "level");
  EXPECT_REFUSED(world.set_water({.bounds = two_points(up, up)}), "bounds", "same corner");
  EXPECT_REFUSED(world.remove_water("pond"), "name", "pond");
  EXPECT_EQ(world.waters(), std::vector<WaterDef>(1));
}

}  // namespace
}  // namespace visviva::test
