// Bodies that rest on each other, near the origin and far from it.
#include <cmath>
#include <optional>
#include <random>
#include <string>

#include "accuracy/bodies.hpp"
#include "accuracy/trial.hpp"

namespace accuracy {
namespace {

double sink_under(const Trial& trial, double mass) {
  auto world = trial.make({standard_gravity, 0.5});
  add_ground(*world, 20);
  world->add_body(cube(1, 0.5 * y_axis));
  const int top = world->add_body(cube(mass, 1.5 * y_axis));
  trial.advance(*world, 5);
  return 1.5 - world->state(top).position.y;
}

void heavy_on_light(const Trial& trial) {
  report("100 kg on a 1 kg, 1 m cube: sink", "≤ 5 mm", figure(1000 * sink_under(trial, 100), 1, "mm"));
  report("1,000 kg on a 1 kg, 1 m cube: sink", "≤ 10 mm", figure(1000 * sink_under(trial, 1000), 1, "mm"));
}

// How far the top sinks in 30 s, of cubes of 1 kg that are each up to 1 cm off the axis in x and z.
// Nothing if the tower falls, which is when its top moves by a tenth of its height.
std::optional<double> tower_sink(const Trial& trial, int height, Vec origin = {}) {
  auto world = trial.make({standard_gravity, 0.5});
  add_ground(*world, 100, {}, origin);
  std::mt19937 random(1);  // its raw output is the same on every platform
  const auto offset = [&] { return 0.02 * (static_cast<double>(random()) / 4294967296.0 - 0.5); };
  int top = 0;
  for (int i = 0; i < height; ++i) top = world->add_body(cube(1, origin + Vec{offset(), i + 0.5, offset()}));
  const Vec start = world->state(top).position;
  for (long i = std::lround(30 / trial.dt); i > 0; --i) {
    world->step(trial.dt);
    const bool stands = length(world->state(top).position - start) < 0.1 * height;
    if (!stands) return std::nullopt;
  }
  return start.y - world->state(top).position.y;
}

void towers(const Trial& trial) {
  for (const int height : {10, 50}) {
    const std::optional<double> sink = tower_sink(trial, height);
    report("Tower of " + std::to_string(height) + " cubes, 30 s: sink", "≤ 50 mm",
           sink ? figure(1000 * *sink, 1, "mm") : "falls");
  }
}

void far_from_origin(const Trial& trial) {
  const Vec origin = 100'000 * x_axis;
  const std::optional<double> here = tower_sink(trial, 10);
  const std::optional<double> there = tower_sink(trial, 10, origin);
  report("100 km away: sink of 10 cubes, less that at the origin", "± 1 mm",
         here && there ? figure(1000 * (*there - *here), 1, "mm") : "falls");

  auto world = trial.make({});
  add_ground(*world, 20, {}, origin);
  const int body = world->add_body(cube(1, origin + 0.5 * y_axis));
  world->set_velocity(body, 0.1 * x_axis, {});
  trial.advance(*world, 10);
  report("100 km away: slide at 0.1 m/s for 10 s", "1 m ± 1 mm",
         figure(world->state(body).position.x - origin.x, 4, "m"));
}

}  // namespace

void measure_stacks(const Trial& trial) {
  heavy_on_light(trial);
  towers(trial);
  far_from_origin(trial);
}

}  // namespace accuracy
