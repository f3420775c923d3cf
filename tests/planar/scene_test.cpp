#include "visviva/scene.hpp"

#include <gmock/gmock.h>

#include "io/scene_error.hpp"
#include "planar/flatland.hpp"

namespace visviva::test {
namespace {

using detail::scene_error;
using testing::HasSubstr;

TEST(PlaneScenes, TakeFlatShapesAndPlainAngles) {
  const World world = make_world(parse_scene(R"(
      [world]
      plane = "xy"
      [[body]]
      name = "wheel"
      shape = { type = "circle", radius = 1, thickness = "10 cm", scale = [2, 2] }
      angular_velocity = "3 rad/s"
      torque = 5
      [[body]]
      name = "plank"
      shape = { type = "box", size = "(2, 0.5) m", rotation = "10 deg" }
      rotation = "30 deg"
      repeat = { count = [2, 1], spacing = [5, 0] }
      [[body]]
      name = "cup"
      shape = { type = "polygon", points = [[0, 0], [3, 0], [3, 2], [2, 1], [1, 1], [0, 2]] })",
                                             {"body.plank[1].rotation=-45 deg"}));
  EXPECT_NEAR(to_si(world.body("wheel").mass()), 400 * pi, 1e-9);
  EXPECT_EQ(spin(world.body("wheel")), z_axis * 3);
  EXPECT_EQ(to_si(world.body("wheel").definition().torque), z_axis * 5);
  EXPECT_NEAR(to_si(world.body("plank[0]").mass()), 1000, 1e-9);
  EXPECT_NEAR((world.body("plank[0]").rotation() * x_axis).y, 0.5, 1e-12);
  EXPECT_NEAR((world.body("plank[1]").rotation() * x_axis).y, -std::sqrt(0.5), 1e-12);
  EXPECT_NEAR(to_si(world.body("cup").mass()), 4000, 1e-6);
}

TEST(PlaneScenes, MistakesNameTheirLine) {
  EXPECT_THAT(scene_error("[world]\nplane = 'xz'"), HasSubstr("scene:2:"));
  EXPECT_THAT(scene_error("[world]\nplane = 'xy'\n[[body]]\nrotation = 30"), HasSubstr("has no unit"));
  EXPECT_THAT(scene_error("[[body]]\nrotation = '30 deg'"), HasSubstr("is not a rotation"));
  EXPECT_THAT(scene_error("[shape.a]\ntype = 'rectangle'\nsize = [1, 2, 3]"),
              HasSubstr("scene:3: shape \"a\": size must have only x and y"));
  EXPECT_THAT(scene_error("[shape.a]\ntype = 'polygon'\npoints = [[0, 0], [1, 1], [1, 0], [0, 1]]"),
              HasSubstr("crosses"));
}

}  // namespace
}  // namespace visviva::test
