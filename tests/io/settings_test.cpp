#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <variant>

#include "io/scene_error.hpp"

namespace visviva::detail {
namespace {

using testing::HasSubstr;

constexpr std::string_view text = R"([shape.round]
type = "sphere"
radius = 1
[[body]]
name = "ball"
shape = "round"
mass = 1
[[body]]
name = "row"
shape = "round"
repeat = { count = [3, 1, 1], spacing = [5, 0, 0] }
[[point]]
name = "v1.2"
[[point]])";

double radius_of(const BodyDef& body) { return to_si(std::get<Sphere>(body.shape.geometry()).radius); }

TEST(Settings, TakeTomlOrBareText) {
  const Scene scene =
      parse_scene(text, {"body.ball.mass=2 kg", "body.ball.type = kinematic", "body.ball.position=[1, 2]",
                         "body.ball.velocity=(3, 0, 0) m/s", "world.sleep=false", "world.step='1/8 s'"});
  EXPECT_EQ(to_si(*scene.bodies[0].mass), 2);
  EXPECT_EQ(scene.bodies[0].type, BodyType::Kinematic);
  EXPECT_EQ(to_si(scene.bodies[0].position), (Vec3{1, 2, 0}));
  EXPECT_EQ(to_si(scene.bodies[0].velocity.x), 3);
  EXPECT_FALSE(scene.world.sleep);
  EXPECT_EQ(to_si(scene.world.step), 0.125);
}

TEST(Settings, TheLaterWins) {
  EXPECT_EQ(to_si(*parse_scene(text, {"body.ball.mass=2", "body.ball.mass=3"}).bodies[0].mass), 3);
}

TEST(Settings, ReachDottedMadeUpAndImplicitNames) {
  const Scene scene = parse_scene(text, {"point.v1.2.mass=4", "point.point2.mass=5", "material.default.friction=0.1"});
  EXPECT_EQ(to_si(scene.points[0].mass), 4);
  EXPECT_EQ(to_si(scene.points[1].mass), 5);
  EXPECT_EQ(scene.materials.at(0).friction, 0.1);
}

TEST(Settings, ChangeANamedShapeForAllOrForOne) {
  const Scene scene = parse_scene(text, {"shape.round.radius=2", "body.row[1].shape.radius=3"});
  EXPECT_EQ(radius_of(scene.bodies[0]), 2);
  EXPECT_EQ(radius_of(scene.bodies[1]), 2);
  EXPECT_EQ(radius_of(scene.bodies[2]), 3);
}

TEST(Settings, ChangeAllCopiesOrOne) {
  const Scene scene = parse_scene(text, {"body.row[3].mass=7", "body.row.mass=2", "body.row.repeat.count=[4, 1, 1]",
                                         "body.row[1].position=[0, 9]"});
  ASSERT_EQ(scene.bodies.size(), 5);
  EXPECT_EQ(to_si(*scene.bodies[2].mass), 2);
  EXPECT_EQ(to_si(scene.bodies[2].position), (Vec3{0, 9, 0}));
  EXPECT_EQ(scene.bodies[4].name, "row[3]");
  EXPECT_EQ(to_si(*scene.bodies[4].mass), 7);
  EXPECT_EQ(to_si(scene.bodies[4].position), (Vec3{15, 0, 0}));
}

TEST(Settings, AnErrorNamesTheSetting) {
  const auto expect_error = [](const std::string& setting, const std::string& part) {
    EXPECT_THAT(scene_error(text, {setting}), testing::StartsWith("scene: setting '" + setting + "': "));
    EXPECT_THAT(scene_error(text, {setting}), HasSubstr(part));
  };
  expect_error("body.ball.mass=3 m", R"(body "ball": mass = "3 m" is a length)");
  expect_error("body.ball.mas=3", R"(did you mean "mass"?)");
  expect_error("body.bal.mass=3", R"(there is no body "bal"; did you mean "ball"?)");
  expect_error("bodi.ball.mass=3", R"(did you mean "body"?)");
  expect_error("body.ball.mass", "must look like");
  expect_error("body.ball=3", "must look like");
  expect_error("body.ball.mass.x=3", "set it as a whole");
  expect_error("body.ball.name=b", "cannot change a name");
  expect_error("body.ball.shape.radius=0", "shape.radius = 0 m");
  expect_error("body.row[3].mass=3", R"(has no copy "row[3]")");
  expect_error("body.row[1].repeat.count=[1, 1]", "belongs to the whole body");
  expect_error("body.row[1].material=cheese", R"(body "row[1]": material)");
  expect_error("import.a.b=1", R"(there is no import "a")");
}

}  // namespace
}  // namespace visviva::detail
