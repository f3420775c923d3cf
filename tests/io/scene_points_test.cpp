#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <span>
#include <string>

#include "io/scene_error.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string two_charges(const std::string& interaction) {
  return R"([world]
gravity = [0, 0, 0]
step = 1
[[point]]
name = "a"
charge = "2 C"
[[point]]
position = [1, 0]
charge = 1
fixed = true
[[interaction]]
name = "field"
)" + interaction;
}

double pull_in(const World& world) { return to_si(world.point("a").acceleration().x); }

void run_steps(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
}

TEST(ScenePoints, AConstantIsABareNumberOrHasTheUnitOfItsType) {
  const auto pull = [](const std::string& keys) { return pull_in(make_world(parse_scene(two_charges(keys)))); };
  EXPECT_EQ(pull("type = 'gravitation'\nconstant = 3"), 3);
  EXPECT_EQ(pull("type = 'gravitation'\nconstant = '3 m^3/(kg s^2)'"), 3);
  EXPECT_EQ(pull("type = 'coulomb'\nconstant = 3"), -6);
  EXPECT_EQ(pull("type = 'coulomb'\nconstant = '3 N m^2/C^2'"), -6);
  EXPECT_EQ(pull_in(make_world(parse_scene(two_charges("type = 'coulomb'"), {"interaction.field.constant=4"}))), -8);
}

TEST(ScenePoints, ErrorsNameTheLineAndKey) {
  EXPECT_THAT(scene_error(two_charges("")), HasSubstr("type"));
  EXPECT_THAT(scene_error(two_charges("type = 'gravity'")), AllOf(HasSubstr("scene:13:"), HasSubstr("gravitation")));
  EXPECT_THAT(scene_error(two_charges("type = 'coulomb'\nconstant = '1 m^3/(kg s^2)'")),
              HasSubstr(R"(scene:14: interaction "field": constant must be in N m^2/C^2)"));
  EXPECT_THAT(scene_error(two_charges("type = 'coulomb'\nconstant = '1 m'")), HasSubstr("(coulomb takes"));
  EXPECT_THAT(scene_error("[world]\nintegrator = 'rk5'"), AllOf(HasSubstr("scene:2:"), HasSubstr("rk4")));
  EXPECT_THAT(scene_error("[[emitter]]\ncollides = true"), AllOf(HasSubstr("scene:2:"), HasSubstr("needs a radius")));
}

TEST(ScenePoints, GravitationBesideTheDefaultGravityIsWarnedOf) {
  EXPECT_THAT(parse_scene("[[point]]\n[[interaction]]\ntype = 'gravitation'").warnings,
              ElementsAre(HasSubstr("uniform gravity acts as well")));
  EXPECT_TRUE(parse_scene(two_charges("type = 'gravitation'")).warnings.empty());
}

TEST(ScenePoints, ALawIsAttachedAfterLoading) {
  World world = make_world(parse_scene(two_charges("type = 'law'")));
  EXPECT_THROW(world.step(), Error);
  world.set_force_law("field", [](const PointBatch& points, std::span<Vector3<Force>> forces) {
    forces[0].x = from_si<Force>(to_si(points.charges[0]));
  });
  world.step();
  EXPECT_EQ(to_si(world.point("a").position().x), 1);
}

TEST(ScenePoints, AChangeThatNoLongerFitsIsRefusedOnce) {
  World world = make_world(parse_scene(R"(point = [{ name = "a" }, { name = "b" }]
change = [{ time = 0, target = "a", velocity = [1, 0, 0] }, { time = 0, target = "b", mass = 2 }])"));
  world.remove(world.point("a"));
  world.add_body({.name = "a", .shape = Sphere{}});
  EXPECT_THROW(world.step(), Error);
  world.step();
  EXPECT_EQ(world.step_count(), 1U);
  EXPECT_EQ(to_si(world.point("b").mass()), 2);
}

TEST(ScenePoints, ChangesReachInteractionsEmittersAndTheIntegrator) {
  const Scene scene = parse_scene(two_charges(R"(type = "coulomb"
constant = 0
[[emitter]]
name = "flare"
lifetime = 10
[[change]]
time = 1
target = "field"
constant = 3
[[change]]
time = 1
target = "world"
integrator = "semi-implicit-euler"
[[change]]
time = 1
target = "flare"
burst = 7
[[change]]
time = 2
target = "flare"
rate = "2 Hz"
)"));
  World world = make_world(scene);
  run_steps(world, 2);
  EXPECT_EQ(to_si(world.point("a").position().x), -6);
  run_steps(world, 2);
  EXPECT_EQ(world.emitter("flare").particle_count(), 11U);
}

}  // namespace
}  // namespace visviva::detail
