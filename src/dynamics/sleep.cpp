#include "dynamics/sleep.hpp"

#include <algorithm>

#include "dynamics/fluid_forces.hpp"
#include "dynamics/prediction.hpp"

namespace visviva::detail {
namespace {

constexpr float time_to_sleep = 0.5F;

/// Slow means that no part moves faster than 1 cm/s, nor than 2 % of the body's size in a second.
float slow_speed(const Traits& traits) { return traits.size > 0 ? std::min(0.02F * traits.size, 0.01F) : 0.01F; }

bool touches(const RigidState& state, std::uint32_t body, bool (*wanted)(const Traits&)) {
  bool found = false;
  state.pairs.for_each_of(body, [&](std::uint32_t index) {
    const Pair& pair = state.pairs[index];
    found |= pair.touching && !pair.sensing && wanted(state.bodies.traits[pair.other_than(body)]);
  });
  return found;
}

}  // namespace

void track_rest(RigidState& state, std::uint32_t body) {
  const Motion& motion = state.bodies.motion[body];
  const Traits& traits = state.bodies.traits[body];
  const float radius = std::max(traits.turn_radius, traits.size > 0 ? traits.size / 2 : 1);
  // Being pushed out of an overlap moves a body, but leaves it no velocity.
  const double drift = length(state.bodies.travel[body].last_shift) / state.settings.step;
  const double pushed = drift > slow_speed(traits) ? drift : 0;
  const auto speed =
      static_cast<float>(std::max(length(motion.velocity), pushed) + length(motion.angular_velocity) * radius);
  Rest& rest = state.bodies.rest[body];
  // A body that gathers speed is starting to roll or topple, however slow it still is.
  const bool gathers_speed = speed > 1.5F * rest.first_speed + 0.05F * slow_speed(traits);
  if (speed > slow_speed(traits) || gathers_speed) rest.time = 0;
  if (rest.time == 0) rest.first_speed = speed;
  if (speed <= slow_speed(traits)) rest.time += static_cast<float>(state.settings.step);
}

bool has_come_to_rest(const RigidState& state, std::span<const std::uint32_t> island, bool anchored) {
  const auto all = [&](const auto& condition) { return std::all_of(island.begin(), island.end(), condition); };
  const auto rested = [&](std::uint32_t body) { return state.bodies.rest[body].time >= time_to_sleep; };
  const auto still = [&](std::uint32_t body) { return state.bodies.motion[body].stands_still(); };
  const auto afloat = [&](std::uint32_t body) {
    return !touches(state, body, [](const Traits& other) { return !other.dynamic(); }) && !floats_calmly(state, body);
  };
  // However slow a conveyor is, it must not be left to run under a sleeping body.
  const auto unconveyed = [&](std::uint32_t body) {
    return !state.bodies.traits[body].conveys &&
           !touches(state, body, [](const Traits& other) { return other.conveys; });
  };
  return all(rested) && (anchored || all(still) || !all(afloat)) && all(unconveyed);
}

void put_to_sleep(RigidState& state, BroadPhase& broad_phase, std::span<const std::uint32_t> island) {
  Bodies& bodies = state.bodies;
  std::uint32_t previous = island.back();
  for (const std::uint32_t body : island) {
    bodies.rest[std::exchange(previous, body)].next_asleep = body;
    bodies.awake.erase(body);
    bodies.motion[body].velocity = bodies.motion[body].angular_velocity = {};
    bodies.history[body] = {};
    if (Drive* drive = bodies.drive.find(body)) drive->power = 0;
    // The box must be right for waking now, as that happens after pairs are sought.
    if (predict(state, body)) broad_phase.mark_moved(body);
    bodies.travel[body].last_shift = {};
    bodies.travel[body].last_sweep = 0;
    state.pairs.for_each_of(body, [&](std::uint32_t index) {
      Pair& pair = state.pairs[index];
      pair.slack = 0;  // It would have been charged for the travel that was just forgotten.
      state.contacts.for_each_from(pair.manifold, [&](std::uint32_t contact) { state.contacts.active.erase(contact); });
    });
    state.raise(EventType::Sleep, body);
  }
  state.regroup = true;
}

void wake(RigidState& state, std::uint32_t body, std::vector<std::uint32_t>* activated) {
  Bodies& bodies = state.bodies;
  bodies.rest[body].time = 0;
  while (bodies.asleep(body)) {
    bodies.awake.insert(body);
    state.pairs.for_each_of(body, [&](std::uint32_t index) {
      state.contacts.for_each_from(state.pairs[index].manifold,
                                   [&](std::uint32_t contact) { state.contacts.active.insert(contact); });
      if (activated && !state.pairs.active.contains(index)) activated->push_back(index);
      state.pairs.active.insert(index);
    });
    state.raise(EventType::Wake, body);
    state.regroup = true;
    body = std::exchange(bodies.rest[body], {}).next_asleep;
  }
}

void wake_neighbors(RigidState& state, std::uint32_t body) {
  state.pairs.for_each_of(body, [&](std::uint32_t index) {
    const Pair& pair = state.pairs[index];
    if (pair.manifold != no_index) wake(state, pair.other_than(body));
  });
}

}  // namespace visviva::detail
