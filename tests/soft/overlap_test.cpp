#include <gtest/gtest.h>

#include "soft/workshop.hpp"

namespace visviva::test {
namespace {

using namespace units;

/// In m/s, for the quickest point, as when it slips off an edge. A sheet that was stretched snaps back at 20 or more.
constexpr double gentle = 5;

template <class Object>
double top_speed_within(double seconds, World& world, const Object& object) {
  double top = 0;
  while (world.time() < seconds * s) {
    world.step();
    top = std::max(top, top_speed(object));
  }
  return top;
}

TEST(MadeInside, AClothIsNotFlungByABody) {
  for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
    for (const Shape& shape : {Shape(Sphere{}), Shape(Box{}), Shape(Box{Vec3{2, 2, 2} * m}), Shape(Cylinder{})}) {
      for (const double height : {0.0, 0.2}) {
        World world = weightless();
        world.add_body({.type = type, .shape = shape});
        const Cloth cloth = world.add_cloth({.resolution = {7, 7}, .position = Vec3{0.05, height, 0} * m});
        EXPECT_LT(top_speed_within(2, world, cloth), gentle)
            << static_cast<int>(type) << ", shape " << shape.geometry().index() << ", at " << height;
      }
    }
  }
}

TEST(MadeInside, ARopeIsNotFlungByABall) {
  World world = weightless();
  const Body ball = world.add_body({.shape = Sphere{0.2 * m}, .mass = 0.5 * kg});
  const Cloth rope = world.add_cloth({.rope = RopeDef{{Vec3{-1, -0.05, 0} * m, Vec3{1, -0.05, 0} * m}}});
  EXPECT_LT(top_speed_within(2, world, rope), gentle);
  for (const Vec3& point : in_si(rope.positions())) EXPECT_GT(size_of(point - to_si(ball.position())), 0.199);
}

TEST(MadeInside, APinInARodLeavesTheSheetLyingOnIt) {
  World world = on_earth();
  world.add_body(
      {.type = BodyType::Static, .shape = Capsule{2 * cm, 2 * m}, .rotation = Rotation::about({1, 0, 0}, 90 * deg)});
  ClothDef def{.triangles = {{0, 1, 2}, {1, 3, 2}, {2, 3, 4}}, .pin = {0}};
  for (const Vec3& point : {Vec3{}, Vec3{-3, 1, 3}, Vec3{3, 1, 3}, Vec3{-3, 1, 6}, Vec3{3, 1, 6}})
    def.points.push_back(point * (0.1 * m));
  const Cloth cloth = world.add_cloth(def);
  run(world, 2);
  EXPECT_GT(lowest(cloth), -0.3);
}

TEST(MadeInside, ASoftBodyRisesOutOfTheFloor) {
  World world = on_earth();
  world.add_body({.type = BodyType::Static, .shape = Box{Vec3{10, 2, 10} * m}, .position = Vec3{0, -1, 0} * m});
  const SoftBody jelly = world.add_soft_body({.shape = Box{Vec3{0.6, 0.6, 0.6} * m}, .element_size = 0.1 * m});
  EXPECT_LT(top_speed_within(2, world, jelly), gentle);
  EXPECT_NEAR(lowest(jelly), 0, 0.005);
}

TEST(MadeInside, SoftBodiesDoNotFlingEachOther) {
  for (const double offset : {0.0, 0.003, 0.11}) {
    World world = weightless();
    SoftBodyDef def{.shape = Box{Vec3{0.6, 0.6, 0.6} * m}, .element_size = 0.2 * m};
    const SoftBody first = world.add_soft_body(def);
    def.position = Vec3{1, 0.7, 0.3} * offset * m;
    world.add_soft_body(def);
    EXPECT_LT(top_speed_within(2, world, first), gentle) << offset;
  }
}

}  // namespace
}  // namespace visviva::test
