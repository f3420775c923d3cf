// Smooth floors that are made of pieces, and real edges that must still be felt.
#include <functional>
#include <map>
#include <string>

#include "levels/meshes.hpp"

namespace visviva::test {
namespace {

/// Each has its top at y = 0, and reaches at least 12 m along x and 4 m along z from the origin.
const std::map<std::string, std::function<void(World&)>>& floors() {
  static const auto tiles = [](const Shape& tile, const auto& add) {
    for (int i = -12; i <= 12; ++i)
      for (int j = -2; j <= 2; ++j) add(at(tile, {1.0 * i, -0.5, 2.0 * j}));
  };
  static const Vec3 size{1, 1, 2};
  static const auto as_bodies = [](World& world, const Shape& tile) {
    tiles(tile, [&](const Shape& shape) { add_static(world, shape); });
  };
  static const std::map<std::string, std::function<void(World&)>> all{
      {"mesh", [](World& world) { add_static(world, sheet(24, 8, 1)); }},
      {"fine mesh", [](World& world) { add_static(world, sheet(24, 8, 0.125)); }},
      {"boxes", [](World& world) { as_bodies(world, Box{size * m}); }},
      {"hulls", [](World& world) { as_bodies(world, Hull{box_mesh(size).points}); }},
      {"closed meshes", [](World& world) { as_bodies(world, box_mesh(size)); }},
      {"compound",
       [](World& world) {
         Compound floor;
         tiles(Box{size * m}, [&](const Shape& shape) { floor.parts.push_back(shape); });
         add_static(world, floor);
       }},
      {"mesh on walls",
       [](World& world) {
         Mesh floor = sheet(24, 8, 4);
         for (int i = -11; i < 12; ++i) {
           const auto first = static_cast<std::uint32_t>(floor.points.size());
           for (const Vec3& corner : {Vec3{0, 0, -3.5}, Vec3{0, 0, 3.5}, Vec3{0, -2, 0}})
             floor.points.push_back((corner + Vec3{i + 0.3, 0, 0}) * m);
           floor.triangles.push_back({first, first + 1, first + 2});
         }
         add_static(world, floor);
       }},
      {"height fields",
       [](World& world) {
         const HeightField field{std::vector(7, std::vector<Length>(9))};
         for (const double x : {-12, -6, 0, 6}) add_static(world, field, {x, 0, -4});
       }},
      {"mesh and box",
       [](World& world) {
         add_static(world, sheet(12, 8, 2), {-6, 0, 0});
         add_static(world, Box{Vec3{12, 1, 8} * m}, {6, -0.5, 0});
       }},
  };
  return all;
}

/// Each has its lowest point 0.25 m below its origin.
std::map<std::string, Shape> sliders() {
  const Pose lying{.rotation = Rotation::about({1, 0, 0}, 90 * deg)};
  return {{"ball", Sphere{0.25 * m}},
          {"cube", cube(0.5)},
          {"turned cube", Shape(cube(0.5)).placed({.rotation = Rotation::about(up, 30 * deg)})},
          {"capsule", Shape(Capsule{0.25 * m, 0.6 * m}).placed(lying)},
          {"puck", Cylinder{0.4 * m, 0.5 * m}},
          {"roller", Shape(Cylinder{0.25 * m, 0.6 * m}).placed(lying)},
          {"stool", stool(0.5)},
          {"mesh cube", box_mesh({0.5, 0.5, 0.5})}};
}

void expect_smooth_ride(World& world, const Shape& shape, const Vec3& start, const Vec3& launch, double seconds) {
  const Body body = world.add_body({.shape = shape, .position = (start + 0.25 * up) * m});
  run(world, 0.5);
  body.set_velocity(launch * m / s);
  double bump = 0;
  run(world, seconds, [&] { bump = std::max(bump, std::abs(velocity(body).y)); });
  EXPECT_LT(bump, 0.01);
  EXPECT_LT(magnitude(velocity(body) - launch), 0.005 * magnitude(launch));
  world.remove(body);
}

TEST(Seams, AreNotFeltAtAnySpeedOrHeading) {
  for (const auto& [floor, build] : floors()) {
    World world = laboratory({.friction = 0});
    build(world);
    for (const auto& [name, shape] : sliders()) {
      SCOPED_TRACE(testing::Message() << name << " on " << floor);
      // 10 m/s meets every seam at the same phase, so the starts are spread over one step's travel.
      for (const double phase : {0.0, 0.04, 0.09, 0.13})
        expect_smooth_ride(world, shape, {-3 + phase, 0, 0.3}, {10, 0, 0}, 0.6);
      expect_smooth_ride(world, shape, {-2, 0, 1}, {5, 0, 0}, 1);
      expect_smooth_ride(world, shape, {-2, 0, -2}, {3.7, 0, 3.1}, 1);
      expect_smooth_ride(world, shape, {-0.6, 0, 0.2}, {0.4, 0, 0}, 3);
      expect_smooth_ride(world, shape, {10, 0, 0}, {-60, 0, 3}, 0.3);
    }
  }
}

TEST(Seams, BetweenLooseSlabsAreNotFelt) {
  for (const Shape& shape : {Shape(Sphere{0.25 * m}), Shape(cube(0.5))}) {
    World world = laboratory({.friction = 0});
    add_static(world, Plane{}, {0, -1, 0});
    for (int i = -3; i <= 3; ++i)
      world.add_body({.shape = Box{Vec3{2, 1, 4} * m}, .position = Vec3{2.0 * i, -0.5, 0} * m});
    expect_smooth_ride(world, shape, {-4, 0, 0}, {5, 0, 0}, 1.5);
  }
}

TEST(Seams, DoNotSlowARollingBall) {
  for (const auto& [floor, build] : floors()) {
    World world = laboratory();
    build(world);
    const Body ball = world.add_body({.shape = Sphere{0.25 * m},
                                      .position = Vec3{-8, 0.25, 0.3} * m,
                                      .velocity = Vec3{4, 0, 0} * m / s,
                                      .angular_velocity = Vec3{0, 0, -16} * rad / s});
    run(world, 4);
    EXPECT_NEAR(velocity(ball).x, 4, 0.01) << floor;
  }
}

TEST(Seams, DoNotDeflectABouncingBall) {
  for (const auto& [floor, build] : floors()) {
    World world = laboratory({.friction = 0, .restitution = 1});
    build(world);
    for (int start = 0; start < 40; ++start) {
      const Body ball = world.add_body({.shape = Sphere{0.1 * m},
                                        .position = Vec3{0.025 * start, 0.6, 0.3} * m,
                                        .velocity = Vec3{12, -9, 0} * m / s});
      run(world, 0.2);
      EXPECT_NEAR(velocity(ball).x, 12, 0.01) << floor << " " << start;
      EXPECT_GT(velocity(ball).y, 7) << floor << " " << start;
      world.remove(ball);
    }
  }
}

TEST(Seams, RaiseNoEventsWithinAMesh) {
  World world = laboratory({.friction = 0});
  add_static(world,
             grid_mesh(40, 8, [](double i, double j) { return Vec3{i / 2, 0.002 * (i - 20) * (i - 20), j - 4}; }));
  world.add_body(
      {.shape = cube(0.5), .position = Vec3{5, 0.47, 0} * m, .rotation = Rotation::about({0, 0, 1}, -4.5 * deg)});
  run(world, 1);
  run(world, 10, [&] { ASSERT_TRUE(world.events().empty()); });
}

TEST(Edges, OfALowStepStopACrate) {
  for (const bool as_mesh : {false, true}) {
    World world = laboratory({.friction = 0});
    add_static(world, sheet(24, 8, 1));
    const Vec3 step{4, 0.02, 4};
    add_static(world, as_mesh ? Shape(box_mesh(step)) : Shape(Box{step * m}), {2, 0.01, 0});
    const Body crate =
        world.add_body({.shape = cube(1), .position = Vec3{-0.8, 0.5, 0} * m, .force = Vec3{100, 0, 0} * N});
    run(world, 6);
    EXPECT_NEAR(position(crate).x, -0.5, 0.005) << as_mesh;
    EXPECT_NEAR(position(crate).y, 0.5, 0.002) << as_mesh;
  }
}

// A ball that rolls off an edge from rest loses its grip at cos θ = 10/17, with v² = 10 g r / 17.
TEST(Edges, OfATableTurnABallThatRollsOff) {
  const double radius = 0.25;
  for (const Shape& table : {at(Box{Vec3{4, 1, 4} * m}, {0, -0.5, 0}), Shape(sheet(4, 4, 0.0625))}) {
    World world = laboratory({.friction = 100}, gravity, 1.0 / 480);
    add_static(world, table);
    const Body ball = world.add_body({.shape = Sphere{radius * m}, .position = Vec3{2.002, radius, 0} * m});
    run(world, 2);
    EXPECT_NEAR(velocity(ball).x / (std::sqrt(10 * gravity * radius / 17) * 10 / 17), 1, 0.03);
  }
}

TEST(Edges, WhereARampBeginsAreNotEntered) {
  for (const auto& [name, shape] : sliders()) {
    for (const double grade : {0.05, 0.5, 3.0}) {
      World world = laboratory({.friction = 0});
      add_static(world, grid_mesh(24, 4, [&](double i, double j) {
                   return Vec3{i - 12, std::max(i - 12, 0.0) * grade, j - 2};
                 }));
      const Body body =
          world.add_body({.shape = shape, .position = Vec3{-5.03, 0.25, 0.1} * m, .velocity = Vec3{9, 0, 0} * m / s});
      const double start = energy(world);
      run(world, 1.2, [&] {
        const Vec3 center = position(body);
        ASSERT_GT((center.y - center.x * grade) / std::hypot(1, grade), 0.23) << name << " " << grade;
        ASSERT_LT(energy(world), 1.01 * start) << name << " " << grade;
      });
    }
  }
}

}  // namespace
}  // namespace visviva::test
