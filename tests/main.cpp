// The entry point of every test program.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

namespace {

// RapidCheck is configured only through the environment, and picks a random seed unless given one. Of two settings the
// later counts, so RC_PARAMS="seed=7" still chooses another.
void seed_property_tests() {
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread exists yet
  const char* given = std::getenv("RC_PARAMS");
  const std::string parameters = std::string("seed=1 ") + (given != nullptr ? given : "");
#ifdef _WIN32
  _putenv_s("RC_PARAMS", parameters.c_str());
#else
  setenv("RC_PARAMS", parameters.c_str(), 1);
#endif
  // NOLINTEND(concurrency-mt-unsafe)
}

}  // namespace

int main(int argc, char** argv) {
  seed_property_tests();
  testing::InitGoogleMock(&argc, argv);
  return RUN_ALL_TESTS();
}
