#include "world/scenes.hpp"

namespace visviva::test {
namespace {

TEST(StepTimes, AreZeroForWhatDidNotRunAndAddUpToNoMoreThanTheWhole) {
  World world;
  EXPECT_EQ(world.step_times().total, Time{});
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  for (int i = 0; i < 300; ++i) world.add_body({.shape = Box{}, .position = at(2 * i, 0.5, 0)});
  world.step();

  const StepTimes times = world.step_times();
  Time sum;
  for (const Time phase : {times.pairs, times.contacts, times.islands, times.solver, times.sweeps, times.finish}) {
    EXPECT_GE(phase, Time{});
    sum += phase;
  }
  EXPECT_GT(times.solver, Time{});
  EXPECT_LE(sum, times.total);
  EXPECT_LE(times.serial, times.total);
  for (const Time phase : {times.cars, times.characters, times.points, times.molecules, times.soft, times.sensors})
    EXPECT_EQ(phase, Time{});
}

}  // namespace
}  // namespace visviva::test
