#include "planar/flatland.hpp"

namespace visviva::test {
namespace {

/// Hinged end to end along x, and lopsided, so that in space they would leave the plane.
std::vector<Joint> add_links(World& world, int count, bool hung) {
  std::vector<Joint> joints;
  ObjectRef last = "world";
  for (int i = 0; i < count; ++i) {
    const Body link = world.add_body(
        {.shape = Shape(Box{Vec3{0.45, 0.1, 0.3} * m}).placed({{}, Rotation::about({1, 1, 0}, 20 * deg)}),
         .mass = 1 * kg,
         .position = x_axis * (0.5 * i + 0.25) * m,
         .collides = false});
    if (i > 0 || hung) joints.push_back(add_hinge(world, last, link, {0.5 * i, 0, 0.1}));
    last = link;
  }
  return joints;
}

TEST(Plane, HoldsPointsAndKinematicBodies) {
  World world = flatland();
  const Point point = world.add_point({.velocity = Vec3{1, 0, 2} * m / s, .force = z_axis * N});
  const Point post = world.add_point({.position = Vec3{0, 1, 1} * m, .fixed = true});
  world.add_spring({.between = {post, point}, .stiffness = 50 * N / m, .rest_length = 0 * m});
  const Body lift = world.add_body({.type = BodyType::Kinematic, .velocity = Vec3{0, 1, 1} * m / s});
  const Body door = world.add_body({.type = BodyType::Kinematic});
  door.move_to({Vec3{1, 2, 3} * m, Rotation::about({1, 0, 1}, 40 * deg)}, 0.5 * s);
  run(world, 1);
  EXPECT_EQ(to_si(point.position()).z, 0);
  EXPECT_EQ(to_si(point.acceleration()).z, 0);
  EXPECT_NEAR(position(lift).y, 1, 1e-12);
  EXPECT_TRUE(is_near(door.position(), {1, 2, 0}, 1e-12));
  EXPECT_TRUE(all_in_plane(world));
}

TEST(Plane, CanBeSetOnAWorldThatRuns) {
  World world = weightless();
  const Body body = world.add_body({.shape = Sphere{}, .velocity = Vec3{1, 0, 1} * m / s});
  const Point point = world.add_point({.velocity = Vec3{1, 0, 1} * m / s});
  run(world, 1);
  WorldDef def = world.definition();
  def.plane = WorldPlane::XY;
  world.redefine(def);
  run(world, 1);
  EXPECT_TRUE(is_near(body.position(), {2, 0, 1}, 1e-12));
  EXPECT_TRUE(is_near(point.position(), {2, 0, 1}, 1e-12));
  EXPECT_FALSE(body.definition().lock_position[2]);
}

TEST(Plane, ABlockSlidesAndSticksAsInSpace) {
  for (const double friction : {0.3, 0.6}) {
    World world = flatland({.friction = friction});
    const Slope slope(30 * deg);
    slope.add_to(world);
    const Body block = slope.lay(world, rectangle(Vec2{1, 0.4} * m), 0.2, 5);
    run(world, 2);
    const double acceleration = gravity * std::max(0.5 - friction * std::sqrt(0.75), 0.0);
    EXPECT_NEAR(dot(position(block), slope.uphill), -2 * acceleration, 0.005);
    EXPECT_TRUE(all_in_plane(world));
  }
}

TEST(Plane, APyramidStands) {
  World world = flatland();
  Slope().add_to(world);
  Body top;
  for (int row = 0; row < 20; ++row)
    for (int i = row; i < 20; ++i)
      top = world.add_body(
          {.shape = rectangle(Vec2{0.5, 0.5} * m), .position = Vec2{0.5 * i - 0.25 * row, 0.25 + 0.5 * row} * m});
  run(world, 8);
  EXPECT_TRUE(is_near(top.position(), {4.75, 9.75, 0}, 0.05));
  EXPECT_LT(magnitude(velocity(top)), 0.005);
  EXPECT_TRUE(all_in_plane(world));
}

TEST(Plane, ATowerThatCannotTurnStands) {
  World world = flatland();
  Slope().add_to(world);
  Body top;
  for (int i = 0; i < 20; ++i)
    top = world.add_body({.shape = cube(0.5), .position = up * (0.25 + 0.5 * i) * m, .lock_rotation = all_axes});
  run(world, 8);
  EXPECT_TRUE(is_near(top.position(), {0, 9.75, 0}, 0.05));
  EXPECT_LT(magnitude(velocity(top)), 0.005);
}

TEST(Plane, AFreeCollisionKeepsBothMomenta) {
  World world = flatland({.restitution = 0.5}, 0);
  const Body struck = world.add_body({.shape = rectangle(Vec2{0.3, 2} * m), .mass = 2 * kg});
  world.add_body({.shape = rectangle(Vec2{0.5, 0.5} * m),
                  .mass = 1 * kg,
                  .position = Vec2{-2, 0.7} * m,
                  .velocity = x_axis * 6 * m / s,
                  .angular_velocity = z_axis * 3 * rad / s});
  const double before = to_si(world.angular_momentum()).z;
  run(world, 1);
  EXPECT_LT(spin(struck).z, -1);
  EXPECT_TRUE(is_near(world.momentum(), x_axis * 6, 1e-10));
  EXPECT_NEAR(to_si(world.angular_momentum()).z, before, 1e-10);
  EXPECT_TRUE(all_in_plane(world));
}

TEST(Plane, AHangingChainKeepsItsEnergy) {
  // It starts 45° from hanging.
  World world({.gravity = Vec2{7, -7} * m / (s * s), .sleep = false, .plane = WorldPlane::XY});
  const std::vector<Joint> joints = add_links(world, 5, true);
  const double start = energy(world);
  const double drop = 5 * 1.25 * 7 * (std::sqrt(2.0) - 1);
  run(world, 30, [&] { ASSERT_NEAR(energy(world), start, 0.001 * drop); });
  for (const Joint& joint : joints) EXPECT_LT(gap(joint), 1e-6);
  EXPECT_TRUE(all_in_plane(world));
}

TEST(Plane, ALooseChainHoldsTogetherAndKeepsItsMomenta) {
  World world = flatland({}, 0);
  const std::vector<Joint> joints = add_links(world, 10, false);
  world.bodies().back().apply_impulse(Vec3{0, 2, 2} * N * s);
  const double start = energy(world);
  const double turning = to_si(world.angular_momentum()).z;
  run(world, 5, [&] { ASSERT_LE(energy(world), start); });
  EXPECT_TRUE(is_near(world.momentum(), up * 2, 1e-9));
  EXPECT_NEAR(to_si(world.angular_momentum()).z, turning, 1e-9);
  for (const Joint& joint : joints) EXPECT_LT(gap(joint), 1e-3);
  EXPECT_TRUE(all_in_plane(world));
}

TEST(Plane, ALooseChainSwingsFromALinkThatIsLocked) {
  World world = flatland();
  const std::vector<Joint> joints = add_links(world, 8, false);
  BodyDef def = world.bodies().front().definition();
  def.lock_position = all_axes;
  world.bodies().front().redefine(def);
  run(world, 5, [&] { ASSERT_LT(energy(world), 0.01); });
  EXPECT_EQ(position(world.bodies().front()), x_axis * 0.25);
  for (const Joint& joint : joints) EXPECT_LT(gap(joint), 0.01);
  EXPECT_TRUE(all_in_plane(world));
}

TEST(Plane, ASliderWhoseRowsRepeatEachOtherStillSlides) {
  World world = flatland();
  const Body block = add_part(world);
  world.add_joint({.type = JointType::General,
                   .between = {"world", block},
                   .axis = {0.6, -0.8, 0},
                   .second_axis = Vec3{0.8, 0.6, 1},
                   .axes = {{.axis = JointAxis::X}}});
  run(world, 1);
  EXPECT_TRUE(is_near(block.position(), Vec3{0.6, -0.8, 0} * (0.4 * gravity), 1e-4));
  EXPECT_TRUE(all_in_plane(world));
}

TEST(Plane, AMotorAboutALockedAxisDoesNothing) {
  World world = flatland();
  const Body wheel = add_part(world);
  world.add_joint({.type = JointType::Hinge,
                   .between = {"world", wheel},
                   .axis = {1, 0, 1e-9},
                   .motor = Motor{.velocity = 5 * rad / s}});
  run(world, 1);
  EXPECT_TRUE(is_near(wheel.position(), {}, 1e-6));
  EXPECT_TRUE(is_near(wheel.angular_velocity(), {}, 1e-6));
}

}  // namespace
}  // namespace visviva::test
