#include "dynamics/kinematics.hpp"

#include <algorithm>

#include "dynamics/body_transfer.hpp"
#include "dynamics/prediction.hpp"
#include "dynamics/sleep.hpp"

namespace visviva::detail {

std::vector<Destination>::iterator find_destination(RigidState& state, std::uint32_t body) {
  return std::ranges::partition_point(state.destinations,
                                      [body](const Destination& destination) { return destination.body < body; });
}

void aim(RigidState& state, const Destination& destination) {
  Motion& motion = state.bodies.motion[destination.body];
  const double time_left = static_cast<double>(destination.steps_left) * state.settings.step;
  const double rate = time_left > 0 ? 1 / time_left : 0;
  motion.velocity = (destination.pose.position - motion.pose.position) * rate;
  motion.angular_velocity = turn_of(destination.pose.rotation * conjugate(motion.pose.rotation)) * rate;
}

void start_steering(RigidState& state, std::uint32_t body) {
  if (state.bodies.steered.contains(body) || state.bodies.motion[body].stands_still()) return;
  state.bodies.steered.insert(body);
  state.regroup = true;
  state.pairs.for_each_of(body, [&](std::uint32_t pair) { state.pairs.active.insert(pair); });
}

void aim_kinematic_bodies(RigidState& state, BroadPhase& broad_phase) {
  for (const Destination& destination : state.destinations) {
    aim(state, destination);
    if (predict(state, destination.body)) broad_phase.mark_moved(destination.body);
  }
  std::erase_if(state.destinations, [](const Destination& destination) { return destination.steps_left == 0; });
}

void move_kinematic_bodies(RigidState& state, BroadPhase& broad_phase) {
  Bodies& bodies = state.bodies;
  const double dt = state.settings.step;
  bodies.steered.for_each([&](std::uint32_t body) {
    Motion next = bodies.motion[body];
    const Quatd rotation = rotation_by(next.angular_velocity * dt);
    next.pose.position += next.velocity * dt;
    if (!is_zero(rotation.v)) next.pose.rotation = normalized(rotation * next.pose.rotation);
    const auto destination = find_destination(state, body);
    if (destination != state.destinations.end() && destination->body == body && destination->steps_left == 1)
      next.pose = destination->pose;
    end_step_with(state, body, next, rotation);
    if (predict(state, body)) broad_phase.mark_moved(body);

    if (next.stands_still()) {
      bodies.steered.erase(body);
      state.regroup = true;
    } else {
      wake_neighbors(state, body);  // However slowly it carries them, they must not fall asleep.
    }
  });
  for (Destination& destination : state.destinations) --destination.steps_left;
}

}  // namespace visviva::detail
