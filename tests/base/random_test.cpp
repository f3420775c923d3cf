#include "base/random.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace visviva::detail {
namespace {

TEST(RandomStream, IsUniformAndUncorrelatedAcrossCountersAndSeeds) {
  constexpr int count = 200'000;
  double uniform = 0;
  double correlation = 0;
  for (int i = 0; i < count; ++i) {
    RandomStream random(1, 0, i);
    const double x = random.normal();
    const double others = random.normal() + RandomStream(1, 0, i + 1).normal() + RandomStream(2, 0, i).normal();
    correlation += x * others / count;
    uniform += random.uniform(2, 4) / count;
  }
  EXPECT_NEAR(uniform, 3, 0.005);
  EXPECT_NEAR(correlation, 0, 0.015);
}

TEST(RandomStream, NormalNumbersFollowTheErrorFunctionIntoTheTails) {
  constexpr int count = 4'000'000;
  constexpr int bins = 36;
  const auto share_below = [](int bin) {
    if (bin == 0 || bin == bins) return bin == 0 ? 0.0 : 1.0;
    return std::erfc((4.5 - bin / 4.0) / std::numbers::sqrt2) / 2;
  };
  std::vector<double> found(bins);
  RandomStream random(3);
  for (int i = 0; i < count; ++i) ++found[std::clamp(static_cast<int>((random.normal() + 4.5) * 4), 0, bins - 1)];
  for (int bin = 0; bin < bins; ++bin) {
    const double expected = count * (share_below(bin + 1) - share_below(bin));
    EXPECT_NEAR(found[bin], expected, 4 * std::sqrt(expected)) << bin;
  }
}

}  // namespace
}  // namespace visviva::detail
