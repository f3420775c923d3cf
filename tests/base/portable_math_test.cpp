#include "base/portable_math.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <random>

#include "base/linear.hpp"

namespace visviva::detail {
namespace {

using Limits = std::numeric_limits<double>;
using Precise = long double;

// The error in units in the last place. Zeros, infinities and NaN must match exactly.
double ulps(double actual, Precise exact) {
  const auto rounded = static_cast<double>(exact);
  if (std::isnan(rounded) || std::isnan(actual)) return std::isnan(rounded) == std::isnan(actual) ? 0 : Limits::max();
  if (std::signbit(actual) != std::signbit(rounded)) return Limits::max();
  if (std::isinf(rounded) || exact == 0) return actual == rounded ? 0 : Limits::max();
  const double ulp = std::ldexp(1.0, std::max(std::ilogb(rounded), -1022) - 52);
  return static_cast<double>(std::abs(static_cast<Precise>(actual) - exact) / static_cast<Precise>(ulp));
}

// Where long double is only a double, the reference has an error of its own.
constexpr double reference_error = std::numeric_limits<Precise>::digits > Limits::digits ? 0 : 1;

struct Function {
  const char* name;
  double (*ours)(double);
  Precise (*reference)(Precise);
  double max_ulps;
};

constexpr std::array functions{
    Function{"sin", portable::sin, [](Precise x) { return std::sin(x); }, 1},
    Function{"cos", portable::cos, [](Precise x) { return std::cos(x); }, 1},
    Function{"tan", portable::tan, [](Precise x) { return std::tan(x); }, 3},
    Function{"asin", portable::asin, [](Precise x) { return std::asin(x); }, 3},
    Function{"acos", portable::acos, [](Precise x) { return std::acos(x); }, 3},
    Function{"exp", portable::exp, [](Precise x) { return std::exp(x); }, 1},
    Function{"log", portable::log, [](Precise x) { return std::log(x); }, 1},
    Function{"cbrt", portable::cbrt, [](Precise x) { return std::cbrt(x); }, 1},
};

class PortableMath : public testing::Test {
 protected:
  static constexpr int samples = 10000;

  // The standard fixes the generator's output, but not that of its distributions.
  double within(double limit) { return (static_cast<double>(random_() >> 11U) * 0x1p-52 - 1) * limit; }
  double any_double() { return std::bit_cast<double>(random_()); }

  static void check(double x) {
    for (const Function& f : functions) {
      ASSERT_LE(ulps(f.ours(x), f.reference(static_cast<Precise>(x))), f.max_ulps + reference_error)
          << f.name << ' ' << std::hexfloat << x;
    }
  }

  static void check(double a, double b) {
    const auto precise_a = static_cast<Precise>(a);
    const auto precise_b = static_cast<Precise>(b);
    ASSERT_LE(ulps(portable::atan2(a, b), std::atan2(precise_a, precise_b)), 2 + reference_error)
        << std::hexfloat << a << ' ' << b;
    ASSERT_LE(ulps(portable::pow(a, b), std::pow(precise_a, precise_b)), 1.5 + reference_error)
        << std::hexfloat << a << ' ' << b;
  }

 private:
  std::mt19937_64 random_{1};
};

TEST_F(PortableMath, IsAccurateOverTheWholeRange) {
  for (int i = 0; i < samples && !HasFailure(); ++i) {
    for (const double x : {within(1), within(10), within(750), 1 + within(1e-6), any_double()}) check(x);
    check(within(3), within(3));
    check(within(100), std::round(within(150)));
    check(1 + within(0.45), within(2000));
    check(any_double(), within(1));
    check(any_double(), any_double());
  }
}

TEST_F(PortableMath, IsAccurateNextToMultiplesOfAQuarterTurn) {
  for (int k = 1; k < samples && !HasFailure(); ++k) check(k * (std::numbers::pi / 2));
  check(std::ldexp(6381956970095103.0, 797));  // the double that comes closest to one
}

TEST_F(PortableMath, TreatsSpecialValuesAsTheCLibraryDoes) {
  constexpr std::array sizes{
      0.0,           Limits::denorm_min(), Limits::min(),      0.5, 1.0, 2.0, 3.0, 709.78, 745.0, 0x1p53,
      Limits::max(), Limits::infinity(),   Limits::quiet_NaN()};
  for (const double a : sizes) {
    for (const double signed_a : {a, -a}) {
      check(signed_a);
      for (const double b : sizes) {
        check(signed_a, b);
        check(signed_a, -b);
      }
    }
  }
}

TEST_F(PortableMath, GivesExactAnswersExactly) {
  for (double n = 1; n <= 1000; ++n) {
    ASSERT_EQ(portable::cbrt(-n * n * n), -n);
    ASSERT_EQ(portable::pow(n, 3), n * n * n);
    ASSERT_EQ(portable::pow(n * n, 0.5), n);
    ASSERT_EQ(portable::pow(2, -n), std::ldexp(1.0, -static_cast<int>(n)));
  }
}

// A change in this hash changes every simulation's state hash.
TEST_F(PortableMath, GivesTheSameBitsEverywhere) {
  std::uint64_t hash = 0;
  const auto add = [&](double x) { hash = (std::rotl(hash, 5) ^ std::bit_cast<std::uint64_t>(x)) * 0x100000001b3U; };
  for (int i = 0; i < 1000; ++i) {
    const double x = within(i % 2 == 0 ? 1 : 512);
    const double y = within(8);
    for (const Function& f : functions) add(f.ours(x));
    add(portable::atan2(y, x));
    add(portable::pow(x, y));
  }
  EXPECT_EQ(hash, 260393016183545827U);
}

TEST(RotationBy, IsGoodToTheLastDigitsOnBothSidesOfItsSeries) {
  for (int i = 0; i < 1000; ++i) {
    const double angle = i / 2000.0;
    const Quatd rotation = rotation_by({0, angle, 0});
    EXPECT_NEAR(rotation.v.y, std::sin(angle / 2), 3e-16 * angle);
    EXPECT_NEAR(rotation.w, std::cos(angle / 2), 3e-16);
  }
}

}  // namespace
}  // namespace visviva::detail
