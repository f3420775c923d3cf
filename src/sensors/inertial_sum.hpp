#pragma once

#include "dynamics/bodies.hpp"
#include "sensors/glide.hpp"

namespace visviva::detail {

/// What an IMU has felt since its last reading, summed over time in its own frame.
struct InertialSum {
  double time = 0;
  Vec3d force{};
  Vec3d turn{};

  /// Adds a step of the body, on which the sensor's frame is at `placement` from the center of mass.
  /// The specific force is a − g + α × r + ω × (ω × r), each taken at the middle of the step.
  void add(const Motion& before, const Motion& after, const Transform& placement, const Vec3d& gravity, double dt) {
    const Quatd middle = Glide(before.pose, after.pose).at(0.5).rotation;
    const Vec3d first_spin = unrotate(before.pose.rotation, before.angular_velocity);
    const Vec3d last_spin = unrotate(after.pose.rotation, after.angular_velocity);
    const Vec3d spin = (first_spin + last_spin) * 0.5;
    const Vec3d& arm = placement.position;
    const Vec3d gain = unrotate(middle, after.velocity - before.velocity - gravity * dt) +
                       cross(last_spin - first_spin, arm) + cross(spin, cross(spin, arm)) * dt;
    time += dt;
    force += unrotate(placement.rotation, gain);
    turn += unrotate(placement.rotation, spin * dt);
  }
};

}  // namespace visviva::detail
