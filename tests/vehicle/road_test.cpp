// The formulas, against sums worked by hand.
#include "visviva/road.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "support/refusal.hpp"
#include "visviva/units.hpp"

namespace visviva::test {
namespace {

using namespace units;

TEST(Road, ResistancesInFeetAndPounds) {
  const Density air = 0.00238 * slug / (ft * ft * ft);
  const Speed speed = 88 * ft / s;
  EXPECT_NEAR(aerodynamic_drag(air, speed, 20 * ft * ft, 0.4).in(lbf), 0.5 * 0.00238 * 88 * 88 * 20 * 0.4, 1e-9);
  EXPECT_LT(aerodynamic_drag(air, -speed, 20 * ft * ft, 0.4), Force{});
  EXPECT_NEAR(rolling_resistance(0.015, 4000 * lbf).in(lbf), 60, 1e-9);
  EXPECT_NEAR(rolling_resistance(0.015, 4000 * lbf, 60 * deg).in(lbf), 30, 1e-9);
  EXPECT_NEAR(grade_resistance(4000 * lbf, slope_of_grade(0.75)).in(lbf), 2400, 1e-9);
  EXPECT_NEAR(wheel_force(300 * lbf * ft, 1.2 * ft).in(lbf), 250, 1e-9);

  const RoadLoad load{4000 * lb, 0.4, 20 * ft * ft, 0.015, 0.8, {}, {}, air};
  EXPECT_NEAR(total_resistance(load, speed).in(lbf), 133.72288, 1e-5);
  EXPECT_NEAR(wheel_power(load, speed).in(hp), 133.72288 * 88 / 550, 1e-5);
  EXPECT_NEAR(engine_power(load, speed).in(hp), 133.72288 * 88 / 550 / 0.8, 1e-5);
}

TEST(Road, TopSpeed) {
  RoadLoad load{.drag_coefficient = 0.5, .frontal_area = 2 * m * m, .rolling_resistance = 0, .efficiency = 0.5};
  EXPECT_NEAR(top_speed(load, 200 * kW).in(m / s), std::cbrt(1e5 / 0.6125), 1e-9);
  load.slope = -30 * deg;
  EXPECT_NEAR(top_speed(load, 0 * kW).in(m / s), std::sqrt(700 * 9.80665 / 0.6125), 1e-9);
  load.slope = 30 * deg;
  load.drag_coefficient = 0;
  EXPECT_NEAR(top_speed(load, 200 * kW).in(m / s), 1e5 / (700 * 9.80665), 1e-9);
  load.slope = {};
  EXPECT_TRUE(std::isinf(top_speed(load, 1 * kW).in(m / s)));
}

TEST(Road, Stopping) {
  const Acceleration ten = 10 * m / (s * s);
  const Length never = -1 * m;
  EXPECT_NEAR(skid_distance(20 * m / s, 0.5, {}, ten).value_or(never).in(m), 40, 1e-12);
  EXPECT_NEAR(skid_distance(20 * m / s, 0.5, slope_of_grade(0.75), ten).value_or(never).in(m), 20, 1e-12);
  EXPECT_NEAR(skid_distance(20 * m / s, 1, slope_of_grade(-0.75), ten).value_or(never).in(m), 100, 1e-12);
  EXPECT_FALSE(skid_distance(20 * m / s, 0.7, slope_of_grade(-0.75)));
  EXPECT_NEAR(stopping_distance({20 * m / s, 0.8, {}, 1.5 * s, 0.5, ten}).value_or(never).in(m), 30 + 50, 1e-12);
  EXPECT_FALSE(stopping_distance({.speed = 1 * m / s, .braking = 0}));
}

TEST(Road, RefusesNonsense) {
  EXPECT_REFUSED(wheel_force(1 * N * m, 0 * m), "radius", "more than zero");
  EXPECT_REFUSED(skid_distance(1 * m / s, -1), "friction");
  EXPECT_REFUSED(skid_distance(1 * m / s, 1, 100 * deg), "slope");
  EXPECT_REFUSED(total_resistance({}, std::nan("") * m / s), "speed");
  EXPECT_REFUSED(top_speed({.efficiency = 0}, 1 * kW), "efficiency");
}

}  // namespace
}  // namespace visviva::test
