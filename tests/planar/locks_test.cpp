#include "planar/flatland.hpp"
#include "support/random.hpp"

namespace visviva::test {
namespace {

const Box brick{Vec3{0.2, 0.5, 0.9} * m};
const Rotation askew = Rotation::about({1, 2, 3}, 50 * deg);

TEST(Locks, DropWhatIsGivenAlongThem) {
  World world = laboratory();
  const Body body = world.add_body({.shape = Sphere{},
                                    .mass = 2 * kg,
                                    .position = Vec3{0.1, 0.7, 0.3} * m,
                                    .velocity = Vec3{1, 2, 3} * m / s,
                                    .angular_velocity = Vec3{1, 2, 3} * rad / s,
                                    .force = Vec3{4, 4, 0} * N,
                                    .torque = Vec3{1, 1, 0} * N * m,
                                    .lock_position = {false, true, false},
                                    .lock_rotation = {true, false, false}});
  EXPECT_EQ(velocity(body), (Vec3{1, 0, 3}));
  body.set_velocity(Vec3{0, 5, 1} * m / s);
  body.apply_impulse(Vec3{2, 2, 0} * N * s);
  run(world, 1);
  EXPECT_EQ(position(body).y, 0.7);
  EXPECT_TRUE(is_near(body.position(), {2.1, 0.7, 1.3}, 1e-12));
  EXPECT_TRUE(is_near(body.angular_velocity(), {0, 2 + 1 / 0.2, 3}, 1e-9));
  EXPECT_EQ(spin(body).x, 0);
}

TEST(Locks, CanBeSetAndLifted) {
  World world = laboratory();
  const Body body = world.add_body({.shape = Sphere{}});
  run(world, 1);
  BodyDef def = body.definition();
  def.lock_position = all_axes;
  body.redefine(def);
  const Snapshot locked = world.save();
  run(world, 1);
  EXPECT_EQ(body.position(), def.position);
  def = body.definition();
  def.lock_position = {};
  body.redefine(def);
  run(world, 1);
  EXPECT_NEAR(position(body).y, -gravity, 1e-9);
  world.restore(locked);
  run(world, 1);
  EXPECT_EQ(body.position(), def.position);
}

TEST(Locks, LeaveTheMomentAboutTheFreeAxis) {
  World world = weightless();
  const Body body = world.add_body({.mass = 1 * kg,
                                    .inertia = Vec3{1, 2, 2.5} * kg * m * m,
                                    .rotation = askew,
                                    .torque = Vec3{3, 4, 5} * N * m,
                                    .lock_rotation = {true, true, false}});
  const Vec3 axis = askew.inverse() * z_axis;
  const double moment = axis.x * axis.x + 2 * axis.y * axis.y + 2.5 * axis.z * axis.z;
  run(world, 2);
  EXPECT_TRUE(is_near(body.angular_velocity(), z_axis * (10 / moment), 1e-9));
  EXPECT_LT(magnitude(body.rotation() * axis - z_axis), 1e-12);
  EXPECT_NEAR(energy(world), to_si(body.applied_work()), 1e-4);
}

TEST(Locks, OnOneAxisKeepTheEnergyAndTheOtherMomenta) {
  World world = weightless();
  const Body body = world.add_body({.shape = brick,
                                    .rotation = askew,
                                    .angular_velocity = Vec3{0, 2, 1} * rad / s,
                                    .lock_rotation = {true, false, false}});
  const double start = energy(world);
  const Vec3 momentum = to_si(body.angular_momentum());
  run(world, 10, [&] { ASSERT_EQ(spin(body).x, 0); });
  EXPECT_NEAR(energy(world), start, 1e-9 * start);
  EXPECT_NEAR(to_si(body.angular_momentum()).y, momentum.y, 0.03 * magnitude(momentum));
  EXPECT_NEAR(to_si(body.angular_momentum()).z, momentum.z, 0.03 * magnitude(momentum));
}

TEST(Locks, ABallThatCannotTurnSlides) {
  World world = laboratory({.friction = 0.3});
  const Slope slope(30 * deg, 25 * deg);
  slope.add_to(world);
  const Body ball = world.add_body({.shape = Sphere{}, .position = slope.normal * 0.5 * m, .lock_rotation = all_axes});
  run(world, 2);
  EXPECT_TRUE(is_near(ball.velocity(), slope.uphill * (-2 * gravity * (0.5 - 0.3 * std::sqrt(0.75))), 0.01));
  EXPECT_EQ(ball.rotation(), Rotation{});
}

TEST(Locks, AWedgeDrivesAPistonAsItsSlopeSays) {
  World world = laboratory({.friction = 0});
  const Rotation tilt = Rotation::about(z_axis, 30 * deg);
  const Body wedge = world.add_body({.shape = Box{Vec3{40, 1, 2} * m},
                                     .mass = 3 * kg,
                                     .position = tilt * up * -1.0 * m,
                                     .rotation = tilt,
                                     .lock_position = {false, true, true},
                                     .lock_rotation = all_axes});
  const Body piston = world.add_body({.shape = Sphere{}, .mass = 2 * kg, .lock_position = {true, false, true}});
  run(world, 1);
  const double slope = std::tan(30 * degree);
  const double acceleration = 2 * gravity * slope / (3 + 2 * slope * slope);
  EXPECT_TRUE(is_near(wedge.velocity(), x_axis * acceleration, 0.005));
  EXPECT_TRUE(is_near(piston.velocity(), up * (-acceleration * slope), 0.005));
  EXPECT_EQ(position(piston).x, 0);
}

TEST(Locks, AGlancingBlowOnARailKeepsEnergyAndMomentumAlongIt) {
  World world = laboratory({.friction = 0, .restitution = 1}, 0);
  const Body bead = world.add_body({.shape = Sphere{}, .mass = 2 * kg, .lock_position = {false, true, true}});
  world.add_body(
      {.shape = Sphere{}, .mass = 1 * kg, .position = Vec3{-2, 0.6, 0} * m, .velocity = Vec3{3, 0, 0} * m / s});
  run(world, 1);
  // The normal is (0.8, −0.6), so the impulse is 2 × 2.4 / (1 + 0.8² / 2).
  EXPECT_TRUE(is_near(bead.velocity(), x_axis * (4.8 / 1.32 * 0.8 / 2), 0.005));
  EXPECT_NEAR(energy(world), 4.5, 1e-3);
  EXPECT_NEAR(to_si(world.momentum()).x, 3, 1e-12);
}

TEST(Locks, ALightBodyThatCannotMoveIsAWall) {
  World world = laboratory();
  world.add_body({.shape = cube(2), .mass = 1 * g, .lock_position = all_axes, .lock_rotation = all_axes});
  const Body load = world.add_body({.shape = cube(1), .position = up * 2 * m});
  run(world, 2);
  EXPECT_TRUE(is_near(load.position(), up * 1.5, 0.002));
}

TEST(Locks, OverlapAlongThemIsLeftAlone) {
  for (const double tilt : {0.0, 1e-7, 1e-4, 5e-3}) {
    World world = laboratory({.restitution = 0.5});
    Slope(tilt * rad).add_to(world);
    const Body puck = world.add_body({.shape = cube(1),
                                      .position = up * 0.3 * m,
                                      .velocity = x_axis * m / s,
                                      .lock_position = {false, true, false},
                                      .lock_rotation = {true, false, true}});
    run(world, 1);
    EXPECT_TRUE(is_near(puck.position(), {1, 0.3, 0}, 1e-5)) << tilt;
  }
}

TEST(Locks, OverlapNearlyAlongThemIsUndoneGently) {
  World world = laboratory({.friction = 0});
  Slope(0.02 * rad).add_to(world);
  const Body puck =
      world.add_body({.shape = Sphere{}, .position = up * 0.45 * m, .lock_position = {false, true, true}});
  double last = 0;
  run(world, 3, [&] { ASSERT_LT(std::exchange(last, position(puck).x) - position(puck).x, 3.1 / 60); });
  EXPECT_NEAR(position(puck).x, -2.5, 0.1);
  EXPECT_LT(magnitude(velocity(puck)), 0.05);
}

TEST(Locks, AnyMixOfThemHoldsInAHeapAndAddsNoEnergy) {
  Random random(3);
  World world = laboratory({.restitution = 0.3});
  Slope().add_to(world);
  const Shape shapes[] = {cube(0.5), Sphere{0.3 * m}, Capsule{0.15 * m, 0.4 * m}};
  const auto some = [&] { return std::array{random.one_in(4), random.one_in(4), random.one_in(4)}; };
  std::vector<std::pair<Body, BodyDef>> bodies;
  for (int i = 0; i < 60; ++i) {
    const BodyDef def{.shape = shapes[i % 3],
                      .position = Vec3{random.between(0, 1), 0.5 + i * 0.9, random.between(0, 1)} * m,
                      .rotation = random.pose({}).rotation,
                      .lock_position = some(),
                      .lock_rotation = some()};
    bodies.emplace_back(world.add_body(def), def);
  }
  const double start = energy(world);
  run(world, 8, [&] { ASSERT_LT(energy(world), start * 1.0001); });
  const auto parts = [](const Vec3& v) { return std::array{v.x, v.y, v.z}; };
  for (const auto& [body, def] : bodies) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      EXPECT_TRUE(!def.lock_position[axis] || parts(position(body))[axis] == parts(to_si(def.position))[axis]);
      EXPECT_TRUE(!def.lock_rotation[axis] || parts(spin(body))[axis] == 0);
    }
  }
}

TEST(Locks, MakeASliderAndCrankOfTwoHinges) {
  World world = laboratory();
  const Body crank = add_part(world, {0.25, 0, 0});
  const Body rod = add_part(world, {1.25, 0, 0});
  const Body piston = world.add_body({.shape = Sphere{},
                                      .mass = 1 * kg,
                                      .position = x_axis * 2 * m,
                                      .lock_position = {false, true, true},
                                      .lock_rotation = all_axes});
  const Joint shaft = add_hinge(world, "world", crank);
  add_hinge(world, crank, rod, {0.5, 0, 0});
  add_hinge(world, rod, piston, {2, 0, 0});
  run(world, 10, [&] {
    const double rise = 0.5 * std::sin(position(shaft));
    ASSERT_NEAR(position(piston).x, 0.5 * std::cos(position(shaft)) + std::sqrt(2.25 - rise * rise), 1e-5);
    ASSERT_NEAR(energy(world), 0, 0.005);
  });
  EXPECT_EQ(position(piston).y, 0);
}

TEST(Locks, ASpringActsOnlyWhereTheyLetIt) {
  World world = weightless();
  const Body post = world.add_body({.shape = Sphere{}, .mass = 1e-6 * kg, .collides = false});
  BodyDef def = post.definition();
  def.lock_position = all_axes;
  post.redefine(def);
  const Body bead = world.add_body(
      {.shape = Sphere{}, .mass = 2 * kg, .position = Vec3{1, 3, 0} * m, .lock_position = {false, true, true}});
  world.add_spring({.between = {post, bead}, .rest_length = 0 * m, .frequency = 1 * Hz});
  run(world, 2.5, [&] { ASSERT_NEAR(position(bead).x, std::cos(2 * pi * to_si(world.time())), 1e-3); });
  EXPECT_EQ(position(bead).y, 3);
  EXPECT_EQ(position(post), Vec3{});
}

}  // namespace
}  // namespace visviva::test
