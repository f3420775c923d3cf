#include "particles/scenery.hpp"

#include "dynamics/belt.hpp"
#include "dynamics/last_step.hpp"
#include "geometry/shape_data.hpp"

namespace visviva::detail {
namespace {

/// No body is farther out, and boxes are single precision.
constexpr double edge_of_the_world = 1e18;

bool is_in_the_world(const Zone& zone) {
  const Vec3d size = absolute(zone.low) + absolute(zone.high);
  return size.x + size.y + size.z < edge_of_the_world;
}

Aabb box_of(const Zone& zone, double margin) {
  return Aabb::around(zone.low - uniform(margin), zone.high + uniform(margin));
}

}  // namespace

// The boxes of moving bodies are already those of the next step.
double Scenery::travel(std::uint32_t body) const {
  const Bodies& bodies = state_.bodies;
  if (!bodies.moving(body)) return 0;
  const double step = state_.settings.step;
  return length(last_shift(bodies, body)) + sweep(body) + length(bodies.history[body].acceleration) * step * step / 8;
}

void Scenery::survey() {
  longest_travel_ = 0;
  const auto measure = [&](std::uint32_t body) { longest_travel_ = std::max(longest_travel_, travel(body)); };
  state_.bodies.awake.for_each(measure);
  state_.bodies.steered.for_each(measure);
}

Zone Scenery::zone_of(const Leg& leg, double radius) const {
  const double duration = (leg.interval.to - leg.interval.from) * state_.settings.step;
  const double bow = length(leg.to.velocity - leg.from.velocity) * duration / 8;
  return Zone::along(leg.from.position, leg.to.position, 1.01 * radius + bow);
}

void Scenery::find_near(const Zone& zone, std::vector<std::uint32_t>& bodies) const {
  bodies.clear();
  if (!is_in_the_world(zone)) return;
  broad_phase_.find_near(box_of(zone, longest_travel_), bodies);
  std::ranges::sort(bodies);
}

bool Scenery::may_meet(std::uint32_t body, const Layering& layering, const Zone& zone) const {
  const Bodies& bodies = state_.bodies;
  const Traits& traits = bodies.traits[body];
  if (!traits.solid || traits.trigger || !layering.meets(bodies.layering[body])) return false;
  const Aabb& box = state_.proxies.boxes[body];
  if (!box.unbounded() || traits.composite) return box.overlaps(box_of(zone, travel(body)));
  const Transform& plane = bodies.shape_pose[body];
  const Vec3d up = rotate(plane.rotation, unit_axis(1));
  return dot((zone.low + zone.high) * 0.5 - plane.position, up) <= dot(zone.high - zone.low, absolute(up)) / 2;
}

// Neighbors in a list are mostly neighbors in space, so one search often serves them all.
void Scenery::keep_threatened(std::vector<Leg>& legs, FunctionRef<Ball(std::uint32_t)> ball_of,
                              std::vector<std::uint32_t>& near) const {
  constexpr std::size_t most_to_share = 8;
  const auto zone_for = [&](const Leg& leg) { return zone_of(leg, ball_of(leg.index).radius); };
  std::erase_if(legs, [&](const Leg& leg) { return !is_in_the_world(zone_for(leg)); });
  if (legs.empty()) return;
  Zone whole = zone_for(legs[0]);
  for (const Leg& leg : legs) whole = whole.merged(zone_for(leg));
  find_near(whole, near);
  const bool shared = near.size() <= most_to_share && is_in_the_world(whole);
  std::erase_if(legs, [&](const Leg& leg) {
    const Zone zone = zone_for(leg);
    if (!shared) find_near(zone, near);
    const Layering layering = ball_of(leg.index).layering;
    return std::ranges::none_of(near, [&](std::uint32_t body) { return may_meet(body, layering, zone); });
  });
}

Vec3d Scenery::center(std::uint32_t body, double share) const {
  const Bodies& bodies = state_.bodies;
  const Vec3d& now = bodies.motion[body].pose.position;
  if (!bodies.moving(body)) return now;
  const double step = state_.settings.step;
  const Vec3d bow = to_double(bodies.history[body].acceleration) * (step * step * share / 2);
  return now - (last_shift(bodies, body) + bow) * (1 - share);
}

Transform Scenery::shape_pose(std::uint32_t body, double share) const {
  const Bodies& bodies = state_.bodies;
  const Transform& now = bodies.shape_pose[body];
  if (!bodies.moving(body)) return now;
  const Quatd back = rotation_by(turn(body) * (share - 1));
  return {center(body, share) + rotate(back, now.position - bodies.motion[body].pose.position), back * now.rotation};
}

Vec3d Scenery::turn(std::uint32_t body) const {
  if (!state_.bodies.moving(body)) return {};
  const Quatf& whole = state_.bodies.history[body].rotation;
  return turn_of({to_double(whole.v), whole.w});
}

SurfaceMotion Scenery::surface(std::uint32_t body, double share, const Vec3d& place, const Vec3d& normal,
                               const Vec3d& ball_velocity) const {
  const Bodies& bodies = state_.bodies;
  const Motion& motion = bodies.motion[body];
  SurfaceMotion surface{.arm = place - center(body, share)};
  if (bodies.moving(body)) {
    const double step = state_.settings.step;
    const History& history = bodies.history[body];
    const Vec3d gain = to_double(history.acceleration) + cross(to_double(history.angular_acceleration), surface.arm);
    surface.drift = (last_shift(bodies, body) + cross(turn(body), surface.arm)) * (1 / step) +
                    to_double(history.acceleration) * (step * (share - 0.5));
    surface.velocity = motion.velocity + cross(motion.angular_velocity, surface.arm) - gain * (step * (1 - share));
    // The arm changes as the ball goes on, not as the body turns.
    surface.acceleration = gain + cross(motion.angular_velocity, ball_velocity - motion.velocity);
  }
  if (bodies.traits[body].conveys) surface.velocity += reject(belt_of(bodies, body), normal);
  return surface;
}

}  // namespace visviva::detail
