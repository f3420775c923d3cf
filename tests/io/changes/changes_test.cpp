// Some of these tests run the program, VISVIVA_PROGRAM.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "cli/program.hpp"
#include "io/scene_error.hpp"
#include "visviva/units.hpp"

namespace visviva::detail {
namespace {

using namespace units;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* stage = R"(
[world]
gravity = [0, 0, 0]
step = 0.1
duration = 1
[material.ice]
static_friction = 0.3
kinetic_friction = 0.1
[[body]]
name = "ball"
shape = { type = "sphere" }
mass = 2
velocity = [1, 0, 0]
[[body]]
name = "wheel"
shape = { type = "cylinder" }
material = "ice"
position = [0, 5, 0]
[[body]]
name = "post"
type = "static"
shape = { type = "box" }
position = [0, 10, 0]
repeat = { count = [3, 1, 1], spacing = [2, 0, 0] }
[[point]]
name = "bob"
position = [0, -5, 0]
[[joint]]
name = "axle"
type = "hinge"
between = ["world", "wheel"]
motor = { velocity = "1 rad/s", max_torque = 1e6 }
[[spring]]
name = "coil"
between = ["world", "bob"]
stiffness = 10
)";

std::string change(double time, const std::string& target, const std::string& keys) {
  return fmt::format("[[change]]\ntime = {}\ntarget = '{}'\n{}\n", time, target, keys);
}

void run_steps(World& world, int steps) {
  for (int i = 0; i < steps; ++i) world.step();
}

World after_a_second(const std::string& changes) {
  const Scene scene = parse_scene(changes + stage);
  World world = make_world(scene);
  run_steps(world, 10);
  return world;
}

TEST(Changes, AreMadeBetweenTheStepsOfOneAdvance) {
  World world = make_world(parse_scene(change(0.3, "ball", "velocity = [-2, 0, 0]") + stage));
  ASSERT_EQ(world.advance(0.5 * s), 5);
  EXPECT_NEAR(world.body("ball").position().x.in(m), 0.3 * 1 - 0.2 * 2, 1e-6);
}

TEST(Changes, SetOnlyTheirKeysOnTheStateOfThatTime) {
  const World world =
      after_a_second(change(0.7, "ball", "mass = '4 kg'") + change(0.3, "ball", "velocity = [0, 0, 2]") +
                     change(0.8, "ball", "force = [0, 4, 0]"));
  EXPECT_LT(to_si(magnitude(world.body("ball").position() - Vec3{0.3, 0.02, 1.4} * m)), 1e-6);
  EXPECT_EQ(world.body("ball").mass(), 4 * kg);
}

TEST(Changes, ReachEveryKindOfTarget) {
  const World world = after_a_second(
      change(0.5, "axle", "motor = { velocity = '3 rad/s' }") +
      change(0.2, "coil", "stiffness = false\nfrequency = 2") + change(0, "bob", "mass = 3") +
      change(0.9, "world", "gravity = [0, 0, -1]") + change(0.1, "ice", "friction = 0.9") +
      change(0.1, "material.default", "restitution = 0.5") + change(0.1, "post", "layers = 0b110\nmask = 0xFFFFFFFE") +
      change(0.1, "post[1]", "shape = { type = 'cone' }"));
  EXPECT_NEAR(to_si(world.joint("axle").velocity()), 3, 1e-4);
  EXPECT_EQ(world.joint("axle").definition().motor.value_or(Motor{}).max_torque, from_si<Torque>(1e6));
  EXPECT_EQ(world.spring("coil").definition().frequency, 2 / s);
  EXPECT_EQ(world.point("bob").mass(), 3 * kg);
  EXPECT_NEAR(to_si(world.body("ball").velocity().z), -0.1, 1e-6);
  EXPECT_EQ(world.material("ice").friction, 0.9);
  EXPECT_FALSE(world.material("ice").kinetic_friction);
  EXPECT_EQ(world.material("default").restitution, 0.5);
  EXPECT_EQ(world.body("post[2]").definition().layers, 6);
  EXPECT_EQ(world.body("post[0]").definition().mask, 0xFFFFFFFE);
  EXPECT_TRUE(std::holds_alternative<Cone>(world.body("post[1]").shape().geometry()));
}

TEST(Changes, StopWhatTheyFixAndTakeAwayWhatIsFalse) {
  const World world = after_a_second(change(0.4, "ball", "type = 'static'") + change(0.1, "bob", "velocity = [1, 0]") +
                                     change(0.5, "bob", "fixed = true") + change(0.5, "axle", "motor = false"));
  EXPECT_NEAR(to_si(world.body("ball").position().x), 0.4, 1e-6);
  EXPECT_EQ(world.point("bob").velocity(), Vector3<Speed>{});
  EXPECT_FALSE(world.joint("axle").definition().motor);
}

TEST(Changes, KeepAJointWhereItHasGone) {
  const World world = after_a_second(
      "[[body]]\nname = 'trailer'\nshape = { type = 'box' }\nposition = [-2, 0, 0]\nvelocity = [1, 0, 0]\n"
      "[[joint]]\nname = 'hitch'\ntype = 'ball'\nbetween = ['ball', 'trailer']\nanchor = [-1, 0, 0]\n" +
      change(0.5, "hitch", "type = 'hinge'"));
  EXPECT_NEAR(to_si(world.joint("hitch").anchors()[0].x), 0, 1e-5);
}

TEST(Changes, Remove) {
  const World world = after_a_second(change(0.2, "wheel", "remove = true") + change(0.3, "axle", "remove = true") +
                                     change(0.2, "post", "remove = true") + change(0.2, "coil", "remove = true") +
                                     change(0.9, "bob", "remove = true"));
  EXPECT_EQ(world.bodies().size(), 1);
  EXPECT_TRUE(world.joints().empty() && world.springs().empty() && world.points().empty());
}

TEST(Changes, AreEachMadeOnceAtTheirStepHoweverTimesRound) {
  std::string text = "[[point]]\nname = 'p'\n";
  for (int i = 0; i < 600; ++i)
    text += change(std::round(i / 60.0 * 1000) / 1000, "p", fmt::format("user_data = {}", i + 1));
  const Scene scene = parse_scene(text);
  EXPECT_TRUE(scene.warnings.empty());
  World world = make_world(scene);
  for (int i = 0; i < 602; ++i) {
    world.point("p").redefine({.name = "p"});
    run_steps(world, 1);
    EXPECT_EQ(world.point("p").user_data(), i < 600 ? i + 1 : 0);
  }
}

TEST(Changes, BetweenStepsWaitForTheNext) {
  const std::string stop = change(0.42, "ball", "velocity = [0, 0]");
  EXPECT_NEAR(to_si(after_a_second(stop).body("ball").position().x), 0.5, 1e-6);
  EXPECT_THAT(parse_scene(stop + stage).warnings, testing::ElementsAre(HasSubstr("so it is made at 0.5 s")));
}

TEST(Changes, AreMadeAgainAfterARestore) {
  const Scene scene =
      parse_scene(change(0.2, "ball", "velocity = [0, 1]") + change(0.4, "world", "step = 0.03") +
                  change(0.46, "wheel", "remove = true") + change(0.52, "ball", "position = [0, 0]") + stage);
  World unbroken = make_world(scene);
  run_steps(unbroken, 12);
  EXPECT_NEAR(to_si(unbroken.body("ball").position().y), 0.12, 1e-6);
  for (int saved_at = 0; saved_at < 12; ++saved_at) {
    World world = make_world(scene);
    run_steps(world, saved_at);
    const Snapshot snapshot = world.save();
    run_steps(world, 12);
    world.restore(snapshot);
    run_steps(world, 12 - saved_at);
    EXPECT_EQ(world.state_hash(), unbroken.state_hash()) << saved_at;
  }
}

TEST(Changes, PassOverATargetThatIsGone) {
  const Scene scene = parse_scene(change(0.2, "axle", "motor = false") + stage);
  World world = make_world(scene);
  world.remove(world.body("wheel"));
  EXPECT_NO_THROW(run_steps(world, 5));
}

TEST(Changes, AreCheckedBeforeTheRun) {
  const auto expect_error = [](const std::string& target, const std::string& keys, int line, const std::string& cause) {
    EXPECT_THAT(scene_error(change(0.5, target, keys) + stage),
                StartsWith(fmt::format("scene:{}: change \"change1\": {}", line, cause)));
  };
  expect_error("bal", "mass = 1", 3, R"(target = "bal" names nothing that can change; did you mean "ball"?)");
  expect_error("ball", "mas = 1", 4, R"(mas is an unknown key; did you mean "mass"?)");
  expect_error("ball", "mass = '1 m'", 4, R"(mass = "1 m" is a length)");
  expect_error("ball", "mass = -1", 4, "mass = -1 kg");
  expect_error("ball", "material = 'cheese'", 4, "material");
  expect_error("ball", "shape = { type = 'plane' }", 4, "shape");
  expect_error("axle", "motor = { max_torque = -1 }", 4, "motor.max_torque = -1");
  expect_error("post", "velocity = [1, 0]", 4, "velocity: a static body");
  expect_error("post", "position = [1, 0]", 4, "position would put all the copies in one place");
  expect_error("ball", "", 1, "it changes nothing");
  expect_error("ball", "remove = true\nmass = 1", 5, "mass cannot be given beside remove");
  expect_error("world", "remove = true", 3, R"(target = "world" cannot be removed)");
  expect_error("world", "duration = 1", 4, "duration cannot change");
  expect_error("world", "step = 1e-17", 4, "step = 1e-17 makes more than");
  expect_error("axle", "motor = false\n" + change(0.1, "wheel", "remove = true"), 3,
               R"(target = "axle" has been removed)");
  EXPECT_THAT(scene_error(change(-1, "ball", "mass = 1") + stage), HasSubstr("time = -1 s must not be negative"));
  EXPECT_THAT(scene_error("[[change]]\ntarget = 'world'\nsleep = false"), HasSubstr("time is missing"));
}

TEST(Exclusions, LetOnlyTheirBodiesPass) {
  const auto heights = [](const std::string& between) {
    World world = make_world(parse_scene(std::string(dropped_crates) + "[[exclusion]]\nbetween = " + between));
    for (int i = 0; i < 60; ++i) world.step();
    return std::pair(world.body("crate[0]").position().y > 0 * m, world.body("crate[1]").position().y > 0 * m);
  };
  EXPECT_EQ(heights("['crate[1]', 'ground']"), std::pair(true, false));
  EXPECT_EQ(heights("['ground', 'crate']"), std::pair(false, false));
  EXPECT_EQ(heights("['crate', 'crate']"), std::pair(true, true));
  const auto error = [](const std::string& between) {
    return scene_error("[[exclusion]]\nbetween = " + between + stage);
  };
  EXPECT_THAT(
      error("['ball', 'weel']"),
      HasSubstr(R"(scene:2: exclusion "exclusion1": between has "weel", which is not a body; did you mean "wheel"?)"));
  EXPECT_THAT(error("['ball', 'bob']"), HasSubstr("not a body"));
  EXPECT_THAT(error("['ball', 'ball']"), HasSubstr("two different bodies"));
}

TEST_F(Program, RecordsObjectsWhileChangesLetThemMove) {
  folder_.write("s.toml", change(0.2, "ball", "remove = true") + change(0.5, "post[1]", "type = 'dynamic'") +
                              change(0.8, "world", "step = 0.05") + change(0.1, "bob", "remove = true") + stage);
  const std::vector<std::string> rows = visviva("run s.toml --csv -").lines();
  const auto count = [&](const char* name) {
    return std::ranges::count_if(rows, [&](const std::string& row) { return split(row, ',')[1] == name; });
  };
  EXPECT_EQ(count("wheel"), 13);
  EXPECT_EQ(count("ball"), 3);
  EXPECT_EQ(count("bob"), 2);
  EXPECT_EQ(count("post[1]"), 7);
  EXPECT_EQ(count("post[0]"), 0);
  EXPECT_NEAR(std::stod(rows.back()), 1, 1e-12);
  EXPECT_EQ(visviva("run s.toml").status, 0);
}

TEST_F(Program, WritesWhatEntersAndLeavesATrigger) {
  folder_.write("s.toml", std::string(stage) +
                              "[[body]]\nname = 'gate'\ntype = 'static'\ntrigger = true\n"
                              "shape = { type = 'box' }\nposition = [2, 0, 0]\n");
  EXPECT_THAT(visviva("run s.toml --duration 4 --events -").out,
              testing::ContainsRegex(",enter,gate,ball,.*,exit,gate,ball,"));
}

}  // namespace
}  // namespace visviva::detail
