#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "dynamics/laboratory.hpp"

namespace visviva::test {
namespace {

constexpr double pi = std::numbers::pi;

/// Keeps the worst of a series of errors, and puts it in the test's XML report.
class Worst {
 public:
  void operator()(double error) { worst_ = std::abs(error) <= worst_ ? worst_ : std::abs(error); }
  [[nodiscard]] double report(const char* name) const {
    testing::Test::RecordProperty(name, testing::PrintToString(worst_));
    return worst_;
  }

 private:
  double worst_ = 0;
};

Body add_ball(World& world, const Vec3& place, double mass = 1) {
  return world.add_body({.shape = Sphere{0.1 * m}, .mass = mass * kg, .position = place * m, .collides = false});
}

/// Runs each test with bodies, and again with points.
class SpringMotion : public testing::TestWithParam<ObjectKind> {
 protected:
  static ObjectId add_mass(World& world, const Vec3& place, double mass = 1) {
    if (GetParam() == ObjectKind::Body) return add_ball(world, place, mass);
    return world.add_point({.mass = mass * kg, .position = place * m});
  }
  static Vec3 place_of(const World& world, ObjectId id) {
    return to_si(id.kind == ObjectKind::Body ? world.body(id).position() : world.point(id).position());
  }
};

INSTANTIATE_TEST_SUITE_P(BodiesAndPoints, SpringMotion, testing::Values(ObjectKind::Body, ObjectKind::Point));

TEST_P(SpringMotion, UndampedItKeepsItsAmplitudeAndPeriod) {
  World world = laboratory({}, 0);
  const ObjectId bob = add_mass(world, {1.1, 0, 0});
  world.add_spring({.between = {"world", bob}, .rest_length = 1 * m, .frequency = 2 * Hz});
  const double start = energy(world);
  EXPECT_NEAR(start, 16 * pi * pi * 0.01 / 2, 1e-12);
  Worst amplitude;
  Worst path;
  run(world, 10, [&] {
    amplitude(std::sqrt(energy(world) / start) - 1);
    path((place_of(world, bob).x - 1) / 0.1 - std::cos(4 * pi * to_si(world.time())));
  });
  EXPECT_LT(amplitude.report("amplitude"), 1e-3);
  EXPECT_LT(path.report("path"), 0.02);
}

TEST_P(SpringMotion, DampedItFollowsTheClosedForm) {
  constexpr double omega = 2 * pi;
  constexpr double ratio = 0.2;
  World world = laboratory({}, 0);
  const ObjectId a = add_mass(world, {}, 3);
  const Spring spring = world.add_spring({.between = {a, add_mass(world, {1.1, 0, 0})},
                                          .rest_length = 1 * m,
                                          .frequency = 1 * Hz,
                                          .damping_ratio = ratio});
  const double root = std::sqrt(1 - ratio * ratio);
  Worst path;
  run(world, 3, [&] {
    const double phase = omega * to_si(world.time());
    path((to_si(spring.length()) - 1) / 0.1 -
         std::exp(-ratio * phase) * (std::cos(root * phase) + ratio / root * std::sin(root * phase)));
  });
  EXPECT_LT(path.report("path"), 1e-3);
  EXPECT_LT(magnitude(to_si(world.momentum())), 1e-6);
}

TEST_P(SpringMotion, AStrongDamperCreeps) {
  World world = laboratory();
  const ObjectId bob = add_mass(world, -up);
  world.add_spring({.between = {"world", bob}, .stiffness = 0 * N / m, .damping = 1e4 * N * s / m});
  run(world, 2);
  EXPECT_NEAR(place_of(world, bob).y, -1 - 2 * gravity / 1e4, 2e-5);
}

TEST_P(SpringMotion, ChainsOfAnyStiffnessSettleAtTheirStaticStretch) {
  constexpr int links = 20;
  constexpr double load = 100;
  Worst stretch;
  for (const double stiffness : {1e5, 1e6, 1e7, 1e9}) {
    World world = laboratory();
    ObjectId above;
    for (int i = 1; i <= links; ++i) {
      const ObjectId below = add_mass(world, up * (-0.5 * i), i == links ? load : 1);
      world.add_spring({.between = {above, below}, .stiffness = stiffness * N / m, .damping = 2e4 * N * s / m});
      above = below;
    }
    run(world, 5);
    double carried = load + links;
    for (const Spring& spring : world.springs())
      stretch((to_si(spring.length()) - 0.5) * stiffness / (--carried * gravity) - 1);
  }
  EXPECT_LT(stretch.report("stretch"), 1e-3);
}

TEST_P(SpringMotion, WhippedChainsGainNoEnergy) {
  for (const double stiffness : {1e3, 1e4, 3e4, 1e5, 1e7, 1e12}) {
    for (const double load : {1.0, 100.0}) {
      World world = laboratory();
      ObjectId above;
      for (int i = 1; i <= 10; ++i) {
        const ObjectId below = add_mass(world, {0.3 * i, 0, 0}, i == 10 ? load : 1);
        world.add_spring({.between = {above, below}, .stiffness = stiffness * N / m});
        above = below;
      }
      double most = 0;
      run(world, 10, [&] { most = std::max(most, energy(world)); });
      EXPECT_LT(most, 0.02 * (load + 4.5) * gravity * 3) << stiffness << " N/m, " << load << " kg";
      ASSERT_EQ(world.springs().size(), 10U);
      const double give = 1e-3 + 100 * (load + 9) * gravity / stiffness;
      for (const Spring& spring : world.springs()) EXPECT_NEAR(to_si(spring.length()), 0.3, give);
    }
  }
}

TEST_P(SpringMotion, AVeryStiffOneIsAPendulumThatKeepsSwinging) {
  World world = laboratory();
  const ObjectId bob = add_mass(world, {1, 0, 0});
  const Spring rod = world.add_spring({.between = {"world", bob}, .stiffness = 1e10 * N / m});
  Worst force;
  Worst loss;
  Worst stretch;
  run(world, 10, [&] {
    loss(energy(world) / gravity);
    stretch(to_si(rod.length()) - 1);
    // Let go from level, it pulls with three times the weight's component along it.
    force(magnitude(to_si(rod.force())) / gravity + 3 * place_of(world, bob).y);
  });
  EXPECT_LT(force.report("force"), 0.05);
  EXPECT_LT(loss.report("energy"), 0.01);
  EXPECT_LT(stretch.report("stretch"), 1e-6);
}

TEST_P(SpringMotion, AStiffOneOfNoLengthHoldsInEveryDirection) {
  World world = laboratory();
  const ObjectId bob = add_mass(world, {0.3, 0.2, 0.1});
  world.add_spring({.between = {"world", bob}, .stiffness = 1e9 * N / m, .rest_length = 0 * m});
  run(world, 1);
  EXPECT_LT(magnitude(place_of(world, bob) + up * (gravity / 1e9)), 1e-10);
}

TEST_P(SpringMotion, ManyOnOneMassAreStableTogether) {
  World world = laboratory();
  const ObjectId bob = add_mass(world, -up);
  for (int i = 0; i < 50; ++i) world.add_spring({.between = {"world", bob}, .stiffness = 5e4 * N / m});
  run(world, 2, [&] { ASSERT_NEAR(place_of(world, bob).y, -1, 2.1 * gravity / (50 * 5e4)); });
}

TEST_P(SpringMotion, AKinematicBodyTowsIt) {
  World world = laboratory({}, 0);
  const Body tug = world.add_body({.type = BodyType::Kinematic, .position = up * m, .velocity = up * m / s});
  const ObjectId bob = add_mass(world, {});
  world.add_spring({.between = {tug, bob}, .stiffness = 25 * N / m});
  run(world, 2);
  EXPECT_NEAR(place_of(world, bob).y, 2 - std::sin(10) / 5, 1e-3);
}

TEST(SpringOnBodies, APointAndATumblingBodyKeepMomentumAndEnergy) {
  World world = laboratory({}, 0);
  const Body box = world.add_body({.shape = Box{Vec3{0.4, 0.6, 0.8} * m}, .mass = 5 * kg});
  const Point bead = world.add_point({.position = Vec3{1.5, 0, 0} * m, .velocity = Vec3{1, 1, 0.5} * m / s});
  world.add_spring(
      {.between = {box, bead}, .anchors = {{Vec3{0.2, 0.1, 0.2} * m, bead.position()}}, .stiffness = 40 * N / m});
  const double start = energy(world);
  const Vec3 spin = to_si(world.angular_momentum());
  Worst drift;
  Worst momentum;
  run(world, 10, [&] {
    drift(energy(world) / start - 1);
    momentum(magnitude(to_si(world.momentum()) - Vec3{1, 1, 0.5}) / 1.5);
  });
  EXPECT_LT(drift.report("energy"), 0.01);
  EXPECT_LT(momentum.report("momentum"), 1e-5);
  EXPECT_LT(magnitude(to_si(world.angular_momentum()) - spin), 1e-3);
}

TEST(SpringOnBodies, ALongArmOnALightBodyStaysStable) {
  for (const double stiffness : {1e2, 1e4, 1e6, 1e9}) {
    World world = laboratory();
    const Body bob = add_ball(world, {0.5, -1, 0});
    world.add_spring({.between = {"world", bob}, .anchors = {{Vec3{} * m, -up * m}}, .stiffness = stiffness * N / m});
    const double start = energy(world);
    run(world, 5, [&] { ASSERT_LT(energy(world) - start, 0.05 * gravity) << stiffness; });
  }
}

TEST(SpringOnBodies, StaticFrictionHoldsAgainstIt) {
  World world = laboratory();
  Slope().add_to(world);
  const Body block = Slope().lay(world, cube(0.5), 0.25, 1);
  world.add_spring({.between = {"world", block},
                    .anchors = {{Vec3{2, 0.25, 0} * m, block.position()}},
                    .stiffness = 4 * N / m,
                    .rest_length = 1 * m});
  run(world, 10);
  EXPECT_NEAR(position(block).x, 0, 1e-3);
}

TEST(TorsionSpring, CountsWholeTurns) {
  World world = laboratory({}, 0);
  const Body wheel = add_ball(world, {});
  const Spring spring = world.add_spring({.between = {"world", wheel},
                                          .axis = Vec3{1, 2, 2},
                                          .torsion_stiffness = from_si<TorsionStiffness>(0.004 * 9),
                                          .rest_angle = 3 * revolution});
  EXPECT_LT(magnitude(to_si(spring.torque()) - Vec3{1, 2, 2} * (0.036 * 2 * pi)), 1e-12);
  Worst path;
  run(world, 5, [&] {
    path(to_si(spring.angle()) / (6 * pi) - (1 - std::cos(3 * to_si(world.time()))));
    spring.redefine(spring.definition());
  });
  EXPECT_LT(path.report("path"), 1e-3);
}

TEST(TorsionSpring, KeepsEnergyWhileItsEndsSwingApart) {
  World world = laboratory({}, 0);
  const Body a = add_ball(world, {}, 2);
  const Body b = add_ball(world, up);
  b.set_angular_velocity(Vec3{0.3, 8, 0} * rad / s);
  world.add_spring({.between = {a, b}, .frequency = 1 * Hz, .axis = up});
  const double start = energy(world);
  run(world, 4, [&] { ASSERT_NEAR(energy(world) / start, 1, 2e-3); });
}

TEST(TorsionSpring, AVeryStiffOneTwistsByTorqueOverStiffness) {
  World world = laboratory({}, 0);
  const Body wheel = world.add_body({.shape = cube(0.1), .torque = up * from_si<Torque>(2)});
  const Spring spring =
      world.add_spring({.between = {"world", wheel}, .axis = up, .torsion_stiffness = from_si<TorsionStiffness>(1e6)});
  run(world, 1);
  EXPECT_NEAR(to_si(spring.angle()), 2e-6, 2e-9);
}

}  // namespace
}  // namespace visviva::test
