#include "base/spelling.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace visviva::detail {
namespace {

std::string nearest(const char* word) {
  const std::vector<std::string> keys{"mass", "material", "position", "rotation", "velocity", "angular_velocity", "N"};
  return nearest_spelling(word, keys);
}

TEST(Spelling, ForgivesSlips) {
  EXPECT_EQ(nearest("mas"), "mass");
  EXPECT_EQ(nearest("msas"), "mass");
  EXPECT_EQ(nearest("postion"), "position");
  EXPECT_EQ(nearest("VELOCITY"), "velocity");
  EXPECT_EQ(nearest("angularVelocity"), "angular_velocity");
  EXPECT_EQ(nearest("n"), "N");
}

TEST(Spelling, SuggestsNothingFarFetched) {
  EXPECT_EQ(nearest("color"), "");
  EXPECT_EQ(nearest("x"), "");
  EXPECT_EQ(nearest(""), "");
}

}  // namespace
}  // namespace visviva::detail
