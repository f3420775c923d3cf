#ifndef _WIN32

#include <string>

#include "cli/program.hpp"
#include "visviva/execution.hpp"
#include "visviva/version.hpp"

namespace visviva::detail {
namespace {

using testing::HasSubstr;

TEST_F(Program, PrintsItsVersionAndHelp) {
  EXPECT_THAT(visviva("--version").lines(), testing::ElementsAre(std::string("visviva ").append(version())));
  EXPECT_THAT(visviva("--help").out, HasSubstr("check"));
  const Outcome help = visviva("run --help");
  EXPECT_EQ(help.status, 0);
  EXPECT_THAT(help.out, HasSubstr("--every"));
}

TEST_F(Program, InfoDescribesTheMachine) {
  const auto info = visviva("info --json").json();
  EXPECT_EQ(info["version"], std::string(version()));
  EXPECT_EQ(info["threads"], available_threads());
  EXPECT_EQ(info["simd"], nlohmann::json(simd_names()));
  EXPECT_THAT(visviva("info").out, HasSubstr(simd_names().front()));
}

TEST_F(Program, TheSchemaHasFieldsAndSceneOnlyKeys) {
  const auto world = visviva("info --schema").json()["tables"]["world"];
  EXPECT_EQ(world["header"], "[world]");
  EXPECT_EQ(world["fields"][1]["name"], "gravity");
  EXPECT_EQ(world["fields"][1]["unit"], "m/s^2");
  EXPECT_EQ(world["fields"].back()["name"], "duration");
  EXPECT_EQ(world["fields"].back()["scene_only"], true);
}

TEST_F(Program, CheckCountsAndWeighs) {
  const auto report = visviva("check crates.toml --json --set 'body.crate[0].mass=1 kg'").json();
  EXPECT_EQ(report["bodies"], 13);
  EXPECT_EQ(report["joints"], 0);
  EXPECT_NEAR(report["mass_kg"], 11 * 1000 + 1, 1e-6);
  EXPECT_THAT(visviva("check point.toml").out, HasSubstr("10 kg"));
}

TEST_F(Program, BadInputHasStatusTwo) {
  folder_.write("cart.toml", "[[body]]\nname = 'cart'\nmass = '3 m'");
  for (const std::string command : {"run", "check --json"}) {
    expect_failure(command + " cart.toml", 2, R"(cart.toml:3: body "cart": mass = "3 m" is a length)");
  }
  expect_failure("check crates.toml --set body.crate.material=cheese", 2,
                 "crates.toml: --set 'body.crate.material=cheese'");
  expect_failure("run none.toml", 2, "none.toml: cannot be read: No such file");
  expect_failure("run .", 2, "it is a folder");
  expect_failure("run robot.urdf", 2, "robot.urdf: cannot be read");
}

TEST_F(Program, BadUsageHasStatusTwo) {
  expect_failure("", 2, "a command is needed");
  expect_failure("chek point.toml", 2, R"(did you mean "check"?)");
  expect_failure("run", 2, "a file is needed");
  expect_failure("run point.toml --duraton 3", 2, R"(did you mean "--duration"?)");
  expect_failure("run point.toml --duration 3 s", 2, "needs quotes");
  expect_failure("run point.toml --duration '3 m'", 2, R"(--duration: world: duration = "3 m" is a length)");
  expect_failure("run point.toml --duration -1", 2, "must not be negative");
  expect_failure("run point.toml --step 0", 2, "must be more than zero");
  expect_failure("run point.toml --every 0", 2, "--every");
  expect_failure("run point.toml --threads -1", 2, "--threads");
  expect_failure("run point.toml --simd abacus", 2, simd_names().front());
  expect_failure("run point.toml --csv", 2, "--csv");
  expect_failure("--verison", 2, R"(did you mean "--version"?)");
  expect_failure("--json info", 2, "a command comes before its options");
  expect_failure("run point.toml --csv --json", 2, "needs a file name");
  expect_failure("run point.toml --csv ''", 2, "needs a file name");
}

}  // namespace
}  // namespace visviva::detail

#endif
