// Bodies that stick, slide and roll.
#include <cmath>

#include "accuracy/bodies.hpp"
#include "accuracy/trial.hpp"

namespace accuracy {
namespace {

// Ground through the origin that climbs at `angle` toward `heading` (both in degrees; heading 0 is +x).
struct Slope {
  Vec side, uphill, normal;
  Quat tilt;

  explicit Slope(double angle, double heading = 0) {
    const Vec level = rotate(axis_angle(y_axis, radians(heading)), x_axis);
    side = cross(level, y_axis);
    tilt = axis_angle(side, radians(angle));
    uphill = rotate(tilt, level);
    normal = rotate(tilt, y_axis);
  }
};

// Mean downhill acceleration between 0.5 s and 2.5 s after release.
double downhill_acceleration(const Trial& trial, const Slope& slope, double friction, const BodyDef& def) {
  auto world = trial.make({standard_gravity, friction});
  add_ground(*world, 20, slope.tilt);
  const int body = world->add_body(def);
  trial.advance(*world, 0.5);
  const Vec before = world->state(body).velocity;
  trial.advance(*world, 2);
  return dot(before - world->state(body).velocity, slope.uphill) / 2;
}

void box_on_slope(const Trial& trial) {
  const double mu = 0.5;
  const Slope gentle(25);
  const Slope steep(35);
  auto world = trial.make({standard_gravity, mu});
  add_ground(*world, 20, gentle.tilt);
  const int body = world->add_body(cube(1, 0.5 * gentle.normal, gentle.tilt));
  const auto slip = [&] { return -1000 * dot(world->state(body).position, gentle.uphill); };
  trial.advance(*world, 1);
  const double settled = slip();
  trial.advance(*world, 60);
  report("Box on 25°, μ = 0.5: creep in 60 s", "≤ 0.01 mm", figure(std::abs(slip() - settled), 3, "mm"));
  const double exact = standard_gravity * (std::sin(radians(35)) - mu * std::cos(radians(35)));
  const double measured = downhill_acceleration(trial, steep, mu, cube(1, 0.5 * steep.normal, steep.tilt));
  report("Box on 35°, μ = 0.5: acceleration", figure(exact, 4, "m/s² ± 0.1 %"), percent_error(measured, exact));
}

// The launch is always along the fall line; the heading turns that line against the box's and world's axes.
void skid(const Trial& trial) {
  const double mu = 0.4;
  const double speed = 25;
  double worst = 0;
  for (double heading : {0, 45, 30}) {
    for (double angle : {0, 5, -5}) {
      const Slope slope(angle, heading);
      auto world = trial.make({standard_gravity, mu});
      add_ground(*world, 150, slope.tilt);
      const int body = world->add_body(box({0.5, 0.25, 0.5}, 10, 0.25 * slope.normal, slope.tilt));
      trial.advance(*world, 1);
      const Vec start = world->state(body).position;
      world->set_velocity(body, speed * slope.uphill, {});
      trial.advance(*world, 12);
      const Vec moved = world->state(body).position - start;
      const double braking = standard_gravity * (mu * std::cos(radians(angle)) + std::sin(radians(angle)));
      worst = worse(worst, dot(moved, slope.uphill) / (speed * speed / (2 * braking)) - 1);
    }
  }
  report("Skid from 25 m/s: distance, worst of 3 headings on 3 slopes", "v² / 2g(μ cos θ + sin θ) ± 0.1 %",
         percent_error(1 + worst, 1));
}

void rolling_sphere(const Trial& trial) {
  const double radius = 0.5;
  const Slope slope(20);
  const double exact = standard_gravity * std::sin(radians(20)) * 5 / 7;
  const double measured = downhill_acceleration(trial, slope, 0.5, sphere(radius, 1, radius * slope.normal));
  report("Sphere rolling down 20°: acceleration", figure(exact, 4, "m/s² ± 0.1 %"), percent_error(measured, exact));
}

void rolling_cylinder(const Trial& trial) {
  const double radius = 0.5;
  const Slope slope(20);
  const double exact = standard_gravity * std::sin(radians(20)) * 2 / 3;
  const BodyDef log{Shape::Cylinder, {radius, 0.5, radius}, 1, radius * slope.normal, axis_angle(x_axis, radians(90))};
  report("Cylinder rolling down 20°: acceleration", figure(exact, 4, "m/s² ± 0.1 %"),
         percent_error(downhill_acceleration(trial, slope, 0.5, log), exact));
}

}  // namespace

void measure_friction(const Trial& trial) {
  box_on_slope(trial);
  skid(trial);
  rolling_sphere(trial);
  rolling_cylinder(trial);
}

}  // namespace accuracy
