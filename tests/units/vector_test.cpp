#include "visviva/vector.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <optional>
#include <type_traits>

#include "units/near.hpp"
#include "visviva/units.hpp"

using namespace visviva;
using namespace visviva::units;
using visviva::test::is_near;

namespace {

static_assert(std::is_aggregate_v<Vector3<Length>> && std::is_trivially_copyable_v<Vector3<Length>>);
static_assert(sizeof(Vector3<Length>) == 3 * sizeof(double));
static_assert(Vector3<Length>{} == Vec3{0, 0, 0} * m);
static_assert(std::is_same_v<decltype(Vec3{} * m / s), Vector3<Speed>> &&
              std::is_same_v<decltype(Vec2{} * m / ft), Vec2>);
static_assert(!std::is_convertible_v<Vector3<Torque>, Vector3<Energy>>);
static_assert(!std::is_convertible_v<Vector3<Frequency>, Vector3<AngularSpeed>>);
static_assert(!std::is_convertible_v<Vector3<Length>, Vector2<Length>>);

TEST(Vector, CarriesOneUnit) {
  Vector3<Length> v = Vec3{1, 2, 3} * km;
  v += Vec3{3, 2, 1} * km;
  v -= Vec2{1, 2} * km;
  v *= 4;
  v /= 2;
  EXPECT_EQ(v.in(m), (Vec3{6000, 4000, 8000}));
  EXPECT_EQ(-v / (2 * s), (Vec3{-3, -2, -4} * km / s));
  EXPECT_EQ(from_si<Vector3<Length>>(to_si(v)), v);
  EXPECT_EQ((2 * (Vec2{1, 2} * kg) - Vec2{1, 1} * kg).in(g), (Vec2{1000, 3000}));
}

TEST(Vector, ProductsMultiplyTheUnits) {
  EXPECT_EQ(dot(Vec3{1, 2, 3} * N, Vec3{4, -5, 6} * m), 12 * J);
  EXPECT_EQ(cross(Vec3{1, 2, 3} * m, Vec3{4, 5, 6} * m), (Vec3{-3, 6, -3} * m * m));
  EXPECT_EQ(dot(Vec2{1, 2} * N, Vec2{3, 4}), 11 * N);
  EXPECT_EQ(cross(Vec2{1, 2}, Vec2{3, 4}), -2);
}

TEST(Vector, HasMagnitudeAndDirectionAtAnyScale) {
  for (const double scale : {1.0, 1e300, 1e-300}) {
    EXPECT_DOUBLE_EQ(magnitude(Vec3{2, -3, 6} * scale * m).in(m), 7 * scale);
    EXPECT_TRUE(is_near(direction(Vec3{0, 3, -4} * scale * m), {0, 0.6, -0.8}));
  }
  EXPECT_EQ(magnitude(Vec2{3, 4} * N), 5 * N);
  EXPECT_EQ(direction(Vec2{3, 4} * N), (Vec2{0.6, 0.8}));
  EXPECT_EQ(direction(Vector3<Speed>{}), Vec3{});
}

TEST(Vector, AngleBetweenIsAccurateWhenTiny) {
  EXPECT_DOUBLE_EQ(angle_between(Vec3{1, 0, 0} * m, Vec3{1, 1e-12, 0} * N).in(rad), 1e-12);
  EXPECT_DOUBLE_EQ(angle_between(Vec2{1, 0}, Vec2{-1, -1}).in(deg), 135);
}

TEST(Vector, FillsTheFieldsOfADefinition) {
  struct Definition {
    Vector3<Speed> velocity;
    std::optional<Vector3<Speed>> wind;
    Vector2<Speed> flat;
    Vector3<Torque> torque;
    std::optional<Vector3<MomentOfInertia>> inertia;
  };
  const Definition def{.velocity = polar(60 * mph, 30 * deg),
                       .wind = polar(60 * mph, 30 * deg),
                       .flat = polar(60 * mph, 30 * deg),
                       .torque = Vec3{0, 50, 0} * N * m,
                       .inertia = Vec3{1, 2, 3} * kg * m * m};
  EXPECT_TRUE(is_near(def.velocity.in(mph), {30 * std::sqrt(3.0), 30, 0}, 1e-13));
  EXPECT_EQ(def.wind, def.velocity);
  EXPECT_EQ(def.velocity, def.flat);
  EXPECT_EQ(def.torque.in(N * m), (Vec3{0, 50, 0}));
  EXPECT_EQ(def.inertia->in(kg * m * m), (Vec3{1, 2, 3}));
}

TEST(Polar, AzimuthTurnsRightHandedlyAboutY) {
  EXPECT_TRUE(is_near(polar(2 * m, 0 * deg, 0 * deg), Vec3{2, 0, 0} * m));
  EXPECT_TRUE(is_near(polar(2 * m, 0 * deg, 90 * deg), Vec3{0, 0, -2} * m));
  EXPECT_TRUE(is_near(polar(2, 90 * deg, 10 * deg), {0, 2, 0}));
}

TEST(Polar, ReadsBackInEveryQuadrant) {
  for (int azimuth = -170; azimuth < 180; azimuth += 20) {
    EXPECT_NEAR(to_polar(polar(5 * N, azimuth * deg)).angle.in(deg), azimuth, 1e-12);
    for (int elevation = -80; elevation <= 80; elevation += 40) {
      const Polar3<Force> read = to_polar(polar(5 * N, elevation * deg, azimuth * deg));
      EXPECT_NEAR(read.magnitude.in(N), 5, 1e-14);
      EXPECT_NEAR(read.elevation.in(deg), elevation, 1e-12);
      EXPECT_NEAR(read.azimuth.in(deg), azimuth, 1e-12);
    }
  }
}

TEST(Polar, IgnoresTheSignOfZero) {
  EXPECT_EQ(to_polar(Vec3{-1, 0, 0}).azimuth, 180 * deg);
  EXPECT_EQ(to_polar(-Vec2{1, 0}).angle, 180 * deg);
  EXPECT_EQ(to_polar(-Vec3{0, 1, 0}).azimuth, 0 * deg);
}

}  // namespace
