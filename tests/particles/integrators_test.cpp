#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <numbers>
#include <span>
#include <string>
#include <utility>

#include "dynamics/laboratory.hpp"
#include "particles/report.hpp"

namespace visviva::test {
namespace {

constexpr double pi = std::numbers::pi;

struct Method {
  const char* name;
  Integrator integrator;
  double order;
};

constexpr std::array methods{Method{"Euler", Integrator::SemiImplicitEuler, 1}, Method{"Verlet", Integrator::Verlet, 2},
                             Method{"RungeKutta", Integrator::RungeKutta4, 4},
                             Method{"Symplectic", Integrator::Symplectic4, 4},
                             Method{"DormandPrince", Integrator::DormandPrince, 5}};

void add_unit_gravitation(World& world) { world.add_interaction({.constant = from_si<GravitationalConstant>(1)}); }

/// From its periapsis, on an ellipse with a semi-major axis of 1 and a period of 2π.
Point add_planet(World& world, double eccentricity) {
  world.add_point({.fixed = true});
  add_unit_gravitation(world);
  const double speed = std::sqrt((1 + eccentricity) / (1 - eccentricity));
  return world.add_point({.position = Vec3{1 - eccentricity, 0, 0} * m, .velocity = Vec3{0, speed, 0} * m / s});
}

/// By Newton's method on Kepler's equation.
Vec3 planet_at(double eccentricity, double time) {
  double anomaly = pi;
  for (int i = 0; i < 50; ++i)
    anomaly -= (anomaly - eccentricity * std::sin(anomaly) - time) / (1 - eccentricity * std::cos(anomaly));
  return {std::cos(anomaly) - eccentricity, std::sqrt(1 - eccentricity * eccentricity) * std::sin(anomaly), 0};
}

/// The greatest distance of a point from its true path over two seconds.
template <class Path>
double worst_error(World& world, const Point& point, const Path& path) {
  double worst = 0;
  run(world, 2, [&] { worst = std::max(worst, magnitude(to_si(point.position()) - path(to_si(world.time())))); });
  return worst;
}

class Order : public testing::TestWithParam<Method> {
 protected:
  /// Halving the step divides the error by two to the order. The tolerance is so loose that no step is divided.
  static void expect_order(double (*error_in)(World&), double step) {
    const auto error_at = [&](double length) {
      World world(
          {.gravity = {}, .step = length * s, .substeps = 1, .integrator = GetParam().integrator, .tolerance = 0.1});
      return error_in(world);
    };
    const double order = std::log2(error_at(step) / error_at(step / 2));
    EXPECT_NEAR(reported("order", order), GetParam().order, 0.2);
  }
};

INSTANTIATE_TEST_SUITE_P(Integrators, Order, testing::ValuesIn(methods),
                         [](const auto& method) { return std::string(method.param.name); });

TEST_P(Order, OnADampedSpringBetweenTwoPoints) {
  expect_order(
      [](World& world) {
        const Point a = world.add_point({.mass = 2 * kg, .position = Vec3{-0.75, 0, 0} * m});
        const Point b = world.add_point({.mass = 2 * kg, .position = Vec3{0.75, 0, 0} * m});
        world.add_spring({.between = {a, b}, .stiffness = 10 * N / m, .damping = 2 * N * s / m, .rest_length = 1 * m});
        return worst_error(world, b, [](double t) {
          return Vec3{0.5 + 0.25 * std::exp(-t) * (std::cos(3 * t) + std::sin(3 * t) / 3), 0, 0};
        });
      },
      0.02);
}

TEST_P(Order, OnAKeplerEllipse) {
  expect_order(
      [](World& world) {
        return worst_error(world, add_planet(world, 0.3), [](double t) { return planet_at(0.3, t); });
      },
      0.01);
}

TEST_P(Order, UnderALawOfPositionVelocityAndTime) {
  expect_order(
      [](World& world) {
        // x″ = −x − x′ + 2 cos 2t − 3 sin 2t has the solution sin 2t.
        world.set_force_law("driven", [](const PointBatch& points, std::span<Vector3<Force>> forces) {
          const double phase = 2 * to_si(points.time);
          const double drive = 2 * std::cos(phase) - 3 * std::sin(phase);
          forces[0].x = (drive - to_si(points.positions[0].x) - to_si(points.velocities[0].x)) * N;
        });
        return worst_error(world, world.add_point({.velocity = Vec3{2, 0, 0} * m / s}),
                           [](double t) { return Vec3{std::sin(2 * t), 0, 0}; });
      },
      0.02);
}

TEST_P(Order, AgainstLinearDragInAWind) {
  expect_order(
      [](World& world) {
        world.set_air(AirDef{.wind = Vec3{3, 0, 0} * m / s});
        return worst_error(world, world.add_point({.linear_drag = 2 * N * s / m}),
                           [](double t) { return Vec3{3 * t - 1.5 * (1 - std::exp(-2 * t)), 0, 0}; });
      },
      0.02);
}

TEST(Integrators, AllButEulerAreExactUnderASteadyForce) {
  for (const Method& method : methods) {
    World world({.gravity = -10 * up * m / (s * s), .step = 0.1 * s, .integrator = method.integrator});
    const Point free = world.add_point({});
    const Point in_the_system = world.add_point({});
    world.add_spring({.between = {"world", in_the_system}, .stiffness = 0 * N / m});
    run(world, 2);
    const double expected = method.order == 1 ? -21 : -20;
    EXPECT_NEAR(to_si(free.position()).y, expected, 1e-12) << method.name;
    EXPECT_NEAR(to_si(in_the_system.position()).y, expected, 1e-12) << method.name;
  }
}

// The initial values and the period are those of Chenciner and Montgomery (2000).
TEST(Integrators, TheFigureEightOrbitCloses) {
  const Vec3 place{0.97000436, -0.24308753, 0};
  const Vec3 speed{-0.93240737, -0.86473146, 0};
  const std::array<Vec3, 3> starts{place, -1.0 * place, Vec3{}};
  for (const auto& [method, steps] :
       {std::pair(methods[1], 20'000), {methods[2], 1000}, {methods[3], 500}, {methods[4], 10}}) {
    World world({.gravity = {}, .step = 6.32591398 * s / steps, .integrator = method.integrator});
    add_unit_gravitation(world);
    for (std::size_t i = 0; i < 3; ++i)
      world.add_point({.position = starts[i] * m, .velocity = (i == 2 ? 1 : -0.5) * speed * m / s});
    for (int i = 0; i < steps; ++i) world.step();
    double gap = 0;
    for (std::size_t i = 0; i < 3; ++i) gap = std::max(gap, magnitude(to_si(world.points()[i].position()) - starts[i]));
    EXPECT_LT(reported(method.name, gap), 1e-6) << method.name;
    EXPECT_LT(magnitude(to_si(world.momentum())), 1e-12) << method.name;
  }
}

TEST(Integrators, OnlyTheSymplecticOnesKeepEnergyOverManyOrbits) {
  for (const Method& method : std::span(methods).first(4)) {
    World world({.gravity = {}, .step = 2 * pi * s / 200, .integrator = method.integrator});
    add_planet(world, 0.3);
    const auto worst_over = [&](int orbits) {
      double worst = 0;
      run(world, 2 * pi * orbits, [&] { worst = std::max(worst, std::abs(energy(world) + 0.5)); });
      return worst;
    };
    const double early = worst_over(5);
    const double growth = worst_over(95) / early;
    if (method.integrator == Integrator::RungeKutta4) {
      EXPECT_GT(growth, 10);
    } else {
      EXPECT_LT(growth, 1.1) << method.name;
    }
  }
}

TEST(Integrators, DormandPrinceFollowsACometToItsToleranceWithOneStepAnOrbit) {
  for (const double tolerance : {1e-6, 1e-9, 1e-12}) {
    World world({.gravity = {}, .step = 3 * s, .integrator = Integrator::DormandPrince, .tolerance = tolerance});
    const Point comet = add_planet(world, 0.99);
    world.step();
    EXPECT_LT(magnitude(to_si(comet.position()) - planet_at(0.99, 3)), 1000 * tolerance);
  }
}

TEST(Integrators, AChangeOrARestoreOfTheMethodTakesEffect) {
  World world({.gravity = {}, .step = 0.1 * s, .integrator = Integrator::RungeKutta4});
  const Point planet = add_planet(world, 0);
  const Snapshot saved = world.save();
  world.redefine({.gravity = {}, .step = 0.2 * s, .integrator = Integrator::SemiImplicitEuler});
  world.step();
  EXPECT_LT(magnitude(to_si(planet.position()) - Vec3{0.96, 0.2, 0}), 1e-15);
  world.restore(saved);
  world.step();
  EXPECT_LT(magnitude(to_si(planet.position()) - planet_at(0, 0.1)), 1e-6);
}

TEST(Integrators, AllAreStableOnSpringsOfAnyStiffness) {
  for (const Method& method : methods) {
    for (const double stiffness : {1e2, 1e5, 1e7, 1e12}) {
      World world({.gravity = {}, .integrator = method.integrator, .tolerance = 1e-4});
      const Point bob = world.add_point({.position = 1.01 * up * m});
      world.add_spring({.between = {"world", bob}, .stiffness = stiffness * N / m, .rest_length = 1 * m});
      run(world, 1, [&] { ASSERT_NEAR(to_si(bob.position()).y, 1, 0.0125) << method.name << ", " << stiffness; });
    }
  }
}

}  // namespace
}  // namespace visviva::test
