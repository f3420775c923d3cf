#include "figures.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <vector>

namespace speed {
namespace {

// The ground, and two cubes of which the upper is the top.
Scene stack() {
  Scene scene{.dt = 0.5F, .tops = {2}};
  scene.bodies = {{.dynamic = false, .pose = {.p = {0, -1, 0}}},
                  {.dynamic = true, .pose = {.p = {0, 0.5F, 0}}},
                  {.dynamic = true, .pose = {.p = {0, 1.5F, 0}}}};
  return scene;
}

Figures measure_with_top_at(V3 top) {
  const Scene scene = stack();
  const std::vector<Pose> start{scene.bodies[0].pose, scene.bodies[1].pose, scene.bodies[2].pose};
  Figures figures;
  measure_bodies(scene, start, {start[0], start[1], {.p = top}}, figures);
  return figures;
}

TEST(BenchFigures, MeasureHowFarTheTopMoved) {
  const Figures figures = measure_with_top_at({0.03F, 1.38F, 0.04F});
  EXPECT_NEAR(figures.at("sink_m"), 0.12, 1e-6);
  EXPECT_NEAR(figures.at("drift_m"), 0.05, 1e-6);
  EXPECT_NEAR(figures.at("mean_y"), (0.5 + 1.38) / 2, 1e-6);
  EXPECT_NEAR(figures.at("rms_speed"), 0.13 / 0.5 / std::sqrt(2.0), 1e-6);
  EXPECT_EQ(figures.at("fallen"), 0);
  EXPECT_EQ(figures.at("lost"), 0);
}

TEST(BenchFigures, CountABodyBelowTheFloorAsLost) {
  const Figures figures = measure_with_top_at({0, -3, 0});
  EXPECT_EQ(figures.at("fallen"), 1);
  EXPECT_EQ(figures.at("lost"), 1);
  EXPECT_EQ(figures.at("mean_y"), 0.5);
}

TEST(BenchFigures, DoNotHideADivergedBody) {
  const Figures figures = measure_with_top_at({0, std::numeric_limits<float>::quiet_NaN(), 0});
  EXPECT_EQ(figures.at("fallen"), 1);
  EXPECT_EQ(figures.at("lost"), 1);
  EXPECT_TRUE(std::isnan(figures.at("sink_m")));
}

}  // namespace
}  // namespace speed
