#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <vector>

#include "dynamics/laboratory.hpp"
#include "support/random.hpp"

namespace visviva::test {
namespace {

Shape any_shape(Random& random) {
  switch (random.below(4)) {
    case 0: return Sphere{random.between(0.2, 0.6) * m};
    case 1: return Capsule{random.between(0.15, 0.4) * m, random.between(0.2, 1) * m};
    case 2: return Box{detail::with_unit<Length>(random.vector(0.3, 1.2))};
    default: return random.hull(14, 0.8);
  }
}

/// Bodies that fly toward the origin, spinning, to meet there after half a second.
World crash(Random& random, int count, double restitution) {
  World world = laboratory({.friction = random.between(0, 1), .restitution = restitution}, 0);
  const Rotation turn = random.pose({}).rotation;
  for (int i = 0; i < count; ++i) {
    const Vec3 start = turn * polar(random.between(2, 5), 0 * deg, 360.0 * i / count * deg);
    const Shape shape = any_shape(random);
    world.add_body(
        {.shape = shape,
         .mass = random.between(1, 10) * kg,
         .position = start * m + random.vector_of(0.1 * m) - shape.mass_properties(1 * kg / (m * m * m)).center_of_mass,
         .rotation = random.pose({}).rotation,
         .velocity = start * -2 * m / s,
         .angular_velocity = random.vector_of(5 * rad / s)});
  }
  return world;
}

RC_GTEST_PROP(Collision, KeepsBothMomentaAndAddsNoEnergy, ()) {
  Random random(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
  World world = crash(random, 2 + static_cast<int>(random.below(3)), random.one_in(2) ? 0 : random.between(0, 1));
  const Vec3 momentum = to_si(world.momentum());
  const Vec3 angular_momentum = to_si(world.angular_momentum());
  const double start = energy(world);
  double scale = 0;
  for (const Body& body : world.bodies()) scale += to_si(magnitude(body.momentum()));

  bool met = false;
  run(world, 1, [&] { met = met || !world.events().empty(); });
  RC_PRE(met);
  RC_ASSERT(magnitude(to_si(world.momentum()) - momentum) < 1e-12 * scale);
  // The bodies are about 1 m across, so `scale` also measures angular momentum about the place where they meet.
  RC_ASSERT(magnitude(to_si(world.angular_momentum()) - angular_momentum) < 1e-12 * scale);
  RC_ASSERT(energy(world) < 1.02 * start);
}

RC_GTEST_PROP(Collision, OfSmoothBallsIsTheTextbooks, ()) {
  Random random(*rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>()));
  const double restitution = random.one_in(3) ? 0 : random.between(0.1, 1);
  const double radius = random.between(0.025, 0.5);
  const double speed = random.between(2, 50);
  const double mass = random.between(0.2, 5);
  const double sine = random.between(0, 0.9);
  World world = laboratory({.friction = 0, .restitution = restitution}, 0);
  const Body cue = world.add_body({.shape = Sphere{radius * m},
                                   .mass = 1 * kg,
                                   .position = Vec3{-random.between(2, 3), -2 * radius * sine, 0} * m,
                                   .velocity = Vec3{speed, 0, 0} * m / s});
  const Body target = world.add_body({.shape = Sphere{radius * m}, .mass = mass * kg});
  run(world, 2);

  const Vec3 normal{std::sqrt(1 - sine * sine), sine, 0};
  const Vec3 impulse = normal * ((1 + restitution) * speed * normal.x * mass / (1 + mass));
  RC_ASSERT(magnitude(velocity(target) - impulse / mass) < 2e-3 * speed);
  RC_ASSERT(magnitude(velocity(cue) - (Vec3{speed, 0, 0} - impulse)) < 2e-3 * speed);
  RC_ASSERT(to_si(magnitude(target.angular_velocity())) * radius < 1e-3 * speed);
}

/// The heights of a body's center at the tops of its bounces, from its energy as it rises.
std::vector<double> apexes(World& world, const Body& body, std::size_t count) {
  std::vector<double> heights;
  bool rising = false;
  while (heights.size() < count && world.time() < 100 * s) {
    world.step();
    const double speed = velocity(body).y;
    if (speed > 0 && !rising) heights.push_back(position(body).y + speed * speed / (2 * gravity));
    rising = speed > 0;
  }
  heights.resize(count);
  return heights;
}

TEST(Bounce, LosesTheSquareOfRestitutionWheneverInAStepItFalls) {
  for (const auto& [restitution, bounces] : {std::pair(0.8, 3U), std::pair(0.5, 2U), std::pair(1.0, 20U)}) {
    for (int i = 0; i < 20; ++i) {
      World world = laboratory({.friction = 0, .restitution = restitution});
      Slope().add_to(world);
      double height = 1.9 + 0.01 * i;
      const Body ball = world.add_body({.shape = Sphere{0.1 * m}, .position = up * (height + 0.1) * m});
      for (const double apex : apexes(world, ball, bounces)) {
        height *= restitution * restitution;
        ASSERT_NEAR((apex - 0.1) / height, 1, 1e-3);
      }
    }
  }
}

TEST(Bounce, EndsAndTheBallRests) {
  World world;
  world.set_material({.restitution = 0.8});
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  const Body ball = world.add_body({.shape = Sphere{0.1 * m}, .position = up * 1.1 * m});
  run(world, 6);
  EXPECT_TRUE(ball.asleep());
  EXPECT_NEAR(position(ball).y, 0.1, 5e-4);
}

TEST(Bounce, ACubeThatLandsFlatOnAPostGoesStraightBackUp) {
  World world = laboratory({.friction = 0, .restitution = 1});
  world.add_body({.type = BodyType::Static, .shape = Box{Vec3{0.75, 2, 0.75} * m}, .position = -up * m});
  const Body box = world.add_body({.shape = Box{}, .position = up * 5.5 * m});
  EXPECT_NEAR(apexes(world, box, 1)[0], 5.5, 0.01);
  EXPECT_LT(to_si(magnitude(box.angular_velocity())), 1e-3);
}

TEST(Bounce, WithoutRestitutionACubeStaysDown) {
  World world = laboratory();
  Slope().add_to(world);
  const Body box = world.add_body({.shape = Box{}, .position = up * 5.5 * m});
  run(world, 1.05);
  run(world, 1, [&] { ASSERT_LT(magnitude(position(box) - up * 0.5), 5e-3); });
}

TEST(Bounce, ABlowTravelsDownARowOfBalls) {
  for (const double gap : {0.0, 0.001, 0.11}) {
    World world = laboratory({.friction = 0, .restitution = 1}, 0);
    const Sphere ball{0.125 * m};
    world.add_body({.shape = ball, .position = Vec3{-0.36, 0, 0} * m, .velocity = Vec3{2, 0, 0} * m / s});
    for (int i = 0; i < 4; ++i) world.add_body({.shape = ball, .position = Vec3{i * (0.25 + gap), 0, 0} * m});
    run(world, 1);
    for (const Body& body : world.bodies()) EXPECT_NEAR(velocity(body).x, body == world.bodies().back() ? 2 : 0, 1e-3);
  }
}

TEST(FastShot, HandsItsMomentumToAThinPlate) {
  for (int i = 0; i < 20; ++i) {
    World world = laboratory({.friction = 0}, 0);
    const Body plate = world.add_body({.shape = Box{Vec3{0.02, 2, 2} * m}, .mass = 10 * kg});
    const Body shot = world.add_body({.shape = Sphere{1 * cm},
                                      .mass = 33 * g,
                                      .position = Vec3{-10 - 0.25 * (i + 0.37), 0, 0} * m,
                                      .velocity = Vec3{300, 0, 0} * m / s});
    run(world, 0.5);
    EXPECT_LT(position(shot).x, position(plate).x);
    EXPECT_NEAR(velocity(plate).x, 300 * 0.033 / 10.033, 1e-3);
  }
}

// Nothing is right for a rigid body in a vise, but a bounce that fed on the solver's own jolts would grow without
// bound.
TEST(Crush, DoesNotRunAway) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    World world = laboratory({.restitution = 0.5});
    for (const double side : {-1, 1}) {
      world.add_body({.type = BodyType::Kinematic,
                      .shape = Box{Vec3{3, 1, 3} * m},
                      .position = up * 2 * side * m,
                      .velocity = up * -1.5 * side * m / s,
                      .angular_velocity = random.vector_of(0.3 * rad / s)});
      world.add_body(
          {.shape = any_shape(random), .position = up * 0.7 * side * m, .rotation = random.pose({}).rotation});
    }
    run(world, 1.2);
    for (const Body& body : world.bodies()) ASSERT_LT(magnitude(velocity(body)), 1000) << trial;
  }
}

TEST(SlenderBodies, GainNoEnergyFromTheGround) {
  Random random(3);
  for (int trial = 0; trial < 30; ++trial) {
    World world = laboratory();
    world.add_body({.type = BodyType::Static, .shape = Plane{}});
    const Shape shapes[] = {Capsule{5 * mm, 1 * m}, Box{Vec3{0.01, 1, 0.02} * m}, Box{Vec3{0.6, 0.004, 0.4} * m}};
    const Body body = world.add_body({.shape = shapes[trial % 3],
                                      .position = up * m,
                                      .rotation = random.pose({}).rotation,
                                      .angular_velocity = random.vector_of(10 * rad / s)});
    const double start = energy(world);
    run(world, 4, [&] { ASSERT_LT(energy(world), 1.02 * start) << trial; });
    EXPECT_NEAR(position(body).y, 0.005, 0.006) << trial;
  }
}

}  // namespace
}  // namespace visviva::test
