// Tires and suspension, against the closed forms of mechanics.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "vehicle/roads.hpp"

namespace visviva::test {
namespace {

TEST(Car, StandsAtItsHeightWithItsWeightShared) {
  World world = road(0.9, 0.7);
  const Car car = world.add_car({.mass = 1200 * kg, .front_weight_share = 0.55});
  run_for(world, 2);
  EXPECT_NEAR(magnitude(car.position()).in(m), 0, 1e-4);
  const std::vector<WheelState> wheels = car.wheels();
  ASSERT_EQ(wheels.size(), 4);
  for (int i = 0; i < 4; ++i) {
    EXPECT_NEAR(wheels[i].load.in(N), 600 * gravity * (i < 2 ? 0.55 : 0.45), 1);
    EXPECT_NEAR(wheels[i].motion.position.x.in(m), 2.65 * (i < 2 ? 0.45 : -0.55), 1e-4);
    EXPECT_NEAR(wheels[i].motion.position.y.in(m), 0.315, 1e-4);
    EXPECT_NEAR(wheels[i].motion.position.z.in(m), i % 2 == 0 ? -0.775 : 0.775, 1e-4);
  }
  EXPECT_TRUE(car.chassis().asleep());
}

TEST(Car, BouncesAtItsFrequencyAndDamping) {
  World world = road(0.9, 0.7);
  const Car car = world.add_car(
      {.suspension_frequency = 2 * Hz, .suspension_damping_ratio = 0.1, .position = Vec3{0, 0.03, 0} * m});
  const double rate = 4 * M_PI;
  const double damped = rate * std::sqrt(0.99);
  for (int step = 0; step < 90; ++step) {
    world.step();
    const double t = world.time().in(s);
    const double expected =
        0.03 * std::exp(-0.1 * rate * t) * (std::cos(damped * t) + 0.1 * rate / damped * std::sin(damped * t));
    EXPECT_NEAR(car.position().y.in(m), expected, 1e-3) << t;
  }
}

TEST(Car, SkidsAsFarAsTheFormulaSays) {
  for (const auto& [peak, locked] : {std::pair(0.6, 0.6), {1.0, 0.7}, {0.35, 0.3}}) {
    for (const Angle slope : {0 * deg, 10 * deg, -10 * deg}) {
      for (const Speed speed : {15 * m / s, 35 * m / s}) {
        World world = road(peak, locked, slope);
        const Car car = world.add_car({.abs = false, .rotation = incline(slope), .speed = speed, .brake = 1});
        const double v = speed.in(m / s);
        const double expected = v * v / (2 * gravity * (locked * cos(slope) + sin(slope)));
        EXPECT_NEAR(distance_to_stop(world, car) / expected, 1, 0.02) << peak << ' ' << slope << ' ' << speed;
      }
    }
  }
}

TEST(Car, LockedWheelsSlideStraightOnWhateverTheSteering) {
  World world = road(0.9, 0.6);
  const Car car = world.add_car({.abs = false, .speed = 25 * m / s, .brake = 1});
  run_for(world, 0.1);
  car.set_steer(20 * deg);
  distance_to_stop(world, car);
  EXPECT_NEAR(car.position().z.in(m), 0, 0.1);
}

TEST(Car, AbsUsesThePeakGripAndKeepsItSteering) {
  World world = road(1, 0.6);
  const Car straight = world.add_car({.speed = 30 * m / s, .brake = 1});
  const Car turning =
      world.add_car({.position = Vec3{0, 0, -10} * m, .speed = 30 * m / s, .brake = 1, .steer = 3 * deg});
  run_for(world, 1);
  for (const WheelState& wheel : straight.wheels()) EXPECT_NEAR(wheel.slip_ratio, -0.1, 0.03);
  EXPECT_LT(drift_of(turning), 0.1);
  distance_to_stop(world, straight);
  EXPECT_NEAR(straight.position().x.in(m) / (900 / (2 * gravity)), 1.025, 0.025);
  EXPECT_LT(turning.position().z.in(m), -13);
}

TEST(Car, CoastsAgainstDragAndRollingResistance) {
  for (const double speed : {3.0, 20.0, 60.0}) {
    World world = road(0.9, 0.7);
    world.set_air(AirDef{.density = 1.2 * kg / (m * m * m)});
    const Car car = world.add_car({.speed = speed * m / s, .gear = Gear::Neutral});
    run_for(world, 2);
    const double before = speed_of(car);
    const double measured = -1400 * acceleration_of(world, car, 1);
    const double v = (before + speed_of(car)) / 2;
    EXPECT_NEAR(measured / (0.6 * v * v * 2.2 * 0.3 + 0.012 * 1400 * gravity), 1, 0.005) << speed;
  }
}

TEST(Car, HeavyWheelsAddToTheMassThatCoasts) {
  World world = road(0.9, 0.7);
  const Car car = world.add_car({.wheel_inertia = 3 * kg * m * m, .speed = 20 * m / s, .gear = Gear::Neutral});
  run_for(world, 2);
  EXPECT_NEAR(acceleration_of(world, car, 2), -0.012 * gravity * 1400 / (1400 + 12 / (0.315 * 0.315)), 2e-4);
}

TEST(Car, ParkedItNeitherCreepsNorShakes) {
  for (const Angle slope : {0 * deg, 5 * deg, 15 * deg}) {
    for (const Angle yaw : {0 * deg, 180 * deg, 90 * deg, 40 * deg}) {
      World world = road(0.9, 0.9, slope, {.sleep = false});
      const Car car = world.add_car({.mass = 1500 * kg, .rotation = incline(slope) * heading(yaw), .brake = 1});
      run_for(world, 5);
      const Vector3<Length> settled = car.position();
      double fastest = 0;
      for (int step = 0; step < 3600; ++step) {
        world.step();
        fastest = std::max(fastest, speed_of(car) + magnitude(car.chassis().angular_velocity()).in(rad / s));
      }
      EXPECT_LT(magnitude(car.position() - settled).in(mm), 0.1) << slope << ' ' << yaw;
      EXPECT_LT(fastest, 1e-4) << slope << ' ' << yaw;
    }
  }
}

TEST(Car, TheHandbrakeHoldsOnlyWhatTheRearTiresCan) {
  // Facing uphill, they carry 0.4 cos θ + (0.55 / 2.65) sin θ of the weight, which at μ = 0.6 holds up to 15.3°.
  for (const Angle slope : {14 * deg, 18 * deg}) {
    World world = road(0.6, 0.6, slope);
    const Car car = world.add_car({.rolling_resistance = 0, .rotation = incline(slope), .handbrake = 1});
    run_for(world, 4);
    EXPECT_EQ(speed_of(car) > 0.1, slope > 15 * deg);
  }
}

TEST(Car, SlowlyItTurnsAroundAckermannsCenter) {
  World world = road(0.9, 0.7);
  const Car car =
      world.add_car({.rolling_resistance = 0, .speed = 1 * m / s, .steer = 25 * deg, .gear = Gear::Neutral});
  run_for(world, 3);
  const std::vector<WheelState> wheels = car.wheels();
  EXPECT_NEAR((wheels[0].steer + wheels[1].steer).in(deg), 50, 1e-9);
  EXPECT_NEAR(1 / tan(wheels[1].steer) - 1 / tan(wheels[0].steer), 1.55 / 2.65, 1e-9);
  EXPECT_NEAR(car.speed().in(m / s) / yaw_rate_of(car), 2.65 / tan(wheels[0].steer) + 0.775, 0.02);
}

// The single-track model: δ = L / R + (1 / C_front − 1 / C_rear) a / g.
TEST(Car, UndersteersAsItsCorneringStiffnessesSay) {
  World world = road(1, 0.8);
  const Car car =
      world.add_car({.rolling_resistance = 0, .speed = 30 * m / s, .steer = 0.1 * deg, .gear = Gear::Neutral});
  run_for(world, 4);
  const double v = speed_of(car);
  EXPECT_NEAR(yaw_rate_of(car) * (2.65 / v + (1.5 - 1) / 17 * v / gravity) / (0.1 * deg).in(rad), 1, 0.02);
}

TEST(Car, LoadMovesToTheOutsideAndBarsLessenTheRoll) {
  std::vector<double> roll_per_g;
  for (const double anti_roll : {0.0, 1.0}) {
    World world = road(1, 0.8);
    const Car car = world.add_car({.rolling_resistance = 0,
                                   .suspension_frequency = 3 * Hz,
                                   .anti_roll = anti_roll,
                                   .speed = 15 * m / s,
                                   .steer = 3 * deg,
                                   .gear = Gear::Neutral});
    run_for(world, 3);
    const std::vector<WheelState> w = car.wheels();
    const double lateral = speed_of(car) * yaw_rate_of(car);
    EXPECT_NEAR((w[1].load + w[3].load - w[0].load - w[2].load).in(N) / (1400 * lateral * 0.55 / 0.775), 1, 0.04);
    roll_per_g.push_back((car.rotation() * Vec3{0, 0, -1}).y / lateral);
  }
  EXPECT_NEAR(roll_per_g[0] / roll_per_g[1], 2, 0.05);
}

TEST(Car, SettlesAfterAKickAtAnySpeed) {
  for (const Speed speed : {0.3 * kph, 5 * kph, 50 * kph, 180 * kph, 300 * kph}) {
    for (const double mass : {5.0, 1400.0, 20000.0}) {
      World world = road(0.95, 0.75);
      const Car car =
          world.add_car({.mass = mass * kg, .rolling_resistance = 0, .speed = speed, .gear = Gear::Neutral});
      car.chassis().set_angular_velocity(Vec3{0.2, std::min(0.2, speed.in(m / s) / 10), 0.1} * rad / s);
      run_for(world, 6);
      EXPECT_LT(magnitude(car.chassis().angular_velocity()).in(rad / s), 1e-3) << speed << ' ' << mass;
      EXPECT_NEAR(speed_of(car) / speed.in(m / s), 1, speed > 10 * kph ? 0.01 : 0.7) << speed << ' ' << mass;
    }
  }
}

TEST(Car, SteeredTooHardItPloughsOnAndDoesNotSpin) {
  for (const Speed speed : {50 * kph, 130 * kph}) {
    for (const double throttle : {0.0, 1.0}) {
      World world = road(0.95, 0.77);
      const Car car = world.add_car({.speed = speed, .throttle = throttle, .steer = 20 * deg});
      for (int step = 0; step < 240; ++step) {
        world.step();
        ASSERT_LT(drift_of(car), 0.3) << speed << ' ' << throttle;
        ASSERT_LT(magnitude(car.chassis().acceleration()).in(m / (s * s)), 1.1 * gravity);
      }
    }
  }
}

TEST(Car, LandsAndComesToRest) {
  World world = road(0.9, 0.7);
  const Car car = world.add_car({.position = Vec3{0, 2, 0} * m, .rotation = incline(8 * deg), .brake = 1});
  const Energy start = world.kinetic_energy() + world.potential_energy();
  for (int step = 0; step < 480; ++step) {
    world.step();
    ASSERT_LT(world.kinetic_energy() + world.potential_energy(), start + 10 * J);
  }
  EXPECT_NEAR(car.position().y.in(m), 0, 2e-3);
  EXPECT_TRUE(car.chassis().asleep());
}

}  // namespace
}  // namespace visviva::test
