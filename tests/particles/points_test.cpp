#include <gtest/gtest.h>

#include "units/near.hpp"
#include "visviva/visviva.hpp"

namespace visviva::test {
namespace {

using namespace units;

TEST(Points, FlyTheExactParabolaAtAnyStep) {
  for (const int steps : {1, 50, 5000}) {
    World world({.gravity = Vec3{0, -9.8, 0} * (m / s / s), .step = 5 * s / steps});
    const Point ball = world.add_point({.mass = 10 * kg, .velocity = Vec3{20, 0, 0} * (m / s)});
    const Point pushed = world.add_point({.mass = 4 * kg, .position = Vec3{1, 2, 3} * m, .force = Vec3{8, 0, -4} * N});
    for (int i = 0; i < steps; ++i) world.step();
    EXPECT_TRUE(is_near(ball.position(), Vec3{100, -122.5, 0} * m, 1e-9));
    EXPECT_TRUE(is_near(ball.momentum(), Vec3{200, -490, 0} * (N * s), 1e-9));
    EXPECT_NEAR((ball.kinetic_energy() + ball.potential_energy()).in(J), 2000, 1e-7);
    EXPECT_TRUE(is_near(pushed.position(), Vec3{26, -120.5, -9.5} * m, 1e-9));
    EXPECT_TRUE(is_near(pushed.acceleration(), Vec3{2, -9.8, -1} * (m / s / s)));
  }
}

TEST(Points, RangeFromElectronsToStars) {
  for (const double mass : {9.1e-31, 2e30}) {
    World world({.gravity = {}, .step = 1 * s});
    const Point point = world.add_point({.mass = mass * kg, .force = Vec3{4 * mass, 0, 0} * N});
    world.step();
    EXPECT_TRUE(is_near(point.position(), Vec3{2, 0, 0} * m));
  }
}

TEST(Points, AFixedOneStaysUntilItIsFreed) {
  World world({.step = 1 * s});
  const Point point = world.add_point({.name = "nail",
                                       .mass = 2 * kg,
                                       .position = Vec3{0, 1, 0} * m,
                                       .force = Vec3{4, 0, 0} * N,
                                       .fixed = true,
                                       .user_data = 7});
  point.apply_impulse(Vec3{1, 0, 0} * (N * s));
  world.step();
  EXPECT_TRUE(is_near(point.position(), Vec3{0, 1, 0} * m, 0));
  EXPECT_TRUE(is_near(point.acceleration(), {}, 0));
  EXPECT_EQ(point.potential_energy(), Energy{});

  PointDef def = point.definition();
  def.fixed = false;
  point.redefine(def);
  world.step();
  EXPECT_TRUE(is_near(point.velocity(), Vec3{2, -9.80665, 0} * (m / s)));
  EXPECT_TRUE(point.name() == "nail" && point.mass() == 2 * kg && point.user_data() == 7);
}

TEST(Points, FollowEditsAndAChangeOfGravity) {
  World world;
  const Point point = world.add_point({.mass = 2 * kg});
  point.set_position(Vec3{1, 0, 0} * m);
  point.set_velocity(Vec3{0, 2, 0} * (m / s));
  point.apply_impulse(Vec3{0, 2, 0} * (N * s));
  world.redefine({.gravity = Vec3{0, 0, 8} * (m / s / s), .step = 1 * s});
  world.step();
  EXPECT_TRUE(is_near(point.position(), Vec3{1, 3, 4} * m));
}

TEST(Points, OneThatDivergesIsRemovedWithOneEvent) {
  World world;
  const Point wild = world.add_point({.name = "wild", .mass = 1e-300 * kg, .force = Vec3{1e300, -1e300, 0} * N});
  const Point tame = world.add_point({});
  world.step();
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_TRUE(world.events()[0].type == EventType::Diverge && wild == world.events()[0].a);
  EXPECT_FALSE(wild.exists() || world.find("wild"));
  world.step();
  EXPECT_TRUE(world.events().empty());
  EXPECT_EQ(world.kinetic_energy(), tame.kinetic_energy());
}

}  // namespace
}  // namespace visviva::test
