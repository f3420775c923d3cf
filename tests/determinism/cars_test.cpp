#include <gtest/gtest.h>

#include <cstdint>
#include <string>

#include "determinism/car_scene.hpp"
#include "determinism/scenes.hpp"

namespace visviva::test {
namespace {

TEST(CarsEverywhere, OnAnyThreadsAndInstructionSet) {
  const std::uint64_t expected = history_hash(car_scene(8, {.threads = 1}), 90);
  for (const std::string& simd : simd_names())
    EXPECT_EQ(history_hash(car_scene(8, {.threads = 3, .simd = simd}), 90), expected) << simd;
}

TEST(CarsEverywhere, AfterARestore) {
  World unbroken = car_scene(3, {});
  World resumed;
  for (int step = 0; step < 240; ++step) {
    if (step % 7 == 0) resumed.restore(unbroken.save());
    unbroken.step();
    resumed.step();
    ASSERT_EQ(resumed.state_hash(), unbroken.state_hash()) << step;
  }
}

}  // namespace
}  // namespace visviva::test
