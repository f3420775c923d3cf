#include "visviva/quantity.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <type_traits>

#include "visviva/unit_text.hpp"
#include "visviva/units.hpp"

using namespace visviva;
using namespace visviva::units;

namespace {

static_assert(sizeof(Length) == sizeof(double) && std::is_trivially_copyable_v<Length>);
static_assert(sizeof(Temperature) == sizeof(double) && std::is_trivially_copyable_v<Temperature>);
static_assert(Length{} == 0 * m && 1 * ft < 1 * m && 2 * m + 3 * m == 5 * m);
static_assert(std::is_same_v<decltype(m / ft * Hz * s), double>);
static_assert(std::is_same_v<decltype(kg * m / (s * s)), Force>);
static_assert(std::is_same_v<QuantityOf<1, 0, -1>, Speed>);
static_assert(std::is_same_v<decltype(MomentOfInertia{} * AngularAcceleration{}), Torque>);
static_assert(std::is_same_v<decltype(MomentOfInertia{} * AngularSpeed{}), AngularMomentum>);
static_assert(std::is_same_v<decltype(TorsionStiffness{} * Angle{}), Torque>);
static_assert(std::is_same_v<decltype(TorsionDamping{} * AngularSpeed{}), Torque>);
static_assert(!std::is_constructible_v<Length, double> && !std::is_constructible_v<double, Length>);
static_assert(!std::is_constructible_v<Energy, Torque> && !std::is_constructible_v<Torque, TorsionStiffness>);
static_assert(!std::is_constructible_v<AngularSpeed, Frequency> && !std::is_constructible_v<Frequency, AngularSpeed>);
static_assert(!std::is_constructible_v<Temperature, TemperatureDifference>);
static_assert(!std::is_constructible_v<TemperatureDifference, Temperature>);

TEST(Quantity, DoesArithmeticAcrossUnits) {
  Length length = 1 * yd;
  length += 2 * ft;
  length -= 12 * in;
  length *= 3;
  length /= 2;
  EXPECT_DOUBLE_EQ(length.in(ft), 6);
  EXPECT_DOUBLE_EQ((60 * mph).in(ft / s), 88);
  EXPECT_DOUBLE_EQ((1 / (4 * ms)).in(Hz), 250);
  EXPECT_EQ(-(2 * m), -2 * m);
}

// The factors of NIST Special Publication 811, appendix B, which gives seven digits.
TEST(Units, AgreeWithPublishedFactors) {
  const auto expect_factor = [](double actual, double published) { EXPECT_NEAR(actual / published, 1, 5e-7); };
  expect_factor(lbf.in(N), 4.448222);
  expect_factor(slug.in(kg), 14.59390);
  expect_factor(oz.in(kg), 2.834952e-2);
  expect_factor(hp.in(W), 745.6999);
  expect_factor(metric_hp.in(W), 735.4988);
  expect_factor(psi.in(Pa), 6894.757);
  expect_factor(kph.in(m / s), 0.2777778);
  expect_factor(knot.in(m / s), 0.5144444);
  expect_factor(deg.in(rad), 1.745329e-2);
  expect_factor(arcmin.in(rad), 2.908882e-4);
}

TEST(Units, KeepTheirDefiningRatios) {
  EXPECT_DOUBLE_EQ(mile.in(ft), 5280);
  EXPECT_DOUBLE_EQ(lb.in(grain), 7000);
  EXPECT_DOUBLE_EQ(mph.in(mile / hour), 1);
  EXPECT_DOUBLE_EQ(kWh.in(kW * hour), 1);
  EXPECT_DOUBLE_EQ(liter.in(cube(cm)), 1000);
  EXPECT_EQ((180 * deg).in(rad), std::numbers::pi);
}

TEST(Quantity, TurnsAndCyclesMeetOnlyByName) {
  EXPECT_NEAR((60 * rpm).in(rad / s), 6.283185, 1e-6);
  EXPECT_DOUBLE_EQ(to_frequency(60 * rpm).in(Hz), 1);
  EXPECT_DOUBLE_EQ(to_angular_speed(1 * Hz).in(rpm), 60);
}

TEST(Quantity, RotationalQuantitiesTakeTheirEverydaySpelling) {
  const Torque torque = 50 * N * m;
  const MomentOfInertia inertia = 2 * kg * m * m;
  const AngularMomentum momentum = 3 * kg * m * m / s;
  const TorsionStiffness stiffness = 1 * N * m / deg;
  EXPECT_EQ(torque.in(N * m), 50);
  EXPECT_EQ(torque + 5 * N * m, 55 * J / rad);
  EXPECT_EQ((torque / inertia).in(rad / s / s), 25);
  EXPECT_EQ((momentum / inertia).in(rad / s), 1.5);
  EXPECT_DOUBLE_EQ((stiffness * (10 * deg)).in(N * m), 10);
}

TEST(Temperature, IsAPointAndNotADifference) {
  const TemperatureDifference difference = 30 * degC - 20 * degC;
  EXPECT_NEAR(difference.in(K), 10, 1e-12);
  EXPECT_NEAR((15 * degC + 10 * K).in(degC), 25, 1e-12);
  EXPECT_NEAR((15 * degC - 10 * K).in(degC), 5, 1e-12);
  EXPECT_NEAR((difference + 15 * degC).in(degC), 25, 1e-12);
}

TEST(Temperature, ConvertsBetweenScales) {
  EXPECT_NEAR((212 * degF).in(degC), 100, 1e-12);
  EXPECT_NEAR((-40 * degC).in(degF), -40, 1e-12);
  EXPECT_EQ((0 * degC).in(K), 273.15);
  constexpr Temperature room = 300 * K;
  EXPECT_NEAR(room.in(degC), 26.85, 1e-12);
  EXPECT_LT(20 * degC, 300 * K);
  EXPECT_EQ(room.absolute(), 300 * K);
}

TEST(Quantity, RootsAndPowersCarryTheUnit) {
  EXPECT_EQ(sqrt(square(3 * m) + square(4 * m)), 5 * m);
  EXPECT_EQ(sqrt(8 * m / (2 * m / s / s)), 2 * s);
  EXPECT_EQ(cbrt(cube(3 * m)), 3 * m);
  EXPECT_EQ(abs(-2 * kg), 2 * kg);
  EXPECT_EQ(min(1 * ft, 1 * m), 1 * ft);
  EXPECT_EQ(max(1 * ft, 1 * m), 1 * m);
}

TEST(Quantity, TrigonometryTakesAndGivesAngles) {
  EXPECT_DOUBLE_EQ(sin(30 * deg), 0.5);
  EXPECT_DOUBLE_EQ(cos(60 * deg), 0.5);
  EXPECT_DOUBLE_EQ(tan(45 * deg), 1);
  EXPECT_DOUBLE_EQ(visviva::asin(0.5).in(deg), 30);
  EXPECT_DOUBLE_EQ(visviva::acos(0.5).in(deg), 60);
  EXPECT_DOUBLE_EQ(visviva::atan2(1, -1.0).in(deg), 135);
  EXPECT_DOUBLE_EQ(atan2(-1 * ft, -12 * in).in(deg), -135);
}

TEST(Quantity, LeavesTheStandardFunctionsUsable) {
  using std::max;
  static_assert(std::is_same_v<decltype(asin(0.5) + atan2(1.0, 2.0) + sqrt(2.0) + sin(1.0)), double>);
  EXPECT_EQ(max(2 * m, 3 * m), 3 * m);
  EXPECT_EQ(std::clamp(5 * m, 1 * m, 2 * m), 2 * m);
}

}  // namespace
