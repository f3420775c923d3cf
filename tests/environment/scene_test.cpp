#include "visviva/scene.hpp"

#include <gmock/gmock.h>

#include "io/scene_error.hpp"
#include "joints/rig.hpp"

namespace visviva::test {
namespace {

using detail::scene_error;
using testing::HasSubstr;

TEST(FluidScenes, NoAirIsAVacuumAndEmptyAirIsStandard) {
  EXPECT_FALSE(make_world(parse_scene("")).air());
  EXPECT_NEAR(to_si(make_world(parse_scene("[air]")).air_at({}).density), 1.225, 1e-6);
  EXPECT_EQ(to_si(make_world(parse_scene("", {"air.wind=(3, 0) m/s"})).air_at({}).wind), x_axis * 3);
  const Scene humid = parse_scene("[air]\ntemperature = '20 degC'\npressure = '101.325 kPa'\nhumidity = 1");
  EXPECT_NEAR(to_si(make_world(humid).air_at({}).density), 1.194, 0.001);
}

TEST(FluidScenes, WatersAreListedAndCanBeSet) {
  const World world = make_world(parse_scene(R"(
      [[water]]
      name = "pool"
      viscosity = "2 Pa s"
      bounds = [[0, -2], [5, 0]]
      [[water]]
      level = "-3 m")",
                                             {"water.pool.level=1 ft"}));
  ASSERT_EQ(world.waters().size(), 2);
  EXPECT_EQ(world.water("pool").level, 1 * ft);
  EXPECT_EQ(world.water("pool").viscosity, 2 * Pa * s);
  EXPECT_EQ(world.water("water2").level, -3 * m);
}

TEST(FluidScenes, ChangesBringAGustAndATide) {
  const Scene scene = parse_scene(R"(
      air = { density = 2 }
      water = [{ name = "sea", density = 1025 }, { name = "puddle" }]
      change = [{ time = 1, target = "air", wind = [5, 0] }, { time = 1, target = "sea", level = 2 },
                { time = 1, target = "puddle", remove = true }])");
  World world = make_world(scene);
  run(world, 2);
  EXPECT_EQ(to_si(world.air_at({}).wind), x_axis * 5);
  EXPECT_EQ(to_si(world.air_at({}).density), 2);
  EXPECT_EQ(world.waters(),
            (std::vector<WaterDef>{{.name = "sea", .level = 2 * m, .density = from_si<Density>(1025)}}));
}

TEST(FluidScenes, MistakesNameTheirLine) {
  EXPECT_THAT(scene_error("[air]\ndensity = 1\npressure = 9e4"),
              HasSubstr("scene:3: air: pressure would have no effect"));
  EXPECT_THAT(scene_error("[air]\nhumidity = 60"), HasSubstr("scene:2: air: humidity"));
  EXPECT_THAT(scene_error("[water]"), HasSubstr("[[water]]"));
  EXPECT_THAT(scene_error("[[water]]\nbounds = [[1, 1], [1, 1]]"), HasSubstr("scene:2:"));
}

}  // namespace
}  // namespace visviva::test
