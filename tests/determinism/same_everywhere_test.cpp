#include <gtest/gtest.h>

#include "determinism/level_scene.hpp"
#include "determinism/scenes.hpp"
#include "support/job_systems.hpp"

namespace visviva::test {
namespace {

std::uint64_t hash_with(const Execution& execution) {
  return history_hash(busy_scene(12, execution), 60) ^ history_hash(stormy_scene(12, execution), 20) ^
         history_hash(level_scene(8, execution), 30);
}

TEST(SameEverywhere, OnAnyNumberOfThreads) {
  const std::uint64_t expected = hash_with({.threads = 1});
  for (const int threads : {2, 3, 8}) EXPECT_EQ(hash_with({.threads = threads}), expected) << threads;
  EXPECT_EQ(hash_with({.job_system = std::make_shared<SerialJobs>(true)}), expected);
  EXPECT_EQ(hash_with({.job_system = std::make_shared<DetachedJobs>()}), expected);
}

TEST(SameEverywhere, OnEveryInstructionSet) {
  const std::uint64_t expected = hash_with({});
  for (const std::string& simd : simd_names()) EXPECT_EQ(hash_with({.simd = simd}), expected) << simd;
}

TEST(SameEverywhere, AfterARestoreInALevel) {
  World unbroken = level_scene(4, {});
  World resumed;
  for (int step = 0; step < 90; ++step) {
    if (step % 7 == 0) resumed.restore(unbroken.save());
    unbroken.step();
    resumed.step();
    ASSERT_EQ(resumed.state_hash(), unbroken.state_hash()) << step;
    ASSERT_EQ(resumed.events().size(), unbroken.events().size()) << step;
  }
}

TEST(SameEverywhere, TheHashNoticesTheLastBit) {
  World world = busy_scene(2, {});
  const std::uint64_t before = world.state_hash();
  const Body body = world.bodies().back();
  Vec3 position = to_si(body.position());
  position.x = std::nextafter(position.x, 0);
  body.set_position(position * units::m);
  EXPECT_NE(world.state_hash(), before);
}

}  // namespace
}  // namespace visviva::test
