#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <sys/wait.h>

#include <cstdlib>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "io/scratch_folder.hpp"

namespace visviva::detail {

inline constexpr std::string_view thrown_point = R"([world]
gravity = "(0, -9.8, 0) m/s^2"
step = "0.1 s"
duration = "5 s"

[[point]]
name = "ball"
mass = "10 kg"
velocity = "(20, 0, 0) m/s"
)";

inline constexpr std::string_view dropped_crates = R"([world]
duration = 3

[[body]]
name = "ground"
type = "static"
shape = { type = "plane" }

[[body]]
name = "crate"
shape = { type = "box" }
position = [0, 1.5, 0]
repeat = { count = [4, 1, 3], spacing = [2, 0, 2] }
)";

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream in(text);
  for (std::string part; std::getline(in, part, separator);) parts.push_back(part);
  return parts;
}

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;

  [[nodiscard]] std::vector<std::string> lines() const { return split(out, '\n'); }
  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Runs the real program, from a POSIX shell, in a folder that holds point.toml and crates.toml.
class Program : public testing::Test {
 protected:
  Program() {
    folder_.write("point.toml", thrown_point);
    folder_.write("crates.toml", dropped_crates);
  }

  /// In `script`, the program is "$visviva".
  [[nodiscard]] Outcome shell(const std::string& script) const {
    const ScratchFolder streams;
    const std::string command = "visviva='" VISVIVA_PROGRAM "'; cd '" + folder_.path().string() + "' && (" + script +
                                ") >'" + (streams / "out").string() + "' 2>'" + (streams / "err").string() + "'";
    const int status = std::system(command.c_str());  // NOLINT(concurrency-mt-unsafe): the tests have one thread
    return {WEXITSTATUS(status), streams.read("out"), streams.read("err")};
  }

  [[nodiscard]] Outcome visviva(const std::string& arguments) const { return shell("\"$visviva\" " + arguments); }

  void expect_failure(const std::string& arguments, int status, const std::string& message) const {
    const Outcome outcome = visviva(arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
    EXPECT_THAT(outcome.err, testing::HasSubstr(message)) << arguments;
  }

  ScratchFolder folder_;
};

}  // namespace visviva::detail
