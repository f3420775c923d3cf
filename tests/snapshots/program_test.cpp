#ifndef _WIN32

#include "cli/program.hpp"

#include <filesystem>

#include "visviva/snapshot_file.hpp"

// VISVIVA_PROGRAM is what cli/program.hpp runs.

namespace visviva::detail {
namespace {

using testing::HasSubstr;

const std::string everything = "'" VISVIVA_SOURCE_DIR "/tests/snapshots/everything.toml'";

/// Without its header, and without its first rows if they are of the time at which a snapshot was saved.
std::string later_rows(const std::string& table, const std::string& repeated = "none") {
  std::string rows;
  for (const std::string& line : split(table.substr(table.find('\n') + 1), '\n'))
    if (!line.starts_with(repeated + ',')) rows += line + '\n';
  return rows;
}

TEST_F(Program, AResumedRunWritesWhatAnUnbrokenOneDoes) {
  const auto outputs = [](const std::string& name) {
    return " --json --csv " + name + ".csv --events " + name + ".events --out " + name + " --save " + name + ".vvs";
  };
  const nlohmann::json whole = visviva("run " + everything + " --duration 1.75" + outputs("whole")).json();
  ASSERT_EQ(visviva("run " + everything + outputs("first")).status, 0);
  const nlohmann::json second = visviva("run first.vvs --duration 0.75 --threads 2" + outputs("second")).json();
  EXPECT_EQ(second["steps"], 48);
  EXPECT_EQ(second["time_s"], 1.75);
  EXPECT_EQ(second["state_hash"], whole["state_hash"]);
  EXPECT_EQ(second["joints"], whole["joints"]);
  EXPECT_TRUE(second["warnings"].empty());
  EXPECT_TRUE(folder_.read("first.csv") + later_rows(folder_.read("second.csv"), "1") == folder_.read("whole.csv"));
  EXPECT_EQ(folder_.read("first.events") + later_rows(folder_.read("second.events")), folder_.read("whole.events"));

  int frames = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_ / "second")) {
    if (entry.is_directory()) continue;
    const std::string own = contents_of(entry.path());
    const std::string wanted = contents_of(folder_ / "whole" / entry.path().lexically_relative(folder_ / "second"));
    EXPECT_TRUE(entry.path().extension() == ".csv" ? wanted.ends_with(later_rows(own)) : own == wanted) << entry.path();
    ++frames;
  }
  EXPECT_GT(frames, 100);
}

TEST_F(Program, ASnapshotIsCheckedAndCanBeSavedOverItself) {
  ASSERT_EQ(visviva("run crates.toml --duration 1 --save a.vvs").status, 0);
  ASSERT_EQ(visviva("run a.vvs --save a.vvs").status, 0);
  const nlohmann::json report = visviva("check a.vvs --json").json();
  EXPECT_EQ(report["bodies"], 13);
  EXPECT_EQ(report["joints"], 0);
  EXPECT_EQ(report["mass_kg"], 12'000);
  EXPECT_EQ(report["time_s"], 2);
  EXPECT_EQ(visviva("run a.vvs --duration 0 --json").json()["steps"], 0);
  expect_failure("run crates.toml --save crates.toml", 2, "would replace the scene file");
  expect_failure("run a.vvs --csv a.vvs", 2, "would replace");
  expect_failure("run a.vvs --save missing/a.vvs", 1, "cannot be written");

  folder_.write("cut.vvs", folder_.read("a.vvs").substr(0, 100));
  expect_failure("run cut.vvs", 2, "cut.vvs: is cut short: it has 100 of its");
  expect_failure("check cut.vvs", 2, "cut.vvs: is cut short");
}

TEST_F(Program, SettingsEditASnapshot) {
  ASSERT_EQ(visviva("run point.toml --duration 2 --save a.vvs").status, 0);
  const Outcome outcome = visviva(
      "run a.vvs --duration 1 --step 0.5 --set 'point.ball.velocity=[1, 0, 0]' --set 'world.gravity=[0, 0, 0]' --csv "
      "-");
  ASSERT_EQ(outcome.lines().size(), 4U) << outcome.err;
  const std::vector<std::string> last = split(outcome.lines().back(), ',');
  EXPECT_NEAR(std::stod(last[0]), 3, 1e-12);
  EXPECT_NEAR(std::stod(last[2]), 41, 1e-9);
  EXPECT_NEAR(std::stod(last[3]), -19.6, 1e-9);
  expect_failure("run a.vvs --set point.bal.mass=1", 2, R"(did you mean "ball")");
  expect_failure("run a.vvs --set 'point.ball.mass=1 m'", 2, "a mass is needed");
  expect_failure("run a.vvs --duration -1", 2, "duration");
}

TEST_F(Program, ASettingReachesAllCopiesInASnapshot) {
  folder_.write("a.toml", "[[body]]\nname = 'row'\nshape.type = 'box'\nrepeat = { count = [3, 1], spacing = [2, 2] }");
  ASSERT_EQ(visviva("convert a.toml a.vvs").status, 0);
  EXPECT_EQ(visviva("check a.vvs --set 'body.row[1].mass=10' --set body.row.mass=2 --json").json().at("mass_kg"), 14);
  expect_failure("check a.vvs --set 'body.row.position=[0, 1, 0]'", 2, "all the copies in one place");
}

TEST_F(Program, ASnapshotUnderAnotherNameIsRecognized) {
  ASSERT_EQ(visviva("run point.toml --save saved.toml").status, 0);
  expect_failure("run saved.toml", 2, "is a snapshot, so its name must end in .vvs");
}

TEST_F(Program, ConvertsASceneToASnapshotAndBack) {
  const auto run = [&](const std::string& arguments) { return visviva("run " + arguments + " --json").json(); };
  ASSERT_EQ(visviva("convert " + everything + " start.vvs").status, 0);
  EXPECT_EQ(run("start.vvs --save later.vvs")["state_hash"], run(everything)["state_hash"]);
  ASSERT_EQ(visviva("convert later.vvs copy.vvs").status, 0);
  EXPECT_TRUE(folder_.read("copy.vvs") == folder_.read("later.vvs"));

  const Outcome back = visviva("convert later.vvs later.toml");
  ASSERT_EQ(back.status, 0) << back.err;
  EXPECT_THAT(back.err, HasSubstr("the changes to come are left out"));
  const nlohmann::json report = run("later.toml --duration 0.5");
  EXPECT_EQ(report["bodies"], 12);
  EXPECT_NEAR(report["joints"]["driver"]["position"], 15, 0.1);
  const std::vector<std::string> puck = split(visviva("run later.toml --only puck --csv -").lines().back(), ',');
  EXPECT_NEAR(std::stod(puck[2]), 8, 0.04);
}

TEST_F(Program, ObjectsThatWereSavedWithNoNameGetOne) {
  World world;
  const Body body = world.add_body({.shape = Box{}});
  world.add_joint({.type = JointType::Hinge, .between = {"world", body}});
  write_snapshot(world, folder_ / "a.vvs");
  EXPECT_THAT(visviva("run a.vvs --duration 0 --csv -").out, HasSubstr("0,body1,"));
  EXPECT_TRUE(visviva("run a.vvs --duration 0 --json").json()["joints"].contains("joint1"));
}

}  // namespace
}  // namespace visviva::detail

#endif
