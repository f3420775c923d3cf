#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <iomanip>
#include <locale>
#include <random>
#include <sstream>
#include <string>

#include "visviva/error.hpp"
#include "visviva/unit_text.hpp"
#include "visviva/units.hpp"

using namespace visviva;
using namespace visviva::units;

namespace {

template <class... Items>
std::string streamed(const Items&... items) {
  struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  std::ostringstream out;
  out.imbue(std::locale(out.getloc(), new DecimalComma));
  (out << ... << items);
  return out.str();
}

TEST(Print, UsesSiUnits) {
  EXPECT_EQ(to_string(1.5 * km), "1500 m");
  EXPECT_EQ(to_string(Torque{50 * N * m}), "50 N m");
  EXPECT_EQ(to_string(0 * degC), "273.15 K");
  EXPECT_EQ(to_string(2 * Pa * s), "2 Pa s");
  EXPECT_EQ(to_string(2 * kg / (m * s * s * s)), "2 kg/(m s^3)");
  EXPECT_EQ(to_string(Vec3{20, 0, -0.5} * m / s), "(20, 0, -0.5) m/s");
  EXPECT_EQ(to_string(Vec2{1, 2}), "(1, 2)");
}

TEST(Print, UsesTheUnitAskedFor) {
  EXPECT_EQ(to_string(88 * ft / s, "mph"), "60 mph");
  EXPECT_EQ(to_string(68 * degF, "°C"), "20 °C");
  EXPECT_EQ(to_string(10 * K, "degF"), "18 degF");
  EXPECT_EQ(to_string(Vec3{1, 2, 3} * yd, "ft"), "(3, 6, 9) ft");
  EXPECT_THROW(to_string(3 * m, "kg"), Error);
  EXPECT_THROW(to_string(3 * m, "m)"), Error);
}

TEST(Print, FollowsTheStreamButNotItsLocale) {
  EXPECT_EQ(streamed(1.0 / 3 * m), "0.333333 m");
  EXPECT_EQ(streamed(std::fixed, std::setprecision(1), Vec2{1, 2.26} * N), "(1.0, 2.3) N");
  EXPECT_EQ(streamed(std::scientific, std::setprecision(1), 1500 * kg), "1.5e+03 kg");
  EXPECT_EQ(streamed(std::setw(7), 2.5 * s), "  2.5 s");
  EXPECT_EQ(streamed(Rotation::about({0, 0, 2}, 30 * deg)), "30 deg about (0, 0, 1)");
}

TEST(Print, ReadsBackExactly) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 2000; ++i) {
    const auto number = std::bit_cast<double>(random());
    if (!std::isfinite(number)) continue;
    const Vector3<AngularSpeed> spin = Vec3{number, 0, -number} * rad / s;
    ASSERT_EQ(parse<Frequency>(to_string(number * Hz)), number * Hz);
    ASSERT_EQ(parse<Vector3<AngularSpeed>>(to_string(spin)), spin);
  }
}

}  // namespace
