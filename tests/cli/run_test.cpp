#ifndef _WIN32

#include <cmath>
#include <cstddef>
#include <string>

#include "cli/program.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

TEST_F(Program, ASmallScenePrintsATableOfEveryStep) {
  const Outcome outcome = visviva("run point.toml");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  ASSERT_EQ(outcome.lines().size(), 1 + 51);
  EXPECT_THAT(outcome.lines().back(), ContainsRegex("^ +5 +ball +100 +-122.5 +0 +20 +-49 +0$"));
}

TEST_F(Program, TheThrownPointFollowsItsParabola) {
  const auto lines = visviva("run point.toml --csv -").lines();
  ASSERT_EQ(lines.size(), 1 + 51);
  EXPECT_EQ(lines[0], "time_s,name,x_m,y_m,z_m,vx_mps,vy_mps,vz_mps,qx,qy,qz,qw,wx_radps,wy_radps,wz_radps");
  EXPECT_EQ(lines[1], "0,ball,0,0,0,20,0,0,0,0,0,1,0,0,0");
  for (std::size_t step = 0; step <= 50; ++step) {
    const auto cells = split(lines[1 + step], ',');
    const double t = static_cast<double>(step) * 0.1;
    EXPECT_EQ(std::stod(cells[0]), t);
    EXPECT_NEAR(std::stod(cells[2]), 20 * t, 1e-9);
    EXPECT_NEAR(std::stod(cells[3]), -4.9 * t * t, 1e-9);
    EXPECT_EQ(cells[4], "0");
  }
}

TEST_F(Program, CsvAndHashAreThoseOfTheLibrary) {
  const std::string spin = "body.crate.angular_velocity=(1, 2, 3) rad/s";
  World world = make_world(parse_scene(dropped_crates, {spin}));
  for (int i = 0; i < 60; ++i) world.step();
  const BodyState state = world.body("crate[11]").state();

  const Outcome outcome = visviva("run crates.toml --duration 1 --json --csv a.csv --set '" + spin + "'");
  const auto cells = split(split(folder_.read("a.csv"), '\n').back(), ',');
  const auto vector_at = [&](std::size_t i) {
    return Vec3{std::stod(cells.at(i)), std::stod(cells.at(i + 1)), std::stod(cells.at(i + 2))};
  };
  EXPECT_EQ(vector_at(2), to_si(state.position));
  EXPECT_EQ(vector_at(5), to_si(state.velocity));
  EXPECT_EQ(vector_at(8), (Vec3{state.rotation.x(), state.rotation.y(), state.rotation.z()}));
  EXPECT_EQ(std::stod(cells.at(11)), state.rotation.w());
  EXPECT_EQ(vector_at(12), to_si(state.angular_velocity));
  const std::string hash = outcome.json()["state_hash"];
  EXPECT_THAT(hash, testing::MatchesRegex("[0-9a-f]{16}"));
  EXPECT_EQ(std::stoull(hash, nullptr, 16), world.state_hash());
}

TEST_F(Program, ALargerScenePrintsASummary) {
  const Outcome outcome = visviva("run crates.toml");
  EXPECT_THAT(outcome.out, HasSubstr("3 s in 180 steps"));
  EXPECT_THAT(outcome.out, HasSubstr("13 bodies"));
  EXPECT_EQ(outcome.err, "") << "a progress bar is for terminals";
}

TEST_F(Program, JsonReportsTheRun) {
  const auto report = visviva("run point.toml --json --threads 1").json();
  EXPECT_EQ(report["steps"], 50);
  EXPECT_EQ(report["time_s"], 5);
  EXPECT_EQ(report["threads"], 1);
  EXPECT_TRUE(report["ms_per_step"].is_number());
  EXPECT_NEAR(report["kinetic_energy_j"], 0.5 * 10 * (20 * 20 + 49 * 49), 1e-6);
  EXPECT_NEAR(report["potential_energy_j"], 10 * 9.8 * -122.5, 1e-6);
  EXPECT_EQ(report["warnings"], nlohmann::json::array());
}

TEST_F(Program, ThreadsAndInstructionSetsGiveOneHash) {
  const auto hash = visviva("run crates.toml --json --threads 1").json()["state_hash"];
  const auto info = visviva("info --json").json();
  for (const std::string simd : info["simd"]) {
    const auto report = visviva("run crates.toml --json --threads 2 --simd " + simd).json();
    EXPECT_EQ(report["simd"], simd);
    EXPECT_EQ(report["state_hash"], hash);
  }
}

TEST_F(Program, OptionsOverrideTheFileOnEitherSideOfItsName) {
  const auto lines = visviva(
                         "run --set 'point.ball.velocity=[1, 0]' --set 'world.gravity=[0, 0]' point.toml --step '1/4 "
                         "s' --duration '500 ms' --csv -")
                         .lines();
  ASSERT_EQ(lines.size(), 1 + 3);
  EXPECT_THAT(lines.back(), StartsWith("0.5,ball,0.5,0,0,1,"));
}

TEST_F(Program, ADurationOfZeroReportsTheStart) {
  EXPECT_EQ(visviva("run point.toml --duration 0 --csv -").lines().size(), 2);
  EXPECT_EQ(visviva("run point.toml --duration 0 --json").json()["ms_per_step"], 0);
}

TEST_F(Program, AnUnevenDurationIsRoundedWithAWarning) {
  const Outcome outcome = visviva("run point.toml --duration 0.27 --json");
  EXPECT_EQ(outcome.json()["steps"], 3);
  EXPECT_EQ(outcome.json()["warnings"].size(), 1);
  EXPECT_THAT(outcome.err, HasSubstr("the run ends at 0.3 s"));
}

TEST_F(Program, EveryKeepsTheLastStep) {
  EXPECT_THAT(
      visviva("run point.toml --every 20 --csv -").lines(),
      ElementsAre(StartsWith("time_s"), StartsWith("0,"), StartsWith("2,"), StartsWith("4,"), StartsWith("5,")));
}

TEST_F(Program, OnlyTakesACopyOrAllCopies) {
  const std::string run = "run crates.toml --duration 0 --csv - ";
  EXPECT_THAT(visviva(run + "--only 'crate[7]' --only 'crate[1]'").lines(),
              ElementsAre(StartsWith("time_s"), StartsWith("0,crate[1],"), StartsWith("0,crate[7],")));
  EXPECT_EQ(visviva(run + "--only crate").lines().size(), 1 + 12);
  EXPECT_THAT(visviva(run + "--only ground").err, HasSubstr("cannot move"));
  expect_failure(run + "--only crat", 2, R"(did you mean "crate"?)");
}

TEST_F(Program, OnlyWhatCanMoveHasRows) {
  EXPECT_EQ(visviva("run crates.toml --duration 0 --csv - --set 'body.crate[0].type=kinematic'").lines().size(),
            1 + 12);
  EXPECT_EQ(
      visviva("run point.toml --csv - --set point.ball.fixed=true --set 'point.ball.velocity=[0, 0]'").lines().size(),
      1);
}

TEST_F(Program, EventsTellOfLandingAndSleep) {
  const auto lines = visviva("run crates.toml --events -").lines();
  ASSERT_EQ(lines.size(), 1 + 12 + 12);
  EXPECT_THAT(lines[0], StartsWith("time_s,event,a,b,"));
  EXPECT_THAT(lines[1], HasSubstr(",begin,ground,crate[0],"));
  EXPECT_NEAR(std::stod(lines[1]), std::sqrt(2 * 1 / 9.80665), 1.0 / 60);
  EXPECT_THAT(lines[13], HasSubstr(",sleep,crate[0],,"));
  for (const std::string& line : lines) EXPECT_EQ(std::ranges::count(line, ','), 13) << line;
}

TEST_F(Program, NamesStayTextInEveryOutput) {
  folder_.write("odd.toml", "[[point]]\nname = \"=A1,\\u001b[2J\"");
  EXPECT_THAT(visviva("run odd.toml --duration 0 --csv -").out, HasSubstr(R"(0,"'=A1,\u001b[2J",0,)"));
  EXPECT_THAT(visviva("run odd.toml --duration 0").out, HasSubstr(R"(=A1,\u001b[2J)"));
}

TEST_F(Program, WhatDivergesIsNamedAndTheRestGoOn) {
  folder_.write("a.toml", R"(world = { gravity = [0, -10, 0], step = 0.25, duration = 1 }
point = [{ name = "wild", mass = 1e-9, force = [1e308, 0] }, { name = "tame" }])");
  folder_.write("a.vvs", "old");
  const Outcome outcome = visviva("run a.toml --csv a.csv --events events.csv --save a.vvs --json");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr(R"(point "wild" diverged at 0.25 s)"));
  EXPECT_EQ(outcome.json().at("steps"), 4);
  EXPECT_EQ(outcome.json().at("warnings").size(), 1);
  EXPECT_THAT(folder_.read("events.csv"), HasSubstr("\n0.25,diverge,wild,"));
  EXPECT_THAT(folder_.read("a.csv"), HasSubstr("\n1,tame,0,-5,0,"));
  EXPECT_THAT(folder_.read("a.csv"), Not(ContainsRegex("nan|inf")));
  EXPECT_EQ(folder_.read("a.vvs"), "old");
}

}  // namespace
}  // namespace visviva::detail

#endif
