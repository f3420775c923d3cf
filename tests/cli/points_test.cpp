#ifndef _WIN32

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "cli/program.hpp"

namespace visviva::detail {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr const char* twins = R"([world]
gravity = [0, 0, 0]
[[point]]
name = "castor"
[[point]]
name = "pollux"
[[interaction]]
name = "pull"
type = "gravitation"
)";

TEST_F(Program, PointsInOnePlaceEndARunWithTheCause) {
  folder_.write("twins.toml", twins);
  const Outcome outcome = visviva("run twins.toml --csv -");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, ContainsRegex(R"(point "castor" diverged.*same place as another point.*softening)"));
  EXPECT_THAT(outcome.out, Not(ContainsRegex("nan|inf")));
  EXPECT_EQ(visviva("run twins.toml --json --set 'interaction.pull.softening=1 m'").status, 0);
}

TEST_F(Program, ALawCanBeCheckedButNotRun) {
  folder_.write("twins.toml", twins);
  const std::string scene = " twins.toml --json --set interaction.pull.type=law";
  EXPECT_EQ(visviva("check" + scene).status, 0);
  expect_failure("run" + scene, 2, R"(the law "pull" has no function)");
}

TEST_F(Program, AnEmitterIsInTheReplay) {
  folder_.write("torch.toml", "[[emitter]]\nname = 'torch'\nrate = 100\nspread = '20 deg'\nvelocity = [0, 5]");
  EXPECT_EQ(visviva("run torch.toml --duration 2 --html torch.html").status, 0);
  EXPECT_THAT(folder_.read("torch.html"), HasSubstr("<html"));
}

}  // namespace
}  // namespace visviva::detail

#endif
