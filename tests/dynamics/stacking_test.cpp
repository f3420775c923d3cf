#include <algorithm>
#include <vector>

#include "dynamics/laboratory.hpp"
#include "support/random.hpp"

namespace visviva::test {
namespace {

/// Cubes of 1 kg, each up to 1 % of its side off the axis. Returns how far the top one has moved.
Vec3 tower(int height, double side, double seconds, const Vec3& origin = {}) {
  World world = laboratory({.friction = 0.5});
  Slope().add_to(world, origin);
  Random random(1);
  Body top;
  for (int i = 0; i < height; ++i) {
    const Vec3 place{random.between(-0.01, 0.01), i + 0.5, random.between(-0.01, 0.01)};
    top = world.add_body({.shape = cube(side), .mass = 1 * kg, .position = (origin + place * side) * m});
  }
  const Vec3 start = position(top);
  run(world, seconds);
  return position(top) - start;
}

TEST(Stack, OfDiceStandsLikeOneOfCrates) {
  for (const int height : {3, 10, 15}) {
    const Vec3 moved = tower(height, 0.016, 30);
    EXPECT_LT(-moved.y, 0.004 * height * 0.016) << height;
    EXPECT_LT(std::hypot(moved.x, moved.z), 1e-4) << height;
  }
}

TEST(Stack, OfDiceFallsAsleep) {
  World world;
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  Body top;
  for (int i = 0; i < 10; ++i) top = world.add_body({.shape = cube(0.016), .position = up * (8 + 16.5 * i) * mm});
  run(world, 3);
  EXPECT_TRUE(top.asleep());
  EXPECT_NEAR(position(top).y, 0.152, 5e-4);
}

TEST(Stack, OfFiftyCubesStands) {
  const Vec3 moved = tower(50, 1, 30);
  EXPECT_LT(-moved.y, 0.05);
  EXPECT_LT(std::hypot(moved.x, moved.z), 0.25);
}

TEST(FarFromTheOrigin, AStackIsTheSame) {
  EXPECT_LT(magnitude(tower(10, 1, 30, {1e5, 0, 0}) - tower(10, 1, 30)), 1e-4);
  EXPECT_LT(magnitude(tower(10, 1, 30, {-1e5, 1e5, 1e5}) - tower(10, 1, 30)), 1e-4);
}

TEST(FarFromTheOrigin, ASlowSlideGoesOn) {
  World world = laboratory({.friction = 0});
  const Vec3 origin{1e5, 0, 0};
  Slope().add_to(world, origin);
  const Body box =
      world.add_body({.shape = Box{}, .position = (origin + up / 2) * m, .velocity = Vec3{0.1, 0, 0} * m / s});
  run(world, 10);
  EXPECT_NEAR(position(box).x - origin.x, 1, 1e-5);
}

TEST(Pyramid, ComesToRest) {
  constexpr int base = 14;
  World world = laboratory();
  Slope().add_to(world);
  const Shape block = Box{};
  for (int layer = 0; layer < base; ++layer)
    for (int i = 0; i < base - layer; ++i)
      for (int j = 0; j < base - layer; ++j)
        world.add_body({.shape = block, .position = Vec3{i + layer / 2.0, layer + 0.5, j + layer / 2.0} * m});
  run(world, 3);
  for (const Body& body : world.bodies()) ASSERT_LT(magnitude(velocity(body)), 1e-3);
  EXPECT_LT(magnitude(position(world.bodies().back()) - Vec3{6.5, 13.5, 6.5}), 0.02);
}

TEST(Load, AHeavyCubeDoesNotCrushALightOne) {
  for (const auto& [mass, sink] : {std::pair(100.0, 0.005), std::pair(1000.0, 0.01)}) {
    World world = laboratory({.friction = 0.5});
    Slope().add_to(world);
    world.add_body({.shape = Box{}, .mass = 1 * kg, .position = up * 0.5 * m});
    const Body top = world.add_body({.shape = Box{}, .mass = mass * kg, .position = up * 1.5 * m});
    run(world, 5);
    EXPECT_NEAR(position(top).y, 1.5, sink);
  }
}

TEST(Load, AHeavyCubeLandsOnALightOne) {
  World world = laboratory({.friction = 0.5});
  const Body floor = Slope().add_to(world);
  const Body light = world.add_body({.shape = Box{}, .mass = 1 * kg, .position = up * 0.5 * m});
  const Body heavy = world.add_body({.shape = Box{}, .mass = 100 * kg, .position = up * 2 * m});
  double overlap = 0;
  run(world, 5,
      [&] { overlap = std::max({overlap, 0.5 - position(light).y, position(light).y + 1 - position(heavy).y}); });
  EXPECT_LT(overlap, 0.02);
  EXPECT_LT(magnitude(position(light) - up * 0.5), 0.01);
  EXPECT_LT(magnitude(position(heavy) - up * 1.5), 0.01);
  EXPECT_LT(magnitude(velocity(light)) + magnitude(velocity(heavy)), 1e-3);
  ASSERT_EQ(floor.contacts().size(), 1U);
  EXPECT_NEAR(to_si(floor.contacts()[0].force).y, -101 * gravity, 1);
}

// More contacts than there are colors.
TEST(Load, ATrayCarriesAHundredBoxes) {
  World world = laboratory();
  const Body floor = Slope().add_to(world);
  world.add_body({.shape = Box{Vec3{12, 0.5, 12} * m}, .mass = 500 * kg, .position = up * 0.25 * m});
  std::vector<Body> boxes;
  for (int i = 0; i < 10; ++i)
    for (int j = 0; j < 10; ++j)
      boxes.push_back(
          world.add_body({.shape = cube(0.5), .mass = 5 * kg, .position = Vec3{i - 4.5, 0.75, j - 4.5} * m}));
  run(world, 2);
  for (const Body& box : boxes) EXPECT_NEAR(position(box).y, 0.75, 2e-3);
  EXPECT_NEAR(to_si(floor.contacts().at(0).force).y, -1000 * gravity, 10);
}

TEST(Rest, ABodyThatDriftsAlongAFloorWithoutTouchingStaysAwake) {
  World world({.gravity = {}});
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  const Body box = world.add_body({.shape = Box{}, .position = up * 0.51 * m, .velocity = Vec3{1, 0, 0} * mm / s});
  run(world, 3);
  EXPECT_NEAR(position(box).x, 0.003, 1e-9);
}

TEST(Overlap, BodiesSpawnedInsideEachOtherPartGently) {
  World world = laboratory({}, 0);
  const Body a = world.add_body({.shape = Box{}});
  const Body b = world.add_body({.shape = Box{}, .position = Vec3{0.2, 0, 0} * m});
  run(world, 2);
  EXPECT_NEAR(position(b).x - position(a).x, 1, 0.05);
  EXPECT_LT(magnitude(velocity(b)), 0.02);
}

}  // namespace
}  // namespace visviva::test
