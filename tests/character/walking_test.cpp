#include "character/course.hpp"

namespace visviva::test {
namespace {

TEST(Walking, KeepsItsPaceOverSeams) {
  for (const int kind : {0, 1, 2}) {
    World world;
    if (kind == 0) world.add_body(profile({{-1, 0}, {0, 0}, {0.7, 0}, {0.71, 0}, {3, 0}, {9, 0}}));
    if (kind == 1)
      world.add_body({.type = BodyType::Static,
                      .shape = HeightField{{50, std::vector<Length>(50)}, 0.25 * m},
                      .position = at(-1, 0, -1)});
    for (int i = -1; kind == 2 && i < 30; ++i) world.add_body(block({0.3 * i, -1, -9}, {0.3 * (i + 1), 0, 9}));
    const Character walker = world.add_character({.walk = speed(1.5, 0, 0.5)});
    EXPECT_TRUE(walker.grounded());
    run(world, 4, [&] {
      ASSERT_TRUE(walker.grounded());
      ASSERT_LT(magnitude(walker.velocity() - speed(1.5, 0, 0.5)), 1e-4 * m / s) << kind;
    });
    EXPECT_LT(magnitude(walker.position() - at(6, 0, 2)), 1 * um);
  }
}

TEST(Walking, FallsAndJumpsOnParabolas) {
  World world = with_floor();
  const Character jumper = world.add_character({.position = at(0, 10), .walk = speed(1, 0)});
  EXPECT_FALSE(jumper.jump(5 * m / s));
  run(world, 1);
  EXPECT_NEAR(place(jumper).y, 10 - gravity / 2, 1e-9);
  EXPECT_NEAR(jumper.velocity().y.in(m / s), -gravity, 1e-9);
  run(world, 1);
  EXPECT_NEAR(place(jumper).y, 0, 1e-6);
  EXPECT_TRUE(jumper.jump(5 * m / s));
  run(world, 0.5, [&] { ASSERT_FALSE(jumper.grounded()); });
  EXPECT_NEAR(place(jumper).y, 2.5 - gravity / 8, 1e-6);
  run(world, 0.55);
  EXPECT_TRUE(jumper.grounded());
  EXPECT_NEAR(place(jumper).x, 3.05, 1e-6);
}

TEST(Walking, ACeilingEndsAJumpAndNoFallIsTooFast) {
  World world;
  world.add_body(profile({{-5, 0}, {5, 0}}));
  world.add_body(block({-1, 2, -1}, {1, 2.01, 1}));
  const Character jumper = world.add_character({});
  const Character diver = world.add_character({.position = at(3, 50), .velocity = speed(0, -900)});
  jumper.jump(30 * m / s);
  run(world, 0.25, [&] { ASSERT_LT(place(jumper).y, 0.2001); });
  EXPECT_TRUE(jumper.grounded());
  EXPECT_NEAR(place(diver).y, 0, 1e-4);
}

TEST(Walking, SlidesAlongWallsAndStopsInCorners) {
  for (const bool mesh : {false, true}) {
    World world = with_floor();
    if (mesh) world.add_body(profile({{2, 0}, {2, 1}, {2, 3}}));
    for (int i = -1; !mesh && i < 9; ++i) world.add_body(block({2, 0, 1.0 * i}, {3, 3, i + 1.0}));
    world.add_body(block({-9, 0, 6}, {9, 3, 7}));
    const Character walker = world.add_character({.walk = speed(2, 0, 1)});
    run(world, 5);
    EXPECT_LT(magnitude(walker.position() - at(1.7, 0, 5)), 0.2 * mm);
    run(world, 2);
    run(world, 0.5, [&] { ASSERT_LT(magnitude(walker.velocity()), 1e-4 * m / s); });
    EXPECT_LT(magnitude(walker.position() - at(1.7, 0, 5.7)), 0.2 * mm);
  }
}

TEST(Walking, ClimbsStepsUpToItsStepHeightOnly) {
  for (const double limit : {0.04, 0.3, 0.5})
    for (const double share : {0.3, 1.0, 1.05, 1.5})
      for (const Vec2 pace : {Vec2{0.1, 0}, Vec2{1.5, 0}, Vec2{0.5, 2}, Vec2{12, 0}})
        for (const bool mesh : {false, true}) {
          SCOPED_TRACE(testing::Message() << limit << " m × " << share << " at " << pace.x << ", mesh " << mesh);
          World world = with_floor();
          const double height = limit * share;
          world.add_body(mesh ? profile({{0.5, 0}, {0.5, height}, {9, height}})
                              : block({0.5, 0, -20}, {9, height, 20}));
          const Character walker = world.add_character({.walk = speed(pace.x, 0, pace.y), .step_height = limit * m});
          run(world, 1 / pace.x, [&] { ASSERT_TRUE(walker.grounded()); });
          EXPECT_NEAR(place(walker).y, share <= 1 ? height : 0, 1e-3);
          EXPECT_NEAR(place(walker).x, share <= 1 ? 1 : 0.25, share <= 1 ? 0.01 : 0.15);
          if (HasFailure()) return;
        }
}

TEST(Walking, KeepsToStairsUpAndDown) {
  for (const Vec2 stair : {Vec2{0.28, 0.18}, Vec2{0.2, 0.29}})
    for (const double pace : {0.5, 2.0, 8.0}) {
      SCOPED_TRACE(testing::Message() << stair.y << " at " << pace);
      std::vector<Vec2> points{{-5, 0}};
      for (int i = 0; i < 10; ++i)
        points.insert(points.end(), {{1 + i * stair.x, i * stair.y}, {1 + i * stair.x, (i + 1) * stair.y}});
      points.push_back({9, 10 * stair.y});
      World world;
      world.add_body(profile(points));
      const Character walker = world.add_character({});
      for (const double way : {1.0, -1.0}) {
        walker.set_walk(speed(way * pace, 0));
        run(world, 6 / pace, [&] { ASSERT_TRUE(walker.grounded()) << place(walker).x << ' ' << way; });
        EXPECT_LT(magnitude(walker.position() - (way > 0 ? at(6, 10 * stair.y) : at(0, 0))), 2 * cm);
      }
    }
}

TEST(Walking, TakesACurbALogAndAThresholdUnderALintel) {
  World world = with_floor();
  world.add_body(profile({{1, 0}, {1.12, 0.25}, {2, 0.25}, {2, 0}}));
  world.add_body({.type = BodyType::Static,
                  .shape = Cylinder{0.14 * m, 4 * m},
                  .position = at(4, 0.14),
                  .rotation = Rotation::about({1, 0, 0}, 90 * deg)});
  world.add_body(block({6, 0, -1}, {6.2, 0.15, 1}));
  world.add_body(block({6, 2, -1}, {6.2, 3, 1}));
  const Character walker = world.add_character({.walk = speed(1, 0)});
  run(world, 8);
  EXPECT_LT(magnitude(walker.position() - at(8, 0)), 5 * cm);
}

TEST(Walking, KeepsToSlopesUpToItsLimit) {
  for (const double limit : {20.0, 45.0, 70.0})
    for (const double slope : {2.0, limit - 1, limit, limit + 1, limit + 15}) {
      SCOPED_TRACE(testing::Message() << slope << " of " << limit);
      const double rise = std::tan(slope * detail::half_turn / 180);
      World world;
      world.add_body(profile({{-9, 0}, {1, 0}, {1.5, 0.5 * rise}, {2, rise}, {9, 8 * rise}}));
      const Character walker = world.add_character({.walk = speed(2, 0, 1), .max_slope = limit * deg});
      run(world, 3, [&] { ASSERT_TRUE(walker.grounded()); });
      EXPECT_NEAR(place(walker).z, 3, 1e-3);
      if (slope > limit) {
        EXPECT_LT(place(walker).y, 0.001);
        continue;
      }
      EXPECT_NEAR(place(walker).x, 6, 1e-3);
      const Vector3<Length> top = walker.position();
      walker.set_walk({});
      run(world, 2);
      EXPECT_LT(magnitude(walker.position() - top), 1 * um);
      walker.set_walk(speed(-6, 0));
      run(world, 1, [&] { ASSERT_TRUE(walker.grounded()); });
      EXPECT_LT(magnitude(walker.position() - at(0, 0, 3)), 1 * mm);
    }
}

TEST(Walking, SlidesDownASteepSlopeAsIfItWereIce) {
  World world;
  world.add_body({.type = BodyType::Static, .shape = Plane{}, .rotation = about_z(60)});
  const Character slider = world.add_character({.position = at(0, 0.3)});
  run(world, 2, [&] { ASSERT_FALSE(slider.grounded()); });
  // It falls at g sin² 60°.
  EXPECT_NEAR(place(slider).y, 0.3 - 0.75 * gravity * 2, 0.01);
}

TEST(Walking, StandsInASteepTrenchAndFallsOffACliff) {
  World world;
  world.add_body(profile({{-1, 3}, {0, 0}, {1, 3}, {5, 3}, {5, -50}}));
  const Character stuck = world.add_character({.position = at(0.2, 3)});
  const Character reckless = world.add_character({.position = at(4, 3), .walk = speed(1, 0)});
  run(world, 2);
  EXPECT_NEAR(place(stuck).y, 0.3 * (std::sqrt(10.0) - 1), 1e-3);
  EXPECT_TRUE(stuck.jump(3 * m / s));
  EXPECT_FALSE(reckless.grounded());
  EXPECT_LT(place(reckless).y, 1);
}

TEST(Walking, JumpsUpThroughAOneWayPlatformAndHeedsLayers) {
  World world = with_floor();
  BodyDef shelf = block({-1, 0.9, -1}, {1, 1, 1});
  shelf.one_way = {0, 1, 0};
  world.add_body(shelf);
  BodyDef wall = block({2, 0, -9}, {3, 5, 9});
  wall.layers = 2;
  world.add_body(wall);
  const Character jumper = world.add_character({});
  const Character ghost = world.add_character({.position = at(0, 0, 4), .walk = speed(2, 0), .mask = 1});
  const Character solid = world.add_character({.position = at(0, 0, -4), .walk = speed(2, 0)});
  for (const auto& [takeoff, height] : {std::pair(3.5, 0.0), std::pair(5.0, 1.0)}) {
    jumper.jump(takeoff * m / s);
    run(world, 1.5);
    EXPECT_NEAR(place(jumper).y, height, 1e-4);
  }
  EXPECT_NEAR(place(ghost).x, 6, 1e-6);
  EXPECT_NEAR(place(solid).x, 1.7, 1e-4);
}

TEST(Walking, StandsAgainstAnyGravityAndRisesOutOfTheGround) {
  World world({.gravity = Vec3{0, 0, -9.8} * m / (s * s)});
  world.add_body(block({-9, -9, -1}, {9, 9, 0}));
  const Character walker = world.add_character({.position = at(0, 0, 1), .walk = speed(0, 1, 5)});
  run(world, 2);
  EXPECT_LT(magnitude(walker.position() - at(0, 2, 0)), 0.1 * mm);
  EXPECT_NEAR(world.cast_ray({at(0, 2, 5), {0, 0, -1}}).value().distance.in(m), 3.2, 1e-4);

  World field;
  field.add_body({.type = BodyType::Static, .shape = HeightField{{30, std::vector<Length>(30)}, 0.2 * m}});
  const Character buried = field.add_character({.position = at(3, -0.9, 3)});
  run(field, 0.5);
  EXPECT_LT(magnitude(buried.position() - at(3, 0, 3)), 1 * mm);
}

TEST(Walking, KeepsToTheWorldsPlane) {
  World world = with_floor({.plane = WorldPlane::XY});
  world.add_body({.type = BodyType::Static, .shape = Sphere{1 * m}, .position = at(3, 1, 0.5)});
  const Character walker =
      world.add_character({.position = at(0, 1), .velocity = speed(0, 0, 1), .walk = speed(1, 0, 1)});
  run(world, 3);
  EXPECT_LT(magnitude(walker.position() - at(1.8, 0)), 1 * mm);
}

TEST(Walking, IsTheSameAtAnyScale) {
  for (const double size : {0.02, 30.0}) {
    World world = with_floor();
    world.add_body(block(Vec3{1, 0, -9} * size, Vec3{9, 0.29, 9} * size));
    world.add_body(block(Vec3{3, 0, -9} * size, Vec3{9, 0.61, 9} * size));
    const Character walker = world.add_character({.height = 1.8 * size * m,
                                                  .radius = 0.3 * size * m,
                                                  .walk = speed(2 * size, 0),
                                                  .step_height = 0.3 * size * m});
    run(world, 3);
    EXPECT_LT(magnitude(walker.position() / size - at(2.7, 0.29)), 1 * mm);
  }
}

}  // namespace
}  // namespace visviva::test
