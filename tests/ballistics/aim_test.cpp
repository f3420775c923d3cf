#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "support/random.hpp"
#include "support/refusal.hpp"
#include "visviva/visviva.hpp"

namespace visviva::test {
namespace {

using namespace units;

constexpr double pull = 9.80665;
constexpr Speed mps = m / s;

ProjectileDef at_speed(double speed) { return {.velocity = Vec3{speed, 0, 0} * mps}; }

template <class T>
T found(const std::optional<T>& value) {
  EXPECT_TRUE(value);
  return value.value_or(T{});
}

TEST(Aim, InAirDoesNotFollowShotsAtAbsurdTargets) {
  ProjectileDef ball = at_speed(50);
  ball.diameter = 7 * cm;
  ball.drag = 0.4;
  FlightConditions conditions;
  conditions.air = AirDef{};
  const AimTarget far{Vec3{1e9, 0, 0} * m};
  EXPECT_NEAR(aim(ball, far, conditions).shortfall.in(m), 1e9 - 50 * 50 / pull, 1);
  EXPECT_FALSE(slowest_shot(ball, far, conditions));
  EXPECT_FALSE(greatest_range(ball, Vec3{1, 1e9, 0} * m, conditions));
  EXPECT_REFUSED(aim(ball, {Vec3{0, -1e9, 0} * m}, conditions), "target", "more than 100 km below");
}

TEST(Aim, InAVacuumGivesTheTextbooksAngles) {
  const double root = std::sqrt(std::pow(50, 4) - pull * (pull * 100 * 100 + 2 * 20 * 50 * 50));
  const Aim result = aim(at_speed(50), {Vec3{60, 20, -80} * m});
  ASSERT_EQ(result.shots.size(), 2U);
  EXPECT_NEAR(tan(result.shots[0].elevation), (50 * 50 - root) / (pull * 100), 1e-8);
  EXPECT_NEAR(tan(result.shots[1].elevation), (50 * 50 + root) / (pull * 100), 1e-8);
  EXPECT_NEAR(result.shots[0].azimuth.in(rad), std::atan2(80, 60), 1e-12);
  EXPECT_EQ(result.shortfall, Length{});
}

TEST(Aim, InAVacuumHasTheTextbooksLimits) {
  for (const double height : {0.0, 40.0, -300.0}) {
    const double range = 50 / pull * std::sqrt(50 * 50 - 2 * pull * height);
    const GreatestRange farthest = found(greatest_range(at_speed(50), Vec3{0, height, 5} * m));
    EXPECT_NEAR(farthest.range.in(m), range, 1e-6);
    EXPECT_NEAR(tan(farthest.shot.elevation), 50 * 50 / (pull * range), 1e-4);
    EXPECT_NEAR(aim(at_speed(50), {Vec3{range + 7, height, 0} * m}).shortfall.in(m), 7, 1e-6);
    EXPECT_FALSE(aim(at_speed(50), {Vec3{range, height, 0} * m}).shots.empty());
    EXPECT_NEAR(magnitude(found(slowest_shot({}, {Vec3{90, height, 0} * m})).velocity).in(mps),
                std::sqrt(pull * (height + std::hypot(90, height))), 1e-6);
  }
  EXPECT_FALSE(greatest_range(at_speed(50), Vec3{5, 200, 0} * m));
  EXPECT_NEAR(aim(at_speed(50), {Vec3{0, 200, 0} * m}).shortfall.in(m), 200 - 50 * 50 / (2 * pull), 0.01);
}

TEST(Aim, IsStraightAtAFallingMonkey) {
  const Aim result = aim(at_speed(25), {.position = Vec3{40, 30, 0} * m, .acceleration = WorldDef{}.gravity});
  ASSERT_EQ(result.shots.size(), 1U);
  EXPECT_NEAR(tan(result.shots[0].elevation), 0.75, 1e-12);
  EXPECT_NEAR(result.shots[0].arrival.time.in(s), 2, 1e-8);
}

TEST(Aim, WithoutGravityLeadsTheTarget) {
  const FlightConditions space{.gravity = {}};
  const Aim result = aim(at_speed(5), {Vec3{40, 0, 0} * m, Vec3{0, 3, 0} * mps}, space);
  ASSERT_EQ(result.shots.size(), 1U);
  EXPECT_NEAR(result.shots[0].arrival.time.in(s), 10, 1e-7);
  EXPECT_NEAR(aim(at_speed(5), {Vec3{40, 0, 0} * m, Vec3{6, 0, 0} * mps}, space).shortfall.in(m), 40, 1e-9);
  EXPECT_FALSE(greatest_range(at_speed(5), Vec3{1, 0, 0} * m, space));
}

TEST(Aim, RefusesWhatCannotBeAimed) {
  EXPECT_REFUSED(aim({}, {Vec3{1, 0, 0} * m}), "velocity", "launch speed");
  EXPECT_REFUSED(aim(at_speed(5), {}), "target", "where the projectile starts");
  EXPECT_REFUSED(aim(at_speed(5), {Vec3{NAN, 0, 0} * m}), "target", "finite");
}

/// A gun of some kind, in some weather.
struct Gun {
  explicit Gun(Random& random) {
    const ProjectileDef kinds[] = {
        {.velocity = Vec3{random.between(2, 200), 0, 0} * mps},
        {.diameter = 12 * cm, .mass = 6 * kg, .velocity = Vec3{random.between(30, 450), 0, 0} * mps},
        {.diameter = 74 * mm,
         .mass = 145 * g,
         .velocity = Vec3{random.between(10, 50), 0, 0} * mps,
         .drag = 0.35,
         .spin = random.vector_of(1500 * rpm)},
        {.diameter = 4 * cm, .mass = 3 * g, .velocity = Vec3{random.between(10, 40), 0, 0} * mps, .drag = 0.45},
        {.velocity = Vec3{random.between(300, 900), 0, 0} * mps,
         .drag = DragModel::G7,
         .ballistic_coefficient = 0.3 * lb / square(in),
         .latitude = 40 * deg}};
    const std::uint32_t kind = random.below(std::size(kinds));
    def = kinds[kind];
    def.position = random.vector_of(50 * m);
    if (kind != 0)
      conditions.air = {.wind = Vec3{random.between(-4, 4), 0, random.between(-1, 1) * (kind == 3 ? 3 : 10)} * mps};
    if (random.one_in(8)) conditions.plane = WorldPlane::XY;
  }

  /// Fires at the shot's angles in a world at the default step, and measures between the two steps around its arrival.
  [[nodiscard]] Length miss(const Shot& shot, const AimTarget& target, std::optional<Speed> speed = {}) const {
    World world({.plane = conditions.plane}, {.threads = 1});
    world.set_air(conditions.air);
    ProjectileDef fired = def;
    fired.velocity = polar(speed.value_or(def.velocity.x), shot.elevation, shot.azimuth);
    const FlyingProjectile flying = world.add_projectile(fired);
    const Time step = world.definition().step;
    while (world.time() + step < shot.arrival.time) world.step();
    world.redefine({.step = max(shot.arrival.time - world.time(), 1 * ns), .plane = conditions.plane});
    world.step();
    return magnitude(flying.position() - target.position - target.velocity * world.time());
  }

  /// Returns how many shots there are.
  std::size_t expect_hits(const AimTarget& target) {
    const Aim result = aim(def, target, conditions);
    for (const Shot& shot : result.shots) worst = max(worst, miss(shot, target));
    EXPECT_LT(worst, 1 * cm);
    EXPECT_TRUE(
        std::ranges::is_sorted(result.shots, {}, [](const Shot& shot) { return std::round(shot.elevation.in(mrad)); }));
    EXPECT_EQ(result.shots.empty(), result.shortfall > Length{});
    return result.shots.size();
  }

  [[nodiscard]] Angle some_azimuth(Random& random) const {
    return (conditions.plane ? 180.0 * random.below(2) : random.between(-180, 180)) * deg;
  }

  ProjectileDef def;
  FlightConditions conditions;
  Length worst;
};

/// Runs a check on many guns, and records the widest miss.
template <class Check>
void for_guns(int count, const Check& check) {
  Length worst;
  for (int seed = 0; seed < count; ++seed) {
    SCOPED_TRACE(seed);
    Random random(static_cast<std::uint64_t>(seed));
    Gun gun(random);
    check(gun, random);
    worst = max(worst, gun.worst);
  }
  testing::Test::RecordProperty("widest_miss", to_string(worst));
}

TEST(AimedShots, FindAnyShotAgainFromWhereItWent) {
  for_guns(60, [](Gun& gun, Random& random) {
    ProjectileDef fired = gun.def;
    const Angle elevation = random.between(-85, 89) * deg;
    fired.velocity = polar(gun.def.velocity.x, elevation, gun.some_azimuth(random));
    const Time time = min(random.between(0.02, 2) * gun.def.velocity.x / standard_gravity, random.between(1, 50) * s);
    AimTarget target{Trajectory(fired, gun.conditions).at(time).position};
    if (random.one_in(2)) target.velocity = random.vector_of(0.4 * gun.def.velocity.x);
    if (gun.conditions.plane) target.velocity.z = {};
    target.position -= target.velocity * time;
    gun.expect_hits(target);
    const auto is_it = [&](const Shot& shot) { return angle_between(shot.velocity, fired.velocity) < 0.01 * deg; };
    EXPECT_TRUE(std::ranges::any_of(aim(gun.def, target, gun.conditions).shots, is_it));
  });
}

TEST(AimedShots, LandRightUpToTheGreatestRangeAndNoFarther) {
  for_guns(12, [](Gun& gun, Random& random) {
    const Vec3 outward = polar(1.0, {}, gun.some_azimuth(random));
    const Length level = found(greatest_range(gun.def, gun.def.position + outward * m, gun.conditions)).range;
    const Vector3<Length> base = gun.def.position + Vec3{0, random.between(-0.4, 0.2), 0} * level;
    const Length range = found(greatest_range(gun.def, base + outward * m, gun.conditions)).range;
    for (const double share : {0.9, 0.999, 0.999999})
      EXPECT_EQ(gun.expect_hits({base + outward * (share * range)}), 2U);
    EXPECT_GE(gun.expect_hits({base + outward * range}), 1U);
    for (const double share : {1.00001, 3.0}) {
      const Aim beyond = aim(gun.def, {base + outward * (share * range)}, gun.conditions);
      EXPECT_TRUE(beyond.shots.empty());
      EXPECT_NEAR(beyond.shortfall / range, share - 1, 1e-7);
    }
  });
}

TEST(AimedShots, HitStraightOverheadAndStraightBelow) {
  for_guns(12, [](Gun& gun, Random& random) {
    ProjectileDef upward = gun.def;
    upward.velocity = polar(gun.def.velocity.x, 90 * deg);
    const Length rise = found(Trajectory(upward, gun.conditions).apex()).position.y - gun.def.position.y;
    for (const double side : {1, -1})
      EXPECT_EQ(gun.expect_hits({gun.def.position + Vec3{0, side * random.between(0.1, 0.8), 0} * rise}), 2U);
    EXPECT_EQ(gun.expect_hits({gun.def.position + Vec3{0, 1.5, 0} * rise}), 0U);
  });
}

TEST(AimedShots, HitAtTheLeastSpeedAndAtNoLess) {
  for_guns(12, [](Gun& gun, Random& random) {
    const Vec3 outward = polar(1.0, {}, gun.some_azimuth(random));
    const Length range = found(greatest_range(gun.def, gun.def.position + outward * m, gun.conditions)).range;
    AimTarget target{gun.def.position + (outward * 0.6 + Vec3{0, random.between(-0.2, 0.2), 0}) * range};
    if (random.one_in(2)) target.velocity = outward * (random.between(-0.02, 0.05) * gun.def.velocity.x);
    const Shot slowest = found(slowest_shot(gun.def, target, gun.conditions));
    gun.worst = gun.miss(slowest, target, magnitude(slowest.velocity));
    EXPECT_LT(gun.worst, 1 * cm);
    gun.def.velocity = slowest.velocity * 0.9999;
    EXPECT_TRUE(aim(gun.def, target, gun.conditions).shots.empty());
  });
}

TEST(GreatestRange, IsNotBeatenByAnyElevation) {
  ProjectileDef ball{.diameter = 12 * cm, .mass = 6 * kg, .velocity = Vec3{400, 0, 0} * mps};
  const FlightConditions headwind{.air = AirDef{.wind = Vec3{-10, 0, 0} * mps}};
  const Length range = found(greatest_range(ball, Vec3{1, 0, 0} * m, headwind)).range;
  Length best;
  for (int tenths = 200; tenths < 450; ++tenths) {
    ball.velocity = polar(400 * mps, tenths * 0.1 * deg);
    best = max(best, found(Trajectory(ball, headwind).landing()).position.x);
  }
  EXPECT_NEAR((range - best).in(mm), 2, 2.01);
}

}  // namespace
}  // namespace visviva::test
