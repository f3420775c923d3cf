// Bodies that strike each other.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "accuracy/bodies.hpp"
#include "accuracy/trial.hpp"

namespace accuracy {
namespace {

// Heights of the sphere's lowest point at each apex; zero once it has stopped bouncing.
std::vector<double> apexes(const Trial& trial, double restitution, double height, size_t count) {
  const double radius = 0.1;
  auto world = trial.make({standard_gravity, 0, restitution});
  add_ground(*world, 5);
  const int ball = world->add_body(sphere(radius, 1, (height + radius) * y_axis));
  std::vector<double> result;
  State last = world->state(ball);
  for (long left = std::lround(120 / trial.dt); left > 0 && result.size() < count; --left) {
    world->step(trial.dt);
    const State s = world->state(ball);
    if (last.velocity.y > 0 && s.velocity.y <= 0) result.push_back(std::max(last.position.y, s.position.y) - radius);
    last = s;
  }
  result.resize(count);
  return result;
}

void bounce(const Trial& trial) {
  const double restitution = 0.8;
  const double drop = 2;
  double exact = drop;
  double worst = 0;
  for (const double height : apexes(trial, restitution, drop, 3)) {
    exact *= restitution * restitution;
    worst = worse(worst, height / exact - 1);
  }
  report("Bounce, e = 0.8: worst of three apexes", "± 0.5 %", percent_error(1 + worst, 1));
  report("Bounce, e = 1: the 20th apex", "2 m ± 0.5 %", figure(apexes(trial, 1, drop, 20).back(), 3, "m"));
}

// Free spheres without gravity: one strikes a row of four that touch.
void newtons_cradle(const Trial& trial) {
  const double radius = 0.125;
  const double speed = 2;
  auto world = trial.make({0, 0, 1});
  const int first = world->add_body(sphere(radius, 1, -(2 * radius + 0.11) * x_axis));
  int last = first;
  for (int i = 0; i < 4; ++i) last = world->add_body(sphere(radius, 1, i * 2 * radius * x_axis));
  world->set_velocity(first, speed * x_axis, {});
  trial.advance(*world, 1);
  report("Newton's cradle: speed of the last ball", "2 m/s ± 2 %", figure(world->state(last).velocity.x, 3, "m/s"));
}

// Shots start at distances spread over one step's travel. The impact is central and inelastic.
void shots(const Trial& trial) {
  const int count = 20;
  const double speed = 300;
  const double mass = 0.033;
  for (const double plate_mass : {0, 10}) {
    int through = 0;
    Mean plate_speed;
    for (int i = 0; i < count; ++i) {
      auto world = trial.make({0});
      const int plate = world->add_body(box({0.01, 1, 1}, plate_mass, {}));
      const int shot = world->add_body(sphere(0.01, mass, -(10 + speed * trial.dt * (i + 0.37) / count) * x_axis));
      world->set_velocity(shot, speed * x_axis, {});
      trial.advance(*world, 0.5);
      if (world->state(shot).position.x > world->state(plate).position.x) ++through;
      plate_speed.add(world->state(plate).velocity.x);
    }
    const std::string target = plate_mass > 0 ? "loose plate" : "wall";
    report("20 shots at 300 m/s: through a " + target, "0", std::to_string(through));
    if (plate_mass == 0) continue;
    const double exact = speed * mass / (mass + plate_mass);
    report("The plate's mean speed", figure(exact, 4, "m/s ± 1 %"), percent_error(plate_speed.value(), exact));
  }
}

}  // namespace

void measure_impacts(const Trial& trial) {
  bounce(trial);
  newtons_cradle(trial);
  shots(trial);
}

}  // namespace accuracy
