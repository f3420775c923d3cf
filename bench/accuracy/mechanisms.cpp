// Bodies on joints and springs.
#include <cmath>
#include <vector>

#include "accuracy/bodies.hpp"
#include "accuracy/trial.hpp"

namespace accuracy {
namespace {

struct Swing {
  double percent_lost;
  double first_period;  // of the first bob
};

// Hinged bobs 1 m apart, released from horizontal. The loss is a share of the energy above hanging at
// rest, averaged over 2 s about `seconds` to remove the integrator's reversible wobble.
Swing swing(const Trial& trial, int bobs, double seconds) {
  auto world = trial.make({});
  const BodyDef bob = no_contacts(sphere(0.05, 1, {}));
  std::vector<int> ids{add_anchor(*world)};
  double available = 0;
  for (int i = 1; i <= bobs; ++i) {
    BodyDef def = bob;
    def.position = i * x_axis;
    ids.push_back(world->add_body(def));
    world->add_hinge(ids[i - 1], ids[i], (i - 1) * x_axis);
    available += bob.mass * standard_gravity * i;
  }
  Crossings bottom;
  Mean energy;
  trial.advance(*world, seconds + 1, [&](double t) {
    bottom.add(t, world->state(ids[1]).position.x);
    if (t < seconds - 1) return;
    double total = 0;
    for (int i = 1; i <= bobs; ++i) {
      const State s = world->state(ids[i]);
      total += kinetic_energy(bob, s) + bob.mass * standard_gravity * s.position.y;
    }
    energy.add(total);
  });

  return {-100 * energy.value() / available, bottom.first_period()};
}

void pendulums(const Trial& trial) {
  // K(sin 45°) = Γ(1/4)² / (4 √π)
  const double elliptic_k = std::pow(std::tgamma(0.25), 2) / (4 * std::sqrt(pi));
  const double inertia = 1 + 0.4 * 0.05 * 0.05;
  const double period = 4 * std::sqrt(inertia / standard_gravity) * elliptic_k;
  const Swing single = swing(trial, 1, 60);
  report("Pendulum from level: energy lost in 60 s", "≤ 1 %", figure(single.percent_lost, 2, "%"));
  report("Pendulum: period", figure(period, 4, "s ± 0.05 %"), percent_error(single.first_period, period));
  report("Double pendulum: energy lost in 20 s", "≤ 3 %", figure(swing(trial, 2, 20).percent_lost, 2, "%"));
}

void spring(const Trial& trial) {
  const double hertz = 2;
  const double rest = 1;
  const double amplitude = 0.2;
  auto world = trial.make({0});
  const int anchor = add_anchor(*world);
  const int body = world->add_body(no_contacts(sphere(0.05, 1, (rest + amplitude) * x_axis)));
  world->add_spring(anchor, body, rest, hertz);
  trial.advance(*world, 10);
  const State end = world->state(body);
  const double kept = std::hypot(end.position.x - rest, end.velocity.x / (2 * pi * hertz));
  report("Undamped 2 Hz spring: amplitude after 10 s", "100 ± 1 %", figure(100 * kept / amplitude, 2, "%"));
}

// Stretch is the sum of the gaps that open at the joints, as a share of the chain's length, in the fifth second.
double percent_stretch(const Trial& trial, double mass) {
  const int links = 20;
  const double half = 0.125;
  const double radius = 0.25;
  const double total = 2 * half * links;
  auto world = trial.make({});
  std::vector<int> ids{add_anchor(*world)};
  for (int i = 0; i <= links; ++i) {
    const Vec pivot = -2 * half * i * y_axis;
    ids.push_back(world->add_body(no_contacts(i < links ? box({0.025, half, 0.025}, 1, pivot - half * y_axis)
                                                        : sphere(radius, mass, pivot - radius * y_axis))));
    world->add_ball_joint(ids[i], ids[i + 1], pivot);
  }
  Mean late;
  trial.advance(*world, 5, [&](double t) {
    double gaps = 0;
    Vec above;
    for (int i = 0; i <= links; ++i) {
      const State s = world->state(ids[i + 1]);
      const Vec arm = rotate(s.rotation, (i < links ? half : radius) * y_axis);
      gaps += length(s.position + arm - above);
      above = s.position - arm;
    }
    if (t > 4) late.add(100 * gaps / total);
  });
  return late.value();
}

void loaded_chains(const Trial& trial) {
  report("20 links of 1 kg carrying 100 kg: stretch", "≤ 0.1 %", figure(percent_stretch(trial, 100), 3, "%"));
  report("20 links of 1 kg carrying 1,000 kg: stretch", "≤ 0.5 %", figure(percent_stretch(trial, 1000), 3, "%"));
}

// A disc on a ball joint with its axle level, started in steady precession, for which m g r / (I omega) is exact.
void gyroscope(const Trial& trial) {
  const double spin = 100;
  const double arm = 0.2;
  const double seconds = 5;
  const double radius = 0.25;
  const double thickness = 0.05;
  BodyDef def = no_contacts(box({radius, thickness / 2, radius}, 1, arm * x_axis, axis_angle(z_axis, -pi / 2)));
  const double across = radius * radius / 4 + thickness * thickness / 12;
  def.moments = def.mass * Vec{across, radius * radius / 2, across};
  const double rate = def.mass * standard_gravity * arm / (def.inertia().y * spin);
  auto world = trial.make({});
  const int anchor = add_anchor(*world);
  const int disc = world->add_body(def);
  world->add_ball_joint(anchor, disc, {});
  world->set_velocity(disc, cross(rate * y_axis, def.position), spin * x_axis + rate * y_axis);
  Vec axle = x_axis;
  double turned = 0;
  trial.advance(*world, seconds, [&](double) {
    const Vec next = rotate(world->state(disc).rotation, y_axis);
    turned += std::atan2(cross(axle, next).y, axle.x * next.x + axle.z * next.z);
    axle = next;
  });
  const double droop = degrees(std::atan2(-axle.y, std::hypot(axle.x, axle.z)));
  report("Gyroscope: precession", figure(rate, 4, "rad/s ± 0.5 %"), percent_error(turned / seconds, rate));
  report("Gyroscope: droop in 5 s", "≤ 0.5°", figure(droop, 2) + "°");
}

}  // namespace

void measure_mechanisms(const Trial& trial) {
  pendulums(trial);
  spring(trial);
  loaded_chains(trial);
  gyroscope(trial);
}

}  // namespace accuracy
