#include "soft/partner.hpp"

#include "dynamics/belt.hpp"
#include "dynamics/last_step.hpp"
#include "dynamics/prediction.hpp"
#include "geometry/shape_data.hpp"
#include "units/raw.hpp"

namespace visviva::detail::soft {

Partner::Partner(const RigidState& state, std::uint32_t index, const Vec3d& origin)
    : body(index),
      dynamic(state.bodies.traits[index].dynamic()),
      moves(dynamic || state.bodies.moving(index)),
      step_(state.settings.step),
      radius_(state.bodies.traits[index].turn_radius),
      end_center_(state.bodies.motion[index].pose.position - origin),
      center_(end_center_) {
  const Bodies& bodies = state.bodies;
  const Quatd& rotation = bodies.motion[body].pose.rotation;
  belt = to_float(belt_of(bodies, body));
  if (const ShapeData* shape = data_of(bodies.shape[body])) radius_ += shape->convex.radius;
  if (bodies.moving(body)) {
    const History& history = bodies.history[body];
    mean_velocity_ = last_shift(bodies, body) * (1 / step_);
    spin_ = turn_of({to_double(history.rotation.v), history.rotation.w}) * (1 / step_);
    // A rotation cannot tell more than half a turn.
    if (length(bodies.motion[body].angular_velocity) * step_ > 2) spin_ = bodies.motion[body].angular_velocity;
    // A greater one is an impact, and a parabola through that would dip into what was hit.
    if (dynamic && length(history.acceleration) <= 3 * length(state.settings.gravity))
      acceleration_ = to_double(history.acceleration);
  }
  if (!dynamic) return;
  inverse_mass_ = bodies.inertia[body].mobility();
  inverse_inertia_ = bodies.inertia[body].inverse_tensor(rotation);
  damping_ = bodies.drive[body].linear_damping;
  angular_damping_ = bodies.drive[body].angular_damping;
  find_braces(state);
}

void Partner::find_braces(const RigidState& state) {
  state.pairs.for_each_of(body, [&](std::uint32_t pair) {
    state.contacts.for_each_from(state.pairs[pair].manifold, [&](std::uint32_t contact) {
      const Link& link = state.contacts.links[contact];
      if (link.a_dynamic) return;
      const Manifold& manifold = state.contacts.manifolds[contact];
      const double risen = dot(to_double(manifold.normal), mean_velocity_) * step_;
      for (int i = 0; i < link.point_count; ++i)
        braces_.push_back({to_double(manifold.points[i].arm), to_double(manifold.normal), manifold.static_friction,
                           manifold.force[i],
                           manifold.force[i] > 0 ? 0 : std::max(manifold.separation[i] + risen, 0.0)});
    });
  });
}

void Partner::place(double time, double substep) {
  if (!moves) return;
  substep_ = substep;
  const double early = time - step_;
  center_ = end_center_ + mean_velocity_ * early + acceleration_ * (time * early / 2) + shift_;
  velocity_ = mean_velocity_ + acceleration_ * (time + (substep - step_) / 2);
  top_speed_ = length(velocity_ + kick_) + length(spin_ + angular_kick_) * radius_;
  axes_ = Basis(rotation_by(turn_) * rotation_by(spin_ * early));
}

float Partner::swerve(const Vec3f& point, float speed, double time) const {
  if (!moves) return 0;
  const double angle = length(spin_ + angular_kick_) * time;
  const double arm = length(to_double(point) - center_);
  return static_cast<float>(angle * (angle * arm / 2 + speed * time) + length(acceleration_) * time * time / 2);
}

// Impulses add up over the step, and may also take back what the body's weight had put on the contact.
void Partner::steady() {
  for (Brace& brace : braces_) {
    const auto change = [&] { return kick_ + cross(angular_kick_, brace.arm); };
    const double mobility = mobility_at(brace.arm, brace.normal);
    if (!(mobility > 0)) continue;
    const double least = -brace.gap * (brace.gap > 0 ? 1 : 0.2) / substep_;
    const double pressing = std::max((least - dot(change(), brace.normal)) / mobility, -brace.impulse);
    brace.impulse += pressing;
    push_at(brace.arm, brace.normal * pressing);

    const Vec3d slip = reject(change(), brace.normal);
    if (length(slip) < 1e-12) continue;
    Vec3d drag = brace.drag - slip * (1 / std::max(mobility_at(brace.arm, normalized(slip)), 1e-3 * mobility));
    const double limit = brace.friction * brace.impulse;
    if (length(drag) > limit) drag = drag * (limit / length(drag));
    push_at(brace.arm, drag - brace.drag);
    brace.drag = drag;
  }
}

void Partner::finish_substep(double substep) {
  if (!touched) return;
  for (Brace& brace : braces_) brace.impulse += brace.load * substep;
  for (int pass = 0; pass < 4; ++pass) steady();
  kick_ = kick_ * (1 / (1 + damping_ * substep));
  angular_kick_ = angular_kick_ * (1 / (1 + angular_damping_ * substep));
  for (Brace& brace : braces_) brace.gap += dot(kick_ + cross(angular_kick_, brace.arm), brace.normal) * substep;
  shift_ += kick_ * substep;
  turn_ += angular_kick_ * substep;
}

void Partner::hand_over(RigidSystem& rigid) const {
  if (!touched) return;
  Bodies& bodies = rigid.state().bodies;
  // A small share of its weight is left to whatever holds it, so that it can sleep under a cloth.
  const bool braced = std::ranges::any_of(braces_, [](const Brace& brace) { return brace.load > 0; });
  const double ignored_awake = braced ? 0.002 : 0;
  const double ignored = bodies.asleep(body) ? 0.02 : ignored_awake;
  const double change = length(kick_) + length(angular_kick_) * radius_ + length(shift_) / step_;
  if (change <= ignored * length(rigid.state().settings.gravity) * step_ || !(change < 1e9)) return;

  const Motion motion = bodies.motion[body];
  const Quatd turn = rotation_by(turn_);
  const Quatd rotation = normalized(turn * motion.pose.rotation);
  const Vec3d position = motion.pose.position + shift_ - rotate(rotation, bodies.setup[body].center_of_mass);
  const Travel travel = bodies.travel[body];
  const History history = bodies.history[body];
  try {
    rigid.editor().set_state(
        body, {with_unit<Length>(position), to_rotation(rotation), with_unit<Speed>(motion.velocity + kick_),
               with_unit<AngularSpeed>(motion.angular_velocity + angular_kick_)});
  } catch (const Error&) {
    return;  // It has flown beyond the range of input, and a step must not throw.
  }
  // That was no teleport, but a part of the step.
  const Quatd whole = turn * Quatd{to_double(history.rotation.v), history.rotation.w};
  bodies.travel[body].last_shift = travel.last_shift + to_float(shift_);
  bodies.travel[body].last_sweep = sweep_of(bodies.traits[body], 2 * length(whole.v));
  bodies.history[body] = {{to_float(whole.v), static_cast<float>(whole.w)},
                          history.acceleration + to_float(kick_ * (1 / step_)),
                          history.angular_acceleration + to_float(angular_kick_ * (1 / step_))};
}

}  // namespace visviva::detail::soft
