#ifndef _WIN32

#include <numbers>
#include <string>
#include <string_view>

#include "cli/program.hpp"

namespace visviva::detail {
namespace {

constexpr std::string_view driven_wheel = R"([world]
gravity = [0, -10, 0]
duration = 3

[[body]]
name = "wheel"
shape = { type = "sphere" }
mass = 2

[[joint]]
name = "axle"
type = "hinge"
between = ["world", "wheel"]
motor = { velocity = "60 rpm" }
)";

TEST_F(Program, ReportsJoints) {
  folder_.write("wheel.toml", driven_wheel);
  EXPECT_EQ(visviva("check wheel.toml --json").json()["joints"], 1);
  const auto axle = visviva("run wheel.toml --json").json().at("joints").at("axle");
  EXPECT_NEAR(axle.at("position").get<double>(), 6 * std::numbers::pi, 0.06);
  EXPECT_NEAR(axle.at("velocity").get<double>(), 2 * std::numbers::pi, 1e-3);
  EXPECT_NEAR(axle.at("force_n").at(1).get<double>(), 20, 0.02);
}

TEST_F(Program, AJointThatBreaksIsAnEventAndLeavesTheReport) {
  folder_.write("wheel.toml", driven_wheel);
  const Outcome outcome = visviva("run wheel.toml --json --events e.csv --set 'joint.axle.break_force=15 N'");
  EXPECT_TRUE(outcome.json().at("joints").empty());
  const auto lines = split(folder_.read("e.csv"), '\n');
  ASSERT_EQ(lines.size(), 2);
  const auto cells = split(lines[1] + ',', ',');
  ASSERT_EQ(cells.size(), split(lines[0], ',').size());
  EXPECT_EQ(cells[1], "break");
  EXPECT_EQ(cells[2], "axle");
  EXPECT_NEAR(std::stod(cells[11]), 20, 1);
}

}  // namespace
}  // namespace visviva::detail

#endif
