#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <filesystem>
#include <string>
#include <vector>

#include "cli/program.hpp"
#include "support/data.hpp"

namespace visviva::detail {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr double mph = 0.44704;
constexpr const char* sports_car = "'" VISVIVA_SOURCE_DIR "/examples/sports_car.toml'";

class CarProgram : public Program {
 protected:
  CarProgram() {
    folder_.write("car.toml", R"([world]
duration = 2

[[body]]
type = "static"
shape = { type = "plane" }

[[car]]
name = "taxi"
)");
  }
};

// The measured figures are from magazines' tests of the 2013 Subaru BRZ.
TEST_F(CarProgram, TheSportsCarAgreesWithItsRoadTests) {
  const nlohmann::json report = visviva(std::string("car --json ") + sports_car).json();
  EXPECT_NEAR(report["zero_to_60_mph_s"], 6.9, 0.7);
  EXPECT_NEAR(report["top_speed_mps"], 139 * mph, 0.08 * 139 * mph);
  EXPECT_NEAR(report["braking_70_mph_m"], 172 * 0.3048, 0.12 * 172 * 0.3048);
  EXPECT_NEAR(report["skidpad_g"], 0.89, 0.12 * 0.89);
  EXPECT_NEAR(report["quarter_mile_s"], 15, 0.75);
}

TEST_F(CarProgram, TheDefaultCarAgreesWithTheFormulas) {
  for (const char* drive : {"front", "rear", "all"}) {
    const nlohmann::json report = visviva(std::string("car car.toml --json --set car.taxi.drive=") + drive).json();
    const auto ratio = [&](const char* key) {
      return report[key].get<double>() / report["formulas"][key].get<double>();
    };
    EXPECT_NEAR(ratio("coasting_70_to_30_mph_s"), 1, 0.002) << drive;
    EXPECT_NEAR(ratio("braking_70_mph_m"), 1, 0.03) << drive;
    EXPECT_NEAR(ratio("top_speed_mps"), 0.97, 0.03) << drive;
    EXPECT_NEAR(ratio("skidpad_g"), 0.95, 0.05) << drive;
    EXPECT_NEAR(ratio("zero_to_100_kph_s"), 1.2, 0.2) << drive;
  }
}

TEST_F(CarProgram, PrintsEitherUnitsAndPlots) {
  EXPECT_THAT(visviva("car car.toml").out, HasSubstr("At engine (kW)"));
  folder_.write("bold.toml", "[[car]]\nname = '<b>'\n");
  const Outcome us = visviva("car bold.toml --units us --html page.html");
  EXPECT_THAT(us.out, HasSubstr("Drag (lbf)"));
  EXPECT_THAT(folder_.read("page.html"), HasSubstr("<polyline"));
  EXPECT_THAT(folder_.read("page.html"), Not(HasSubstr("<b>")));
  EXPECT_TRUE(visviva("car car.toml --json --set car.taxi.engine=none").json()["top_speed_mps"].is_null());
}

TEST_F(CarProgram, ASteadyCycleTakesResistanceTimesDistance) {
  const double force = 0.5 * 1.225 * 400 * 0.66 + 1400 * 9.80665 * (0.012 + 0.03);
  for (const char* text :
       {"time,speed (km/h),grade (%)\r\n0,72,3\r\n100,72,3\r\n", "Speed;Grade;Time\n20;0,03;0\n20;0,03;100",
        "A title\nTest Time, secs\tTarget Speed, mph\tGrade\n0\t44.74\t0.03\n100\t44.74\t0.03\n"}) {
    folder_.write("cycle.csv", text);
    const nlohmann::json report = visviva("car car.toml --json --cycle cycle.csv").json();
    EXPECT_NEAR(report["cycle_distance_m"], 2000, 2);
    EXPECT_NEAR(report["cycle_engine_energy_j"], force * 2000 / 0.88, 0.02 * force * 2000);
  }
}

TEST_F(CarProgram, FollowsTheStandardCycles) {
  const std::filesystem::path folder = test::data_folder(VISVIVA_SOURCE_DIR) / "cars";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "the public data is not there";
  for (const auto& [file, distance] : {std::pair("udds.csv", 11990), {"wltc_3b.csv", 23266}}) {
    const nlohmann::json report = visviva("car car.toml --json --cycle '" + (folder / file).string() + "'").json();
    EXPECT_NEAR(report["cycle_distance_m"], distance, 0.005 * distance);
    // A test driver may be 2 mph from where the trace is within a second, in which it changes by up to 1.5 m/s.
    EXPECT_LT(report["cycle_speed_error_mps"], 2 * mph + 1.5);
    EXPECT_NEAR(
        report["cycle_engine_energy_j"].get<double>() / report["formulas"]["cycle_engine_energy_j"].get<double>(), 1.1,
        0.1);
  }
}

TEST_F(CarProgram, RefusesBadInput) {
  expect_failure("car point.toml", 2, "point.toml: the scene has no [[car]]");
  expect_failure("car car.toml --set 'car.taxi.gears=[]'", 2, "at least one gear");
  expect_failure("car car.toml --units metric", 2, R"(--units "metric" must be si or us)");
  expect_failure("run point.toml --telemetry t.csv", 2, "the scene has no [[car]]");
  folder_.write("cycle.csv", "t,v\n0,0\n1,fast\n");
  expect_failure("car car.toml --cycle cycle.csv", 2, R"(cycle.csv:3: "fast" is not a number)");
  folder_.write("cycle.csv", "0,0\n1,1\n1,2\n");
  expect_failure("car car.toml --cycle cycle.csv", 2, "cycle.csv:3: the time must be later");
}

TEST_F(CarProgram, RecordsTheCarItsWheelsAndTheirTelemetry) {
  const std::vector<std::string> rows = visviva("run car.toml --duration 0 --csv - --only taxi").lines();
  ASSERT_EQ(rows.size(), 6);
  EXPECT_THAT(rows[1], StartsWith("0,taxi,0,0,0,"));
  EXPECT_THAT(rows[2], StartsWith("0,taxi.wheel[0],1.06,0.315,-0.775,"));
  EXPECT_EQ(visviva("run car.toml --duration 0 --csv - --only 'taxi.wheel[2]'").lines().size(), 2);

  const std::vector<std::string> lines = visviva("run car.toml --telemetry - --every 120").lines();
  ASSERT_EQ(lines.size(), 9);
  ASSERT_EQ(split(lines[0], ',')[14], "load_n");
  EXPECT_NEAR(std::stod(split(lines[8], ',')[14]), 0.2 * 1400 * 9.80665, 1);
}

TEST_F(CarProgram, AFileDrivesItByChanges) {
  folder_.write("drive.toml", folder_.read("car.toml") + R"(gear = 2
torque_curve = [["1000 rpm", "150 N m"], { speed = "6000 rpm", torque = 200 }]

[[change]]
time = 1
target = "taxi"
gear = -1
throttle = 1
)");
  const std::vector<std::string> lines = visviva("run drive.toml --telemetry - --every 120").lines();
  ASSERT_EQ(lines.size(), 9);
  EXPECT_EQ(split(lines[1], ',')[5], "2");
  EXPECT_EQ(split(lines[8], ',')[5], "-1");
  EXPECT_LT(std::stod(split(lines[8], ',')[2]), -0.5);
}

}  // namespace
}  // namespace visviva::detail
