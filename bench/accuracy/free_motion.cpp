// Bodies that touch nothing.
#include <cmath>

#include "accuracy/bodies.hpp"
#include "accuracy/trial.hpp"

namespace accuracy {
namespace {

void free_flight(const Trial& trial) {
  const double seconds = 5;
  for (const double dt : {trial.dt, 0.1}) {
    auto world = trial.make({});
    const int ball = world->add_body(sphere(0.5, 10, {}));
    world->set_velocity(ball, 20 * x_axis, {});
    Trial{trial.make, dt}.advance(*world, seconds);
    const double error = world->state(ball).position.y + standard_gravity * seconds * seconds / 2;
    report("Free flight, 5 s at " + figure(1 / dt, 0, "Hz") + ": error in height", "≤ 1 mm",
           figure(1000 * std::abs(error), 2, "mm"));
  }
}

// Sign changes of omega.y under Euler's equations, by RK4 at a step small enough to be exact.
double exact_flips(Vec inertia, Vec omega, double seconds) {
  const Vec inverse{1 / inertia.x, 1 / inertia.y, 1 / inertia.z};
  const auto rate = [&](Vec o) { return scale(inverse, cross(scale(inertia, o), o)); };
  const double h = 5e-4;
  Crossings flips;
  for (long i = 1; i <= std::lround(seconds / h); ++i) {
    const Vec a = rate(omega);
    const Vec b = rate(omega + h / 2 * a);
    const Vec c = rate(omega + h / 2 * b);
    const Vec d = rate(omega + h * c);
    omega = omega + h / 6 * (a + 2 * b + 2 * c + d);
    flips.add(static_cast<double>(i) * h, omega.y);
  }
  return static_cast<double>(flips.times.size());
}

void tumbling_box(const Trial& trial) {
  auto world = trial.make({0});
  const BodyDef def = box({0.5, 0.25, 0.05}, 1, {});
  const Vec omega{0.1, 10, 0.1};
  const int body = world->add_body(def);
  world->set_velocity(body, {}, omega);
  const State start = world->state(body);
  Crossings flips;
  trial.advance(*world, 60, [&](double t) {
    const State s = world->state(body);
    flips.add(t, unrotate(s.rotation, s.omega).y);
  });
  const State end = world->state(body);
  const Vec l0 = angular_momentum(def, start);
  const Vec l1 = angular_momentum(def, end);

  report("Tumbling box, 60 s: drift of angular momentum", "≤ 0.01 %",
         figure(100 * length(l1 - l0) / length(l0), 3, "%"));
  report("Tumbling box: energy", "± 0.05 %", percent_error(kinetic_energy(def, end), kinetic_energy(def, start)));
  report("Tumbling box: flips", figure(exact_flips(def.inertia(), omega, 60), 0, "± 2"),
         std::to_string(flips.times.size()));
}

}  // namespace

void measure_free_motion(const Trial& trial) {
  free_flight(trial);
  tumbling_box(trial);
}

}  // namespace accuracy
