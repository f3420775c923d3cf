#include "base/team.hpp"

#include <gtest/gtest.h>

#include <cfenv>
#include <numeric>
#include <stdexcept>

#include "base/float_mode.hpp"
#include "base/thread_pool.hpp"
#include "support/job_systems.hpp"

namespace visviva::detail {
namespace {

std::vector<std::shared_ptr<JobSystem>> job_systems() {
  return {std::make_shared<ThreadPool>(1),          std::make_shared<ThreadPool>(2),
          std::make_shared<ThreadPool>(7),          std::make_shared<test::SerialJobs>(false),
          std::make_shared<test::SerialJobs>(true), std::make_shared<test::DetachedJobs>()};
}

/// Each worker lists what it is given, with no lock, so two threads under one number would lose items.
void expect_each_item_once(Team& team, std::uint32_t count, std::uint32_t grain) {
  struct Seen {
    std::vector<std::uint32_t> items;
  };
  PerWorker<Seen> seen;
  seen.fit(team);
  team.for_ranges(count, grain, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    ASSERT_LT(worker, team.size());
    for (std::uint32_t i = first; i < end; ++i) seen[worker].items.push_back(i);
  });
  std::vector<std::uint32_t> all;
  seen.drain_sorted(&Seen::items, all);
  std::vector<std::uint32_t> expected(count);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(all, expected);
}

TEST(Team, DoesEachItemOnceOnAnyJobSystem) {
  for (const auto& jobs : job_systems()) {
    Team team(jobs);
    expect_each_item_once(team, 100, 3);
    for (int round = 0; round < 5; ++round) {
      int calls = 0;
      team.gather([&] {
        ++calls;
        for (const std::uint32_t count : {0, 1, 2, 7, 64, 65, 3000})
          for (const std::uint32_t grain : {1, 8, 64}) expect_each_item_once(team, count, grain);
      });
      EXPECT_EQ(calls, 1);
      EXPECT_FALSE(team.gathered());
    }
  }
}

TEST(Team, PassesExceptionsToTheCallerAndWorksOn) {
  for (const auto& jobs : job_systems()) {
    Team team(jobs);
    const auto failing_loop = [&] {
      team.for_ranges(1000, 1, [](std::uint32_t, std::uint32_t end, std::uint32_t) {
        if (end % 100 == 0) throw std::length_error("task");
      });
      ADD_FAILURE() << "the step went on after a task had failed";
    };
    EXPECT_THROW(team.gather(failing_loop), std::length_error);
    EXPECT_THROW(team.gather([] { throw std::range_error("step"); }), std::range_error);
    team.gather([&] { expect_each_item_once(team, 500, 4); });
  }
}

TEST(ThreadPool, RunsAnyNumberOfJobsOnceEach) {
  ThreadPool pool(3);
  for (const int count : {0, 1, 3, 50, 2}) {
    std::vector<int> runs(count);
    pool.run(count, [&](int job) { ++runs[job]; });
    EXPECT_EQ(runs, std::vector<int>(count, 1));
  }
  EXPECT_GE(available_threads(), 1);
}

/// Whether 1 + a little is more than 1. Volatile keeps the sum where it is written.
bool rounds_upward() {
  const volatile double little = 1e-30;
  const volatile double sum = 1 + little;
  return sum > 1;
}

TEST(DefaultFloatMode, HoldsForItsScopeAlone) {
  std::fesetround(FE_UPWARD);
  {
    const DefaultFloatMode outer;
    {
      const DefaultFloatMode inner;
    }
    EXPECT_FALSE(rounds_upward());
  }
  EXPECT_TRUE(rounds_upward());
  std::fesetround(FE_TONEAREST);
}

}  // namespace
}  // namespace visviva::detail
