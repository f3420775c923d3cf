#include "dynamics/laboratory.hpp"

namespace visviva::test {
namespace {

TEST(FreeFlight, FollowsTheParabolaAtAnyStep) {
  for (const double step : {0.1, 1.0 / 60, 1e-3}) {
    World world = laboratory({}, 9.8, step);
    const Body ball = world.add_body({.shape = Sphere{}, .mass = 10 * kg, .velocity = Vec3{20, 0, 0} * m / s});
    run(world, 5);
    EXPECT_LT(magnitude(position(ball) - Vec3{100, -122.5, 0}), 1e-9) << step;
  }
}

TEST(FreeFlight, IsNotDisturbedByANearMiss) {
  World world = laboratory();
  world.add_body({.type = BodyType::Static, .shape = Box{Vec3{1, 400, 1} * m}, .position = Vec3{1.005, 0, 0} * m});
  const Body ball = world.add_body({.shape = Sphere{}});
  run(world, 5);
  EXPECT_LT(magnitude(position(ball) - up * (-gravity * 12.5)), 1e-9);
}

/// Counts how often a signal changes sign.
struct Flips {
  void add(double value) {
    count += value * last < 0 ? 1 : 0;
    last = value;
  }

  int count = 0;
  double last = 0;
};

/// Euler's equations by RK4, at a step small enough to be exact.
template <class Observe>
Vec3 euler_equations(const Vec3& inertia, Vec3 omega, double seconds, const Observe& observe) {
  const auto rate = [&](const Vec3& w) {
    return Vec3{(inertia.y - inertia.z) * w.y * w.z / inertia.x, (inertia.z - inertia.x) * w.z * w.x / inertia.y,
                (inertia.x - inertia.y) * w.x * w.y / inertia.z};
  };
  constexpr double h = 5e-4;
  for (auto steps = std::lround(seconds / h); steps > 0; --steps) {
    const Vec3 a = rate(omega);
    const Vec3 b = rate(omega + h / 2 * a);
    const Vec3 c = rate(omega + h / 2 * b);
    omega += h / 6 * (a + 2 * b + 2 * c + rate(omega + h * c));
    observe(omega);
  }
  return omega;
}

Vec3 box_inertia(const Vec3& size) {
  return Vec3{size.y * size.y + size.z * size.z, size.x * size.x + size.z * size.z, size.x * size.x + size.y * size.y} /
         12;
}

Vec3 local_spin(const Body& body) { return to_si(body.pose().direction_to_local(body.angular_velocity())); }

TEST(Tumbling, KeepsMomentumAndEnergyAndFlipsAsEulerSays) {
  struct Case {
    Vec3 size, spin, middle_axis;
  };
  for (const Case& c :
       {Case{{1, 0.5, 0.1}, {0.1, 10, 0.1}, {0, 1, 0}}, Case{{0.15, 0.02, 0.3}, {8, 0.2, 0.1}, {1, 0, 0}},
        Case{{0.4, 3, 1}, {0.3, 0.2, 5}, {0, 0, 1}}}) {
    World world = laboratory({}, 0);
    const Body box = world.add_body({.shape = Box{c.size * m}, .mass = 1 * kg, .angular_velocity = c.spin * rad / s});
    const Vec3 momentum = to_si(box.angular_momentum());
    const double start = energy(world);
    Flips flips;
    run(world, 60, [&] {
      flips.add(dot(local_spin(box), c.middle_axis));
      ASSERT_NEAR(energy(world) / start, 1, 5e-4);
    });
    Flips exact;
    euler_equations(box_inertia(c.size), c.spin, 60, [&](const Vec3& w) { exact.add(dot(w, c.middle_axis)); });
    EXPECT_LT(magnitude(to_si(box.angular_momentum()) - momentum), 1e-9 * magnitude(momentum));
    EXPECT_NEAR(flips.count, exact.count, 2);
  }
}

TEST(Tumbling, SlenderAndFlatBodiesFollowEulersEquations) {
  for (const Vec3& size : {Vec3{0.02, 1, 0.025}, Vec3{1, 0.002, 0.7}, Vec3{0.3, 0.3, 1}}) {
    World world = laboratory({}, 0);
    const Vec3 spin{3, 7, -2};
    const Body box = world.add_body({.shape = Box{size * m}, .angular_velocity = spin * rad / s});
    run(world, 2);
    EXPECT_LT(magnitude(local_spin(box) - euler_equations(box_inertia(size), spin, 2, [](const Vec3&) {})), 0.02);
  }
}

TEST(Spinning, IsNotCapped) {
  World world = laboratory({}, 0);
  const Body ball = world.add_body({.shape = Sphere{}, .angular_velocity = up * 5000 * rad / s});
  world.step();
  EXPECT_EQ(to_si(ball.angular_velocity()).y, 5000);
  EXPECT_LT(to_si((ball.rotation().inverse() * Rotation::about(up, 5000.0 / 60 * rad)).angle()), 1e-4);
}

}  // namespace
}  // namespace visviva::test
