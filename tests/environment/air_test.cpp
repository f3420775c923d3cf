#include <algorithm>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "joints/rig.hpp"
#include "support/data.hpp"
#include "support/refusal.hpp"

namespace visviva::test {
namespace {

constexpr double rho = 1.2;
constexpr auto kg_m3 = kg / (m * m * m);

World airy(const Vec3& wind = {}, double down = gravity, const MaterialDef& material = {}) {
  World world = laboratory(material, down);
  world.set_air(AirDef{.density = rho * kg_m3, .wind = wind * m / s});
  return world;
}

/// A ball of 1 kg, which drag slows by k v².
BodyDef ball(double k) {
  return {.shape = Sphere{}, .mass = 1 * kg, .drag_coefficient = 1, .drag_area = 2 * k / rho * m * m};
}

TEST(Atmosphere, MatchesTheIcaoTable) {
  const std::filesystem::path folder = test::data_folder(VISVIVA_SOURCE_DIR);
  std::ifstream file(folder / "ballistics" / "isa_icao1993.csv");
  if (!file) GTEST_SKIP() << folder << " has no table; set VISVIVA_DATA";
  int rows = 0;
  std::string line;
  for (std::getline(file, line); std::getline(file, line); ++rows) {
    std::ranges::replace(line, ',', ' ');
    std::istringstream cells(line);
    double height = 0;
    double geopotential = 0;
    cells >> height >> geopotential;
    for (const AirState& air : {air_at({}, height * m), air_at({.altitude = height * m})}) {
      std::istringstream rest(line.substr(static_cast<std::size_t>(cells.tellg())));
      for (const double value : {to_si(air.temperature), to_si(air.pressure), to_si(air.density),
                                 to_si(air.speed_of_sound), to_si(air.viscosity)}) {
        double expected = 0;
        rest >> expected;
        EXPECT_NEAR(value, expected, 2e-4 * expected) << line;
      }
    }
  }
  EXPECT_EQ(rows, 21);
}

TEST(Atmosphere, HumidAirIsLighterAndDragFollows) {
  for (const auto& [humidity, density] : {std::pair(0.0, 1.204), std::pair(1.0, 1.194)}) {
    World world = weightless();
    world.set_air(AirDef{.temperature = 20 * degC, .pressure = 101'325 * Pa, .humidity = humidity});
    EXPECT_NEAR(to_si(world.air_at({}).density), density, 0.0005);
    const Body body = world.add_body({.shape = Sphere{}, .mass = 10 * kg, .velocity = x_axis * 20 * m / s});
    run(world, 1);
    EXPECT_NEAR((1 / velocity(body).x - 1 / 20.0) * 2 * 10 / (0.47 * pi / 4), density, 0.0005);
  }
  EXPECT_NEAR(to_si(air_at({.temperature = 20 * degC}).speed_of_sound), 343.2, 0.1);
  EXPECT_NEAR(to_si(air_at({.temperature = 20 * degC, .humidity = 1}).speed_of_sound), 344.5, 0.1);
}

TEST(Atmosphere, AnyDayIsInHydrostaticBalance) {
  const AirDef day{.temperature = 35 * degC, .pressure = 80'000 * Pa, .altitude = 1500 * m};
  EXPECT_NEAR(to_si(air_at(day).pressure), 80'000, 1e-6);
  EXPECT_NEAR(air_at(day, 1000 * m).temperature.in(degC), 28.5, 0.01);
  for (const double height : {-1000.0, 0.0, 12'000.0, 40'000.0, 90'000.0}) {
    const double fall = to_si(air_at(day, (height - 1) * m).pressure - air_at(day, (height + 1) * m).pressure) / 2;
    const double weight =
        to_si(air_at(day, height * m).density) * 9.80665 / std::pow(1 + (height + 1500) / 6'356'766, 2);
    EXPECT_NEAR(fall, weight, 1e-6 * weight);
  }
  for (const double height : {-1e300, 1e7, 1e300})
    EXPECT_TRUE(std::isfinite(to_si(air_at({.humidity = 1}, height * m).density)));
}

TEST(Atmosphere, BadAirIsRefusedAndChangesNothing) {
  World world = airy();
  EXPECT_REFUSED(world.set_air(AirDef{.humidity = 50}), "humidity");
  EXPECT_REFUSED(world.set_air(AirDef{.temperature = 20 * K}), "temperature");
  EXPECT_REFUSED(world.set_air(AirDef{.altitude = 1 * m, .density = 1 * kg_m3}), "altitude", "density");
  EXPECT_REFUSED(air_at({}, NAN * m), "height");
  EXPECT_EQ(world.air_at(up * 5 * km).density, rho * kg_m3);
  world.set_air(std::nullopt);
  EXPECT_EQ(world.air_at({}).density, Density{});
}

TEST(Drag, AFallFollowsTheHyperbolicTangent) {
  for (const double terminal : {60.0, 8.0, 1.0, 0.2, 0.01}) {
    World world = airy();
    const Body body = world.add_body(ball(gravity / (terminal * terminal)));
    run(world, 10, [&] {
      const double phase = gravity * to_si(world.time()) / terminal;
      const double fall = terminal * terminal / gravity * (phase + std::log((1 + std::exp(-2 * phase)) / 2));
      ASSERT_NEAR(velocity(body).y / terminal / std::tanh(phase), -1, 0.001) << terminal;
      ASSERT_NEAR(position(body).y, -fall, 0.001 * fall + 1e-5) << terminal;
    });
  }
}

TEST(Drag, StopsABulletOrAFeatherAsItShould) {
  for (const auto& [k, speed] : {std::pair(0.001, 900.0), std::pair(10.0, 20.0), std::pair(1000.0, 900.0)}) {
    World world = airy({}, 0);
    const Body body = world.add_body(ball(k));
    body.set_velocity(x_axis * speed * m / s);
    run(world, 2, [&] {
      const double slowed = 1 + k * speed * to_si(world.time());
      ASSERT_NEAR(velocity(body).x * slowed / speed, 1, 0.001) << k;
      ASSERT_NEAR(position(body).x * k / std::log(slowed), 1, 0.005) << k;
    });
  }
}

TEST(Drag, AThrowInACrosswindMatchesAFineIntegration) {
  for (const double k : {0.006, 0.14, 3.0}) {
    const Vec3 wind{-3, 0, 6};
    World world = airy(wind);
    Vec3 v{25, 20, 0};
    Vec3 x;
    const Body body = world.add_body(ball(k));
    body.set_velocity(v * m / s);
    run(world, 3);
    const auto acceleration = [&](const Vec3& u) { return -gravity * up - k * magnitude(u - wind) * (u - wind); };
    for (int i = 0; i < 300'000; ++i) {
      const Vec3 middle = v + acceleration(v) * 0.5e-5;
      x += middle * 1e-5;
      v += acceleration(middle) * 1e-5;
    }
    EXPECT_TRUE(is_near(body.position(), x, 3e-4 * magnitude(x))) << k;
  }
}

TEST(Drag, FollowsTheAreaThatFacesTheFlow) {
  const Rotation turned = Rotation::about(z_axis, 30 * deg);
  World world = airy();
  const Body plate = world.add_body({.shape = Shape(Box{Vec3{2, 0.1, 1} * m}).placed({{}, turned}), .mass = 1 * kg});
  run(world, 5);
  const double area = 2 * std::sqrt(0.75) + 0.1 * 0.5;
  EXPECT_TRUE(is_near(plate.velocity(), up * -std::sqrt(2 * gravity / (rho * 1.05 * area)), 1e-4));
}

TEST(Drag, IsLessInThinAirAndGivesNoBuoyancy) {
  World world = laboratory();
  world.set_air(AirDef{});
  const Body high = world.add_body({.shape = Sphere{}, .mass = 1 * kg, .position = up * 11 * km});
  const Body balloon = world.add_body({.shape = Sphere{}, .mass = 0.1 * kg, .drag_coefficient = 0});
  run(world, 8);
  const double density = to_si(air_at({}, high.position().y).density);
  EXPECT_NEAR(velocity(high).y, -std::sqrt(2 * gravity / (density * 0.47 * pi / 4)), 0.01);
  EXPECT_NEAR(position(balloon).y, -32 * gravity, 1e-9);
}

TEST(Drag, WindHoldsAPendulumOrASpringAside) {
  for (const double k : {0.1, 20.0}) {
    const double wind = std::sqrt(0.5 * gravity / k);
    World world = airy(x_axis * wind);
    BodyDef def = ball(k);
    def.collides = false;
    def.position = up * -1.0 * m;
    const Body hinged = world.add_body(def);
    const Body sprung = world.add_body(def);
    const Joint hinge = add_hinge(world, "world", hinged);
    world.add_spring({.between = {"world", sprung}, .stiffness = 10 * N / m, .rest_length = 0 * m});
    run(world, 60);
    EXPECT_NEAR(std::tan(position(hinge)), 0.5, 1e-3) << k;
    EXPECT_NEAR(magnitude(to_si(hinge.force())), gravity * std::sqrt(1.25), 0.01) << k;
    EXPECT_TRUE(is_near(sprung.position(), Vec3{0.5, -1, 0} * (gravity / 10), 1e-3)) << k;
  }
}

TEST(Drag, AParachuteCarriesItsLoad) {
  World world = airy();
  const Body canopy = world.add_body(ball(30));
  const Body load = add_part(world, up * -5.0, 99);
  world.add_joint({.type = JointType::Rope, .between = {canopy, load}, .anchors = two_points({}, up * -5.0)});
  const double terminal = std::sqrt(100 * gravity / 30);
  run(world, 5, [&] {
    ASSERT_NEAR(velocity(load).y, -terminal * std::tanh(gravity * to_si(world.time()) / terminal), 0.01 * terminal);
  });
  EXPECT_NEAR(velocity(load).y, -terminal, 1e-4 * terminal);
}

TEST(Drag, ASpinningChainInThinAirKeepsItsAngularMomentum) {
  World world = weightless();
  world.set_air(AirDef{.density = 1e-4 * kg_m3});
  add_loose_chain(world, {});
  world.bodies().back().apply_impulse(Vec3{0, 40, 20} * N * s);
  const Vec3 before = to_si(world.angular_momentum());
  run(world, 3);
  EXPECT_TRUE(is_near(world.angular_momentum(), before, 1e-4 * magnitude(before)));
}

TEST(Drag, WindWakesACrateAndMovesItOnlyPastFriction) {
  World world;
  world.set_material({.friction = 0.5});
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  const Body crate = world.add_body({.shape = Box{Vec3{1, 0.2, 1} * m}, .mass = 1 * kg, .position = up * 0.1 * m});
  const double least = std::sqrt(2 * 0.5 * 9.80665 / (rho * 1.05 * 0.2));
  AirDef air{.density = rho * kg_m3, .wind = x_axis * 0.95 * least * m / s};
  world.set_air(air);
  run(world, 2);
  EXPECT_NEAR(position(crate).x, 0, 1e-3);
  world.set_air(air);
  EXPECT_TRUE(crate.asleep());
  air.wind = x_axis * (least + 2) * m / s;
  world.set_air(air);
  run(world, 8);
  EXPECT_NEAR(velocity(crate).x, 2, 0.002);
}

TEST(Drag, HeedsLocks) {
  World world = airy({3, 0, 4}, 0);
  BodyDef def = ball(50);
  def.lock_position = {false, false, true};
  const Body body = world.add_body(def);
  run(world, 1);
  EXPECT_TRUE(is_near(body.velocity(), x_axis * 3, 1e-5));
  EXPECT_EQ(position(body).z, 0);
}

}  // namespace
}  // namespace visviva::test
