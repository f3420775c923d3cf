#include "dynamics/fluid_load.hpp"

namespace visviva::detail {
namespace {

Vec3d slip_of(const FluidLoad::Drag& drag, const Screw& velocity) {
  return velocity.linear + cross(velocity.angular, drag.arm) - drag.flow;
}

}  // namespace

Screw FluidLoad::force_at(const Screw& velocity) const {
  Screw force = steady_;
  for (const Drag& drag : drags()) {
    const Vec3d slip = slip_of(drag, velocity);
    force = force - push_at(drag.arm, slip) * drag.resistance.per_speed(length(slip));
  }
  for (const Damper& damper : dampers()) {
    const double slip = dot(damper.row, velocity) - damper.flow;
    force = force - damper.row * (slip * damper.resistance.per_speed(std::abs(slip)));
  }
  return force;
}

// A step takes the drag for linear in the velocity. For dv/dt = a − k v², that holds while k |dv/dt| t² is small.
double FluidLoad::longest_step(const Screw& force, double wanted) const {
  constexpr double tolerated = 0.02;
  const Screw acceleration = masses_.response(force);
  double bend = 0;
  for (const Drag& drag : drags())
    bend +=
        drag.resistance.quadratic / masses_.mass * length(acceleration.linear + cross(acceleration.angular, drag.arm));
  for (const auto& [row, flow, resistance] : dampers())
    if (resistance.quadratic > 0)
      bend += resistance.quadratic * dot(row, masses_.response(row)) * std::abs(dot(row, acceleration));
  return bend * wanted * wanted > tolerated ? std::sqrt(tolerated / bend) : wanted;
}

// What to add to the slope of quadratic drag, so that dv/dt = a − k v² is followed to third order. It is k a t × 2 / 3.
double FluidLoad::steepening(const Resistance& resistance, const Screw& row, double speed, const Screw& force,
                             double time) const {
  if (resistance.quadratic * speed < resistance.linear) return 0;
  const double undragged = dot(row, masses_.response(force + row * (resistance.quadratic * speed * speed)));
  return std::min(resistance.quadratic * undragged * time * (2.0 / 3), masses_.mass / time);
}

Screw FluidLoad::take_step(const Screw& velocity, const Screw& force, double time) const {
  DampedStep step(masses_, time, force);
  for (const Drag& drag : drags()) {
    const Vec3d slip = slip_of(drag, velocity);
    const double speed = length(slip);
    const Vec3d along = direction_or(slip, direction_or(force.linear, unit_axis(1)));
    const Vec3d across = perpendicular(along);
    const Screw row = push_at(drag.arm, along);
    step.add_slope(row, drag.resistance.slope(speed) + steepening(drag.resistance, row, speed, force, time));
    for (const Vec3d& side : {across, cross(along, across)})
      step.add_slope(push_at(drag.arm, side), drag.resistance.per_speed(speed));
  }
  for (const Damper& damper : dampers())
    step.add_slope(damper.row, damper.resistance.slope(std::abs(dot(damper.row, velocity) - damper.flow)));
  return step.solve();
}

FluidLoad::Gain FluidLoad::follow(const Screw& velocity, double time) const {
  constexpr int max_steps = 100;
  Gain gain;
  double left = time;
  for (int count = 1; left > 0; ++count) {
    const Screw now = velocity + gain.final;
    const Screw force = force_at(now);
    const double step = count == max_steps ? left : longest_step(force, left);
    const Screw change = take_step(now, force, step);
    gain.mean = gain.mean + (gain.final + change * 0.5) * (step / time);
    gain.final = gain.final + change;
    left -= step;
  }
  return gain;
}

}  // namespace visviva::detail
