#include "visviva/replay.hpp"

#include <limits>
#include <string>

#include "cli/program.hpp"
#include "io/replay/viewer_page.hpp"
#include "visviva/units.hpp"
#include "world/world_state.hpp"

namespace visviva::detail {
namespace {

using namespace units;
using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;
using testing::ThrowsMessage;

/// It needs VISVIVA_PROGRAM, as its base does.
class Replays : public Program {
 protected:
  void SetUp() override {
    if (!viewer_page().empty()) return;
    expect_failure("run point.toml --html a.html", 1, "install Node.js");
    EXPECT_THAT([] { return Replay(); }, ThrowsMessage<Error>(HasSubstr("install Node.js")));
    GTEST_SKIP() << "this build has no viewer";
  }
};

// They tumble and roll to the end, with nothing asleep.
constexpr std::string_view thousand_bodies = R"([world]
sleep = false
[material.default]
restitution = 0.5
[[body]]
type = "static"
shape = { type = "plane" }
[[body]]
type = "kinematic"
shape = { type = "box", size = [14, 1, 0.3] }
position = [4, 0.5, 4]
angular_velocity = "(0, 10, 0) rpm"
[[body]]
shape = { type = "box", size = [0.5, 0.4, 0.3] }
position = [0, 2, 0]
angular_velocity = "(1, 2, 3) rad/s"
repeat = { count = [10, 5, 10], spacing = [0.9, 0.9, 0.9] }
[[body]]
shape = { type = "sphere", radius = 0.25 }
position = [0.1, 7, 0.2]
repeat = { count = [10, 5, 10], spacing = [0.9, 0.9, 0.9] }
)";

TEST_F(Replays, AThousandBodiesForTenSecondsKeepEveryFrameInTenMegabytes) {
  folder_.write("many.toml", thousand_bodies);
  const Outcome outcome = visviva("run many.toml --html a.html");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, Not(HasSubstr("Thinned")));
  EXPECT_LT(folder_.read("a.html").size(), 10'000'000);
}

TEST_F(Replays, ALargerRunIsThinnedToTheSizeWithAWarning) {
  folder_.write("many.toml", thousand_bodies);
  const Outcome outcome = visviva("run many.toml --html a.html --html-size 1 --duration 3 --json");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("Thinned to one frame in"), HasSubstr("under 1 MB")));
  EXPECT_THAT(outcome.json()["warnings"].dump(), HasSubstr("Thinned"));
  EXPECT_THAT(folder_.read("a.html").size(), AllOf(testing::Gt(800'000), testing::Le(1'000'000)));
}

TEST_F(Replays, SceneryThatAloneIsTooLargeIsWrittenWithANotice) {
  DrawnPoints cloud;
  for (std::uint64_t i = 0; i < 200'000; ++i) {
    const auto scattered = [&](std::uint64_t factor) { return static_cast<double>(i * i * factor % 1'000'003); };
    cloud.points.push_back(Vec3{scattered(7919), scattered(104'729), scattered(31)} * m);
  }
  Replay replay({.max_bytes = 1'000'000});
  replay.record(World(), {.points = {cloud}});
  EXPECT_THAT(replay.page().warnings, Contains(HasSubstr("too large for a replay of 1 MB")));
}

TEST_F(Replays, TheOptionsFollowTheRulesOfOtherOutputs) {
  expect_failure("run point.toml --html a --csv ./a", 2, "are the same file");
  expect_failure("run point.toml --html point.toml", 2, "would replace the scene file");
  expect_failure("run point.toml --html - --json", 2, "cannot both use standard output");
  expect_failure("run point.toml --html absent/a.html", 1, "cannot be written");
  expect_failure("run point.toml --html-size 5", 2, "needs --html");
  expect_failure("run point.toml --html a --html-size 0", 2, "from 1 to 200");

  EXPECT_EQ(visviva("run point.toml --html a.html --set point.ball.force=[1e308,0,0] --set point.ball.mass=1").status,
            1);
  EXPECT_THAT(folder_.read("a.html"), testing::EndsWith("</html>\n"));
}

TEST_F(Replays, ThePageIsTheSameOnAnyThreadsAndCarriesItsLicenses) {
  const std::string page = visviva("run crates.toml --html - --threads 1").out;
  EXPECT_TRUE(page == visviva("run crates.toml --html - --threads 2").out);
  EXPECT_TRUE(page.starts_with("<!doctype html>") && page.ends_with("</html>\n"));
  for (const char* holder : {"three.js authors", "Leon Sorokin"}) EXPECT_NE(page.find(holder), std::string::npos);
}

TEST_F(Replays, ARefusedCallChangesNothing) {
  EXPECT_THAT([] { return Replay({.max_bytes = 10}); }, ThrowsMessage<Error>(HasSubstr("max_bytes")));
  World world;
  Replay replay;
  EXPECT_THAT([&] { return replay.page(); }, ThrowsMessage<Error>(HasSubstr("no frames")));
  replay.record(world);
  const std::string before = replay.page().html;
  world.step();

  const auto expect_refused = [&](const Drawing& extra, const std::string& message) {
    EXPECT_THAT([&] { replay.record(world, extra); }, ThrowsMessage<Error>(HasSubstr(message)));
  };
  const Vector3<Length> nowhere{std::numeric_limits<double>::quiet_NaN() * m, {}, {}};
  expect_refused({.shapes = {{.name = "a", .pose = {nowhere}}}}, R"(cannot draw "a": pose must be finite)");
  expect_refused({.shapes = {{.look = {.opacity = 2}}}}, "opacity must be from 0 to 1");
  expect_refused({.points = {{.points = {nowhere}}}}, "points must be finite");
  expect_refused({.points = {{.radius = -1 * m}}}, "radius must be");
  expect_refused({.triangles = {{.points = {{}, {}}, .triangles = {{0, 1, 2}}}}}, "index 2, but there are 2 points");
  EXPECT_TRUE(replay.page().html == before);
}

TEST(Depiction, AFeatureThatSaysNothingShowsItsWireframe) {
  World world;
  world.add_body({.shape = Box{}});
  Drawing drawing;
  Access::state(world).features.rigid.Feature::depict(drawing);
  ASSERT_EQ(drawing.lines.size(), 1);
  EXPECT_EQ(drawing.lines[0].lines.size(), 12);
}

}  // namespace
}  // namespace visviva::detail
