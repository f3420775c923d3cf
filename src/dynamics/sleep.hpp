#pragma once

#include <span>
#include <vector>

#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// Updates how long an awake body has been slow, after a step.
void track_rest(RigidState& state, std::uint32_t body);

/// Whether an island may sleep. One that nothing holds must be quite still, or sleep would take its momentum.
bool has_come_to_rest(const RigidState& state, std::span<const std::uint32_t> island, bool anchored);

void put_to_sleep(RigidState& state, BroadPhase& broad_phase, std::span<const std::uint32_t> island);

/// Wakes a body's island if it is asleep, and restarts the body's wait for sleep. Does nothing unless it is dynamic.
/// The pairs that this makes active are appended to `activated`.
void wake(RigidState& state, std::uint32_t body, std::vector<std::uint32_t>* activated = nullptr);

/// Wakes what has a contact with the body.
void wake_neighbors(RigidState& state, std::uint32_t body);

}  // namespace visviva::detail
