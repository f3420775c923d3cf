#include "dynamics/free_island.hpp"

#include "dynamics/prediction.hpp"

namespace visviva::detail {
namespace {

/// An island taken as one body. All is about its center of mass, and energies are doubled.
struct Whole {
  double mass = 0;
  Vec3d center{};
  Vec3d velocity{};
  Vec3d angular_momentum{};
  Sym3<double> inertia{};
  double energy = 0;
};

/// The rigid motions that some body's lock forbids the whole.
Locks locks_of(const Bodies& bodies, std::span<const std::uint32_t> island) {
  Locks locks;
  for (const std::uint32_t body : island) locks = locks | bodies.inertia[body].locks;
  const Axes held = locks.position;
  return {held, locks.rotation |
                    Axes::of({held.has(Axes::y | Axes::z), held.has(Axes::z | Axes::x), held.has(Axes::x | Axes::y)})};
}

template <class MotionOf>
Whole sum_up(const Bodies& bodies, std::span<const std::uint32_t> island, Locks locks, const MotionOf& motion_of) {
  Whole whole;
  const Vec3d origin = motion_of(0).pose.position;
  for (std::size_t i = 0; i < island.size(); ++i) {
    const double part = bodies.inertia[island[i]].mass;
    whole.mass += part;
    whole.center += (motion_of(i).pose.position - origin) * part;
    whole.velocity += motion_of(i).velocity * part;
  }
  whole.center = origin + whole.center * (1 / whole.mass);
  whole.velocity = locks.position.drop(whole.velocity * (1 / whole.mass));

  for (std::size_t i = 0; i < island.size(); ++i) {
    const Inertia& inertia = bodies.inertia[island[i]];
    const Motion& motion = motion_of(i);
    const Vec3d arm = motion.pose.position - whole.center;
    const Vec3d drift = motion.velocity - whole.velocity;
    const Sym3<double> own = inertia.tensor(motion.pose.rotation);
    const Vec3d spin = own * motion.angular_velocity;
    whole.angular_momentum += cross(arm, drift) * inertia.mass + spin;
    whole.inertia = whole.inertia + own + outer(arm, -inertia.mass);
    whole.inertia.diagonal += uniform(inertia.mass * dot(arm, arm));
    whole.energy += inertia.mass * dot(drift, drift) + dot(spin, motion.angular_velocity);
  }
  return whole;
}

}  // namespace

void conserve_momenta(const RigidState& state, std::span<const std::uint32_t> island,
                      std::span<const Exposure> exposures, std::span<Motion> next) {
  const Bodies& bodies = state.bodies;
  const double dt = state.settings.step;
  const auto damped = [&](std::uint32_t body) { return bodies.traits[body].driven && bodies.drive[body].damped(); };
  if (std::ranges::any_of(island, damped) || std::ranges::any_of(exposures, &Exposure::wet)) return;

  const Locks locks = locks_of(bodies, island);
  const Whole before =
      sum_up(bodies, island, locks, [&](std::size_t i) -> const Motion& { return bodies.motion[island[i]]; });
  const Whole after = sum_up(bodies, island, locks, [&](std::size_t i) -> const Motion& { return next[i]; });
  Vec3d momentum = before.angular_momentum;
  Vec3d acceleration = state.settings.gravity;
  for (std::size_t i = 0; i < island.size(); ++i) {
    const std::uint32_t body = island[i];
    const Vec3d arm =
        (bodies.motion[body].pose.position - before.center + (next[i].pose.position - after.center)) * 0.5;
    Vec3d force = (applied_acceleration(state, body) - state.settings.gravity) * bodies.inertia[body].mass;
    if (!exposures.empty()) force += exposures[i].impulse * (1 / dt);
    momentum += (cross(arm, force) + applied_torque(bodies, body)) * dt;
    acceleration += force * (1 / before.mass);
  }
  // Drag need not have been steady through the step.
  const Vec3d center =
      exposures.empty() ? before.center + (before.velocity + acceleration * (dt / 2)) * dt : after.center;
  const Vec3d velocity = locks.position.drop(before.velocity + acceleration * dt);

  const Sym3<double> response = locks.rotation.invert_rest(after.inertia);
  const Vec3d had = response * after.angular_momentum;
  const Vec3d due = response * momentum;
  const double inner_energy = after.energy - dot(had, after.angular_momentum);
  const double inner_due = after.energy - dot(due, momentum);
  const double factor = inner_energy > 0 ? std::sqrt(std::clamp(inner_due / inner_energy, 0.0, 1.2)) : 1;
  if (!std::isfinite(dot(due, had) * factor)) return;
  for (Motion& motion : next) {
    const Vec3d arm = motion.pose.position - after.center;
    const Vec3d inner = motion.velocity - after.velocity - cross(had, arm);
    motion.pose.position = locks.position.pick(motion.pose.position, center + arm);
    motion.velocity = velocity + cross(due, arm) + inner * factor;
    motion.angular_velocity = due + (motion.angular_velocity - had) * factor;
  }
}

}  // namespace visviva::detail
