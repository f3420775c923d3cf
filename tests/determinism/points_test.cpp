#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <string>

#include "determinism/point_scene.hpp"
#include "determinism/scenes.hpp"
#include "support/job_systems.hpp"

namespace visviva::test {
namespace {

std::uint64_t hash_with(const Execution& execution) {
  return history_hash(point_scene(12, execution), 20) ^ history_hash(swirling_scene(8, execution), 10);
}

TEST(PointsEverywhere, OnAnyThreadsAndInstructionSet) {
  const std::uint64_t expected = hash_with({.threads = 1});
  EXPECT_EQ(hash_with({.threads = 3}), expected);
  EXPECT_EQ(hash_with({.job_system = std::make_shared<DetachedJobs>()}), expected);
  for (const std::string& simd : simd_names()) EXPECT_EQ(hash_with({.threads = 2, .simd = simd}), expected) << simd;
}

TEST(PointsEverywhere, AfterARestore) {
  for (const auto scene : {point_scene, swirling_scene}) {
    World unbroken = scene(3, {});
    World resumed;
    for (int step = 0; step < 120; ++step) {
      if (step % 7 == 0) resumed.restore(unbroken.save());
      unbroken.step();
      resumed.step();
      ASSERT_EQ(resumed.state_hash(), unbroken.state_hash()) << step;
      ASSERT_EQ(resumed.events().size(), unbroken.events().size()) << step;
    }
  }
}

}  // namespace
}  // namespace visviva::test
