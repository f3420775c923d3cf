#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "vehicle/roads.hpp"

namespace visviva::test {
namespace {

constexpr double plain_push = 100 * 8 / 0.3 / 1000;

TEST(Drivetrain, PushesWithTorqueTimesRatioOverRadius) {
  for (const DrivenWheels drive : {DrivenWheels::Front, DrivenWheels::Rear, DrivenWheels::All}) {
    for (const DifferentialType differential : {DifferentialType::Open, DifferentialType::LimitedSlip}) {
      World world = road(1, 0.8);
      CarDef def = plain_car();
      def.drive = drive;
      def.differential = differential;
      def.efficiency = 0.9;
      def.speed = 8 * m / s;
      def.throttle = 0.5;
      const Car car = world.add_car(def);
      run_for(world, 2);
      EXPECT_NEAR(acceleration_of(world, car, 1), 0.5 * 0.9 * plain_push, 2e-3);
      const std::vector<WheelState> w = car.wheels();
      EXPECT_NEAR((w[0].drive_torque + w[1].drive_torque + w[2].drive_torque + w[3].drive_torque).in(N * m), 360, 1);
      EXPECT_EQ(w[0].drive_torque > 0 * N * m, drive != DrivenWheels::Rear);
      EXPECT_EQ(w[2].drive_torque > 0 * N * m, drive != DrivenWheels::Front);
    }
  }
}

TEST(Drivetrain, TheEnginesInertiaCountsByTheSquareOfTheRatio) {
  World world = road(1, 0.8);
  CarDef def = plain_car();
  def.engine_inertia = 0.3 * kg * m * m;
  def.slip_stiffness = 1000;
  def.speed = 8 * m / s;
  def.throttle = 1;
  const Car car = world.add_car(def);
  run_for(world, 2);
  EXPECT_NEAR(acceleration_of(world, car, 1), plain_push * 1000 / (1000 + 0.3 * 64 / 0.09), 3e-3);
}

TEST(Drivetrain, TheRedlineLimitsEachGear) {
  for (const auto& [gear, ratio] : {std::pair(Gear::First, 16), {Gear{2}, 8}, {Gear::Reverse, -16}}) {
    World world = road(1, 0.8);
    CarDef def = plain_car();
    def.engine_inertia.reset();
    def.gear = gear;
    def.throttle = 1;
    const Car car = world.add_car(def);
    run_for(world, 20);
    EXPECT_NEAR(car.speed().in(m / s), (8000 * rpm).in(rad / s) * 0.3 / ratio, 0.01);
    EXPECT_NEAR(car.drivetrain().engine_speed.in(rpm), 8000, 1);
  }
}

TEST(Drivetrain, TheAutomaticGoesUpThroughItsGearsAndComesDownToStop) {
  World world = road(0.95, 0.77);
  const Car car = world.add_car({.throttle = 1});
  std::vector<int> gears;
  int shifting = 0;
  for (int step = 0; step < 90 * 60; ++step) {
    world.step();
    const DrivetrainState state = car.drivetrain();
    if (gears.empty() || gears.back() != state.gear) gears.push_back(state.gear);
    shifting += state.shifting ? 1 : 0;
    ASSERT_LE(state.engine_speed.in(rpm), 6501);
  }
  EXPECT_EQ(gears, (std::vector{1, 2, 3, 4, 5, 6}));
  EXPECT_NEAR(shifting / 60.0, 5 * 0.3, 0.1);
  car.set_throttle(0);
  car.set_brake(0.3);
  run_for(world, 25);
  EXPECT_EQ(car.drivetrain().gear, 1);
  EXPECT_NEAR(car.drivetrain().engine_speed.in(rpm), 6500.0 / 8, 1);
  EXPECT_TRUE(car.chassis().asleep());
}

TEST(Drivetrain, TheClutchPartsTheEngine) {
  World world = road(1, 0.8);
  const Car car = world.add_car({.throttle = 1, .clutch = 1, .gear = Gear::First});
  run_for(world, 2);
  EXPECT_NEAR(speed_of(car), 0, 1e-4);
  EXPECT_NEAR(car.drivetrain().engine_speed.in(rpm), 6500, 1);
  car.set_clutch(0);
  run_for(world, 3);
  EXPECT_GT(speed_of(car), 8);
  EXPECT_NEAR(car.drivetrain().clutch_slip.in(rpm), 0, 1);
}

TEST(Drivetrain, WithNoThrottleTheEngineHoldsBack) {
  World world = road(1, 0.8);
  CarDef def = plain_car();
  def.engine_inertia = 0.01 * kg * m * m;
  def.idle_speed = 1000 * rpm;
  def.engine_braking = 30 * N * m;
  def.speed = 25 * m / s;
  const Car car = world.add_car(def);
  run_for(world, 2);
  const double drag = 30 * std::sqrt((car.drivetrain().engine_speed.in(rpm)-1000) / 7000);
  EXPECT_NEAR(acceleration_of(world, car, 0.1), -drag / 100 * plain_push, 0.01);
}

TEST(Drivetrain, AMotorHasItsTorqueFromRestAndThenItsPower) {
  World world = road(1.2, 1);
  const Car car = world.add_car({.rolling_resistance = 0,
                                 .slip_stiffness = 1000,
                                 .engine = EngineType::Electric,
                                 .power = 60 * kW,
                                 .torque = 150 * N * m,
                                 .engine_inertia = 1e-4 * kg * m * m,
                                 .efficiency = 1,
                                 .traction_control = false,
                                 .throttle = 1});
  const double mass = 1400 * 1.003;
  run_for(world, 1);
  EXPECT_NEAR(acceleration_of(world, car, 1), 150 * 2.2 * 4.1 / 0.315 / mass, 0.01);
  run_for(world, 5);
  const double before = speed_of(car);
  run_for(world, 2);
  EXPECT_NEAR(mass * (speed_of(car) * speed_of(car) - before * before) / 4, 60e3, 300);
  EXPECT_NEAR(car.drivetrain().engine_work / world.kinetic_energy(), 1, 0.01);

  const Energy kinetic = world.kinetic_energy();
  car.set_throttle(0);
  car.set_brake(0.2);
  distance_to_stop(world, car);
  EXPECT_NEAR(car.drivetrain().braking_work / kinetic, 1, 0.01);
}

// Front wheels that push with μ N lose load to the rear: a = μ g w / (1 + μ h / L).
TEST(Drivetrain, TractionControlUsesThePeakGrip) {
  for (const bool control : {true, false}) {
    World world = road(0.3, 0.15);
    const Car car =
        world.add_car({.rolling_resistance = 0, .traction_control = control, .throttle = 1, .gear = Gear::First});
    run_for(world, 2);
    const auto limit = [](double grip) { return grip * gravity * 0.6 / (1 + grip * 0.55 / 2.65); };
    const double measured = acceleration_of(world, car, 0.5);
    EXPECT_NEAR(measured, limit(control ? 0.3 : 0.15 + 0.15 * (1 - car.wheels()[0].slip_ratio)), 0.06);
    EXPECT_EQ(car.wheels()[0].slip_ratio > 0.5, !control);
  }
}

TEST(Drivetrain, WithOneSideOnIceOnlyALimitedSlipDifferentialPulls) {
  for (const bool control : {false, true}) {
    for (const DifferentialType differential : {DifferentialType::Open, DifferentialType::LimitedSlip}) {
      World world;
      world.set_material({.friction = 1});
      world.set_material({.name = "slick", .friction = 0.01});
      for (const double side : {-1, 1})
        world.add_body({.type = BodyType::Static,
                        .shape = Box{Vec3{200, 1, 10} * m},
                        .material = side < 0 ? "slick" : "default",
                        .position = Vec3{0, -0.5, 5 * side} * m});
      CarDef def = plain_car();
      def.engine_inertia.reset();
      def.differential = differential;
      def.differential_lock = 0.5;
      def.differential_preload = {};
      def.traction_control = control;
      def.gear = Gear::First;
      def.throttle = 1;
      const Car car = world.add_car(def);
      run_for(world, 1.5);
      // The gripping wheel gets as much as the other, or (1 + 0.5) / (1 − 0.5) times that. Traction control
      // keeps some of the grip for holding the car straight.
      const double slipping = 0.1 * car.wheels()[0].load.in(N) / 1000;
      EXPECT_NEAR(acceleration_of(world, car, 0.5) / slipping, differential == DifferentialType::Open ? 2 : 4,
                  control ? 0.4 : 0.15);
    }
  }
}

TEST(Engine, ItsCurvePassesThroughTheBrochuresPeaks) {
  for (const double torque_rpm : {1800.0, 4000.0, 5000.0}) {
    const CarDef def{.power = 140 * kW,
                     .power_speed = 6000 * rpm,
                     .torque = 260 * N * m,
                     .torque_speed = torque_rpm * rpm,
                     .redline = 7000 * rpm};
    EXPECT_NEAR(engine_torque(def, torque_rpm * rpm).in(N * m), 260, 1e-9);
    EXPECT_NEAR(power(engine_torque(def, 6000 * rpm), 6000 * rpm).in(kW), 140, 1e-9);
    for (int revs = 0; revs <= 7000; revs += 50) {
      const Torque torque = engine_torque(def, revs * rpm);
      EXPECT_TRUE(torque > 100 * N * m && torque <= 260 * N * m && power(torque, revs * rpm) < 140.001 * kW) << revs;
    }
    EXPECT_EQ(engine_torque(def, 7001 * rpm), Torque{});
  }
  const CarDef measured{.torque_curve = {{1000 * rpm, 100 * N * m}, {3000 * rpm, 200 * N * m}}};
  EXPECT_NEAR(engine_torque(measured, 1500 * rpm).in(N * m), 125, 1e-9);
}

TEST(Engine, AnyPartOfABrochureMakesAWholeOne) {
  const CarDef diesel{.power = 110 * kW,
                      .power_speed = 4000 * rpm,
                      .torque = 340 * N * m,
                      .torque_speed = 1750 * rpm,
                      .redline = 4800 * rpm};
  const CarDef racer{.power = 200 * hp,
                     .power_speed = 7000 * rpm,
                     .torque = 205 * N * m,
                     .torque_speed = 6400 * rpm,
                     .redline = 7400 * rpm};
  for (const CarDef& whole : {diesel, racer}) {
    for (unsigned given = 0; given < 32; ++given) {
      CarDef def = whole;
      if ((given & 1U) == 0) def.power.reset();
      if ((given & 2U) == 0) def.power_speed.reset();
      if ((given & 4U) == 0) def.torque.reset();
      if ((given & 8U) == 0) def.torque_speed.reset();
      if ((given & 16U) == 0) def.redline.reset();
      const CarDef full = with_defaults(def);
      EXPECT_EQ(full.power, def.power ? def.power : full.power);
      EXPECT_EQ(with_defaults(full).torque, full.torque) << given;
    }
  }
}

}  // namespace
}  // namespace visviva::test
