#ifndef _WIN32

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <string>
#include <thread>

#include "cli/program.hpp"

namespace visviva::detail {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Program, NoOutputReplacesAFileThatTheSceneReads) {
  folder_.write("hill.csv", "0,1\n1,2\n");
  folder_.write("arm.urdf", "<robot name='arm'><link name='base'/></robot>");
  folder_.write("a.toml", R"(body = [{ type = "static", shape = { type = "heightfield", file = "hill.csv" } }]
sensor = [{ name = "hill", type = "range" }]
import = [{ file = "arm.urdf", fixed = true }])");
  expect_failure("run a.toml --duration 0 --csv ./hill.csv", 2, "hill.csv would replace a file that was just read");
  expect_failure("run a.toml --duration 0 --out .", 2, "hill.csv would replace");
  expect_failure("convert a.toml arm.urdf", 2, "arm.urdf would replace");
  std::filesystem::create_directory(folder_ / "out");
  expect_failure("run a.toml --duration 0 --out out --csv out/hill.csv", 2, "would be written by two outputs");
  EXPECT_EQ(folder_.read("hill.csv"), "0,1\n1,2\n");
  EXPECT_THAT(folder_.read("arm.urdf"), HasSubstr("name='arm'"));
}

TEST_F(Program, TwoThingsCannotShareADestination) {
  expect_failure("run point.toml --csv a --events ./a", 2, "are the same file");
  expect_failure("run point.toml --csv - --events -", 2, "are the same file");
  expect_failure("run point.toml --csv - --json", 2, "cannot both use standard output");
  expect_failure("run point.toml --csv /dev/stdout --json", 2, "cannot both use standard output");
  expect_failure("run point.toml --csv ./point.toml", 2, "would replace the scene file");
  EXPECT_EQ(folder_.read("point.toml"), thrown_point);
}

TEST_F(Program, TheNullDeviceTakesEverything) {
  EXPECT_EQ(visviva("run point.toml --csv /dev/null --events /dev/null --json >/dev/null").status, 0);
  EXPECT_TRUE(std::filesystem::is_character_file("/dev/null"));
}

TEST_F(Program, WritesIntoANamedPipe) {
  const Outcome outcome = shell(R"(mkfifo pipe; "$visviva" run point.toml --csv pipe >/dev/null & cat pipe; wait)");
  EXPECT_EQ(outcome.lines().size(), 52);
  EXPECT_TRUE(std::filesystem::is_fifo(folder_ / "pipe"));
}

TEST_F(Program, AnUnwritableOutputFailsBeforeTheRun) {
  expect_failure("run point.toml --duration 1e12 --csv a.csv --events none/b.csv", 1, "none/b.csv: cannot be written");
  EXPECT_THAT(folder_.names(), ElementsAre("crates.toml", "point.toml"));
}

TEST_F(Program, AFullDeviceFailsAndSparesTheOtherOutput) {
  if (!std::filesystem::exists("/dev/full")) GTEST_SKIP() << "there is no /dev/full";
  folder_.write("a.csv", "old");
  expect_failure("run point.toml --csv a.csv --events /dev/full", 1, "No space left");
  EXPECT_EQ(folder_.read("a.csv"), "old");
  for (const std::string command :
       {"run point.toml", "run point.toml --csv -", "run point.toml --json", "check point.toml", "info", "--help"}) {
    expect_failure(command + " >/dev/full", 1, "standard output: cannot be written");
  }
}

TEST_F(Program, AWriteThatFailsHalfwayKeepsTheOldFile) {
  folder_.write("a.csv", "old");
  EXPECT_EQ(shell(R"(ulimit -f 8; "$visviva" run crates.toml --csv a.csv)").status, 1);
  EXPECT_EQ(folder_.read("a.csv"), "old");
  EXPECT_THAT(folder_.names(), ElementsAre("a.csv", "crates.toml", "point.toml"));
}

TEST_F(Program, AClosedStandardOutputIsAFailedWrite) {
  expect_failure("run point.toml --csv a.csv --events - >&-", 1, "standard output");
  const Outcome piped =
      shell(R"(("$visviva" run point.toml --duration 1e9 --csv - --events a.csv; echo "status $?" >&2) | head -1)");
  EXPECT_THAT(piped.err, HasSubstr("status 1\n"));
  EXPECT_THAT(folder_.names(), ElementsAre("crates.toml", "point.toml"));
}

TEST_F(Program, AnInterruptionFinishesTheStepAndLeavesWholeOutputs) {
  const std::string scene = folder_ / "point.toml";
  const std::string output = folder_ / "a.csv";
  const std::string snapshot = folder_ / "a.vvs";
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    for (const char* name : {"a.csv", "a.vvs"}) folder_.write(name, "old");
    const pid_t child = fork();
    ASSERT_GE(child, 0);
    if (child == 0) {
      std::signal(signal, SIG_DFL);
      execl(VISVIVA_PROGRAM, "visviva", "run", scene.c_str(), "--duration=1e12", "--every=1000000", "--csv",
            output.c_str(), "--save", snapshot.c_str(), nullptr);
      _exit(127);
    }
    int status = 0;
    while (folder_.names().size() == 4) {  // until the temporary file appears
      ASSERT_EQ(waitpid(child, &status, WNOHANG), 0);
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    kill(child, signal);
    waitpid(child, &status, 0);
    EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == signal);
    EXPECT_THAT(folder_.names(), ElementsAre("a.csv", "a.vvs", "crates.toml", "point.toml"));
    const std::vector<std::string> last = split(split(folder_.read("a.csv"), '\n').back(), ',');
    const nlohmann::json saved = visviva("check a.vvs --json").json();
    ASSERT_EQ(last.size(), 15U);
    EXPECT_GT(saved["time_s"], 0);
    EXPECT_EQ(saved["time_s"], std::stod(last[0]));
    EXPECT_NEAR(saved["duration_s"], 1e12 - std::stod(last[0]), 1e-3);
  }
}

}  // namespace
}  // namespace visviva::detail

#endif
