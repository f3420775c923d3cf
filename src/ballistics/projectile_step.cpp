#include "ballistics/projectile_step.hpp"

#include "ballistics/projectile_fields.hpp"
#include "dynamics/fluid_load.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

/// One that bounces more often in a step is wedged, and lodges.
constexpr int most_bounces = 16;

bool is_in_range(const Vec3d& position, const Vec3d& velocity) {
  return length(position) < 1e3 * range::projectile_position.high &&
         length(velocity) < 1e3 * range::projectile_rate.high;
}

/// Any edit restarts a body's wait for sleep. What a lodged projectile does in every step must not.
template <class Edit>
void without_rousing(Bodies& bodies, std::uint32_t body, const Edit& edit) {
  const auto rested = bodies.rest[body].time;
  edit();
  bodies.rest[body].time = rested;
}

Sky sky_of(const RigidState& state) {
  const std::optional<Atmosphere>& air = state.environment->air;
  return {state.settings.gravity, air ? &*air : nullptr, state.settings.locks};
}

}  // namespace

ProjectileStep::ProjectileStep(RigidSystem& rigid, const StandIns& stand_ins, const Obstacles& obstacles)
    : rigid_(rigid),
      stand_ins_(stand_ins),
      obstacles_(obstacles),
      bodies_(rigid.state().bodies),
      sky_(sky_of(rigid.state())),
      gravity_(sky_.locks.position.drop(sky_.gravity)),
      dt_(rigid.state().settings.step) {}

Host ProjectileStep::host_of(std::uint32_t body) const {
  return {bodies_.motion[body], bodies_.is_dynamic(body) ? &bodies_.inertia[body] : nullptr};
}

void ProjectileStep::weigh(ProjectileState& projectile) const {
  if (!projectile.is_lodged(bodies_)) projectile.lodging.reset();
  if (!projectile.lodging) return;
  Lodging& lodging = *projectile.lodging;
  const std::uint32_t body = lodging.body.index;
  if (!bodies_.awake.contains(body)) lodging.support = {};
  if (is_zero(lodging.support)) return;
  const Vec3d arm = bodies_.frame(body).apply(lodging.anchor) - bodies_.motion[body].pose.position;
  try {
    without_rousing(rigid_.state().bodies, body,
                    [&] { rigid_.editor().add_force(body, -lodging.support, cross(lodging.support, arm)); });
  } catch (const Error&) {
    lodging.support = {};  // It is more than a force may be, and the impulse after the step makes up for it.
  }
}

Stretch ProjectileStep::fly(ProjectileState& projectile, double time, PieceSearch& pieces) const {
  const Flight flight(projectile.build->airframe, sky_, projectile.spin);
  Course course(flight, {time, projectile.position, projectile.velocity});
  Stretch stretch;
  while (course.now().time < dt_ && !stretch.strike) {
    if (!course.advance(dt_) || !is_in_range(course.now().position, course.now().velocity)) return {.diverged = true};
    stretch.strike = obstacles_.find_strike(*projectile.build, course.arc(), pieces);
  }
  const Moment end = stretch.strike ? course.arc().at(stretch.strike->time) : course.now();
  projectile.position = end.position;
  projectile.velocity = end.velocity;
  return stretch;
}

void ProjectileStep::hand_over(ProjectileState& projectile, std::uint32_t body, const Screw& impulse) const {
  const Vec3d arm = projectile.position - bodies_.motion[body].pose.position;
  rigid_.editor().add_impulse(body, impulse.linear, impulse.angular + cross(arm, impulse.linear));
  projectile.velocity -= sky_.locks.position.drop(impulse.linear) * (1 / projectile.build->mass());
  projectile.spin -= sky_.locks.rotation.drop(impulse.angular) * (1 / projectile.build->inertia());
}

// Each step ends with an inelastic impact, so the two share their momentum exactly. On its own that would knock a
// resting body into the ground in every step, so a steady force takes over what is needed to bear the weight.
void ProjectileStep::ride(ProjectileState& projectile, Lodging& lodging) const {
  const std::uint32_t body = lodging.body.index;
  projectile.position = sky_.locks.position.pick(projectile.position, bodies_.frame(body).apply(lodging.anchor));
  if (bodies_.awake.contains(body)) {
    const double mass = projectile.build->mass();
    projectile.velocity += (gravity_ + lodging.support * (1 / mass)) * dt_;
    const Screw impulse = joining_impulse(projectile, host_of(body));
    without_rousing(rigid_.state().bodies, body, [&] { hand_over(projectile, body, impulse); });
    const Vec3d needed = lodging.support - impulse.linear * (1 / dt_);
    lodging.support = direction_or(needed, {}) * std::min(length(needed), mass * length(gravity_));
  } else {
    projectile.velocity = bodies_.motion[body].velocity_at(projectile.position);
    projectile.spin = bodies_.motion[body].angular_velocity;
  }
}

// A dynamic body has already taken the whole step, and can answer only at its end. So the projectile is carried there.
Event ProjectileStep::hit(ProjectileState& projectile, const Strike& strike, bool may_bounce,
                          PieceSearch& pieces) const {
  const std::uint32_t body = strike.body;
  const Axes locked = sky_.locks.position;
  const double time_left = dt_ - strike.time;
  const Transform back = obstacles_.back_to(body, strike.time);
  const Vec3d center = locked.pick(projectile.position, back.apply(strike.center));
  const Vec3d outward = rotate(back.rotation, strike.normal);
  const Vec3d point = center - outward * projectile.build->airframe.radius;

  Host host = host_of(body);
  Motion then = host.motion;
  then.pose = back * then.pose;
  if (host.inertia) then.velocity -= to_double(bodies_.history[body].acceleration) * time_left;
  const Vec3d normal = direction_or(locked.drop(outward), outward);
  const double approach = dot(then.velocity_at(point) - projectile.velocity, normal);
  const Surface surface = rigid_.state().materials->between(projectile.build->material, strike.material);
  const bool bounces =
      may_bounce && surface.restitution > 0 && std::abs(approach) > rigid_.state().settings.bounce_threshold;

  const Vec3d carried = locked.pick(center, strike.center);
  if (host.inertia) {
    projectile.position = carried;
    projectile.velocity += gravity_ * time_left;
  } else {
    projectile.position = center;
    host.motion = then;
  }
  const Screw impulse =
      bounces ? bouncing_impulse(projectile, host, host.inertia ? unrotate(back.rotation, normal) : normal,
                                 surface.restitution * approach, surface.kinetic_friction)
              : joining_impulse(projectile, host);
  hand_over(projectile, body, impulse);
  if (bounces && host.inertia) {
    // The body must not have carried it through a floor.
    projectile.position = locked.pick(center, obstacles_.push(*projectile.build, strike.time, center, carried, pieces));
  } else if (!bounces) {
    projectile.lodging = {bodies_.id(body), bodies_.frame(body).unapply(carried)};
    if (!host.inertia) ride(projectile, *projectile.lodging);
  }
  return {.type = EventType::Hit,
          .b = stand_ins_.unmask(bodies_.id(body)),
          .position = with_unit<Length>(point),
          .normal = with_unit<double>(-outward),
          .force = with_unit<Force>(impulse.linear * (1 / dt_)),
          .approach_speed = from_si<Speed>(std::max(0.0, approach))};
}

bool ProjectileStep::finish(ProjectileState& projectile, ProjectileId id, Stretch stretch, PieceSearch& pieces,
                            std::vector<Event>& events) const {
  try {
    if (projectile.lodging) ride(projectile, *projectile.lodging);
    for (int bounces = 0; stretch.strike; ++bounces) {
      const Strike strike = *stretch.strike;
      events.push_back(hit(projectile, strike, bounces < most_bounces, pieces));
      events.back().a = id;
      if (projectile.lodging || bodies_.is_dynamic(strike.body)) break;
      stretch = fly(projectile, strike.time, pieces);
    }
  } catch (const Error&) {
    return false;  // The body cannot take so large an impulse.
  }
  return !stretch.diverged && is_in_range(projectile.position, projectile.velocity);
}

}  // namespace visviva::detail
