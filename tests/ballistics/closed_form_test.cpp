#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

#include "support/random.hpp"
#include "support/refusal.hpp"
#include "visviva/projectile.hpp"
#include "visviva/units.hpp"

namespace visviva::test {
namespace {

using namespace units;

constexpr double pull = 9.80665;
constexpr Speed mps = m / s;
constexpr Acceleration mps2 = mps / s;

TEST(StraightMotion, AnyThreeGiveTheOtherTwo) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Speed u = random.between(-20, 20) * mps;
    const Acceleration a = random.between(-10, 10) * mps2;
    const Time t = random.between(0.1, 10) * s;
    const StraightMotion truth{u * t + a * t * t / 2, u, u + a * t, a, t};
    for (unsigned given = 0; given < 32; ++given) {
      if (std::popcount(given) != 3) continue;
      const auto pick = [&](unsigned bit, auto value) {
        return (given & bit) != 0 ? std::optional(value) : std::nullopt;
      };
      const std::vector<StraightMotion> found = solve_motion(
          {pick(1, truth.displacement), pick(2, u), pick(4, truth.final_velocity), pick(8, a), pick(16, t)});
      const auto is_truth = [&](const StraightMotion& motion) {
        return abs(motion.displacement - truth.displacement) < 1 * um && abs(motion.time - t) < 1 * us &&
               abs(motion.initial_velocity - u) + abs(motion.final_velocity - truth.final_velocity) < 1e-6 * mps &&
               abs(motion.acceleration - a) < 1e-6 * mps2;
      };
      EXPECT_EQ(std::ranges::count_if(found, is_truth), 1) << trial << " " << given;
    }
  }
}

TEST(StraightMotion, AHeightIsPassedTwiceOnceOrNever) {
  const auto at_height = [](Length height) {
    return solve_motion({.displacement = height, .initial_velocity = 20 * mps, .acceleration = -10 * mps2});
  };
  const std::vector<StraightMotion> twice = at_height(15 * m);
  ASSERT_EQ(twice.size(), 2U);
  EXPECT_DOUBLE_EQ(twice[0].time.in(s), 1);
  EXPECT_DOUBLE_EQ(twice[1].time.in(s), 3);
  EXPECT_DOUBLE_EQ(twice[1].final_velocity.in(mps), -10);
  EXPECT_EQ(at_height(20 * m).size(), 1U);
  EXPECT_EQ(at_height(-25 * m).size(), 1U);
  EXPECT_TRUE(at_height(21 * m).empty());
}

TEST(StraightMotion, RefusesWhatDecidesNothing) {
  EXPECT_REFUSED(solve_motion({.displacement = 1 * m, .time = 1 * s}), "", "exactly three");
  EXPECT_REFUSED(solve_motion({.initial_velocity = mps, .final_velocity = mps, .acceleration = 0 * mps2}), "", "open");
  EXPECT_REFUSED(solve_motion({.displacement = 1 * m, .initial_velocity = mps, .time = -1 * s}), "time", "negative");
  EXPECT_TRUE(solve_motion({.initial_velocity = mps, .final_velocity = 2 * mps, .acceleration = 0 * mps2}).empty());
  EXPECT_EQ(solve_motion({.displacement = 6 * m, .initial_velocity = 2 * mps, .acceleration = 0 * mps2}).at(0).time,
            3 * s);
}

class RedBall : public Projectile {
 public:
  using Projectile::Projectile;
};

TEST(Projectile, IsLaunchedInThePlaneByAPolarVelocity) {
  constexpr double angle = std::numbers::pi / 8;
  const RedBall ball(Vec2{42, 42} * m, polar(5 * mps, angle * rad));
  const double across = 5 * std::cos(angle);
  const double upward = 5 * std::sin(angle) - 6 * pull;
  EXPECT_NEAR(ball.position(6 * s).x.in(m), 42 + 6 * across, 1e-12);
  EXPECT_NEAR(ball.position(6 * s).y.in(m), 42 + 30 * std::sin(angle) - 18 * pull, 1e-12);
  EXPECT_NEAR(ball.speed(6 * s).in(mps), std::hypot(across, upward), 1e-12);
  EXPECT_NEAR(ball.direction(6 * s).in(rad), std::atan2(upward, across), 1e-12);
}

TEST(Projectile, HasAnApexARangeAndAFlightTime) {
  const Projectile ball(Vec3{1, 15, 2} * m, polar(20 * mps, 30 * deg, 70 * deg), Vec3{0, -10, 0} * mps2);
  EXPECT_NEAR(ball.apex_time().in(s), 1, 1e-12);
  EXPECT_NEAR(ball.apex().y.in(m), 20, 1e-12);
  EXPECT_NEAR(ball.flight_time().in(s), 2, 1e-12);
  EXPECT_NEAR(ball.range().in(m), 20 * std::numbers::sqrt3, 1e-12);
  EXPECT_NEAR(ball.flight_time(0 * m).value_or(Time{}).in(s), 3, 1e-12);
  EXPECT_NEAR(ball.range(0 * m).value_or(Length{}).in(m), 30 * std::numbers::sqrt3, 1e-12);
  EXPECT_FALSE(ball.range(21 * m));
}

TEST(Projectile, FallsAlongAnyGravity) {
  const Projectile ball(Vec3{0, 0, 15} * m, Vec3{3, 4, -10} * mps, Vec3{0, 0, -10} * mps2);
  EXPECT_EQ(ball.apex(), ball.position());
  EXPECT_NEAR(ball.range(0 * m).value_or(Length{}).in(m), 5, 1e-12);
  EXPECT_FALSE(ball.flight_time(16 * m));
  EXPECT_REFUSED(Projectile({}, {}, {}).range(), "gravity", "never comes down");
  EXPECT_REFUSED(Projectile({}, Vec3{NAN, 0, 0} * mps), "velocity", "finite");
}

}  // namespace
}  // namespace visviva::test
