#include "dynamics/mechanism.hpp"

#include "dynamics/joint_reading.hpp"

namespace visviva::detail {

void Mechanism::Member::load(const Bodies& bodies) {
  motion = exact::motion_or_world(bodies, body);
  inertia = bodies.is_dynamic(body) ? &bodies.inertia[body] : nullptr;
  mobility = inertia ? inertia->mobility() : Vec3d{};
  if (inertia) first_tensor = inertia->tensor(motion.pose.rotation);
}

// A link under tension F is twisted back into line by F × arm, a stiffness that is stepped explicitly here. On a light
// link of a loaded chain that would be unstable, so there the inertia is raised to h² Σ |F| |arm|.
void Mechanism::Member::find_response(double substep) {
  if (!inertia) return;
  Inertia met = *inertia;
  const double needed = substep * substep * tension;
  raised = needed > 0.05 * met.mass * reach * reach;
  if (raised) met.moments = upper(met.moments, uniform(needed));
  if (met.isotropic() || met.locks.rotation.any()) {
    tensor = met.tensor(motion.pose.rotation);
    response = met.inverse_tensor(motion.pose.rotation);
    return;
  }
  const Basis axes(motion.pose.rotation * met.axes);
  tensor = axes.with_eigenvalues(met.moments);
  response = axes.with_eigenvalues(met.inverse_moments());
}

void Mechanism::Member::look_ahead(double substep) {
  next.position = motion.pose.position + motion.velocity * substep;
  next.rotation = inertia ? inertia->turn_freely(motion.pose.rotation, motion.angular_velocity, substep)
                          : rotation_by(motion.angular_velocity * substep) * motion.pose.rotation;
}

void Mechanism::Member::advance(double substep) {
  const Quatd before = motion.pose.rotation;
  motion.pose = {next.position, normalized(next.rotation)};
  if (!inertia) return;
  Vec3d& spin = motion.angular_velocity;
  const Vec3d momentum = raised ? inertia->momentum_of(before, spin) : tensor * spin;
  find_response(substep);
  if (inertia->isotropic()) return;
  spin = raised ? inertia->angular_velocity_of(motion.pose.rotation, momentum) : response * momentum;
}

}  // namespace visviva::detail
