// Bodies that move as they are told.
#pragma once

#include <vector>

#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// The body's destination, or where that would go in the list.
std::vector<Destination>::iterator find_destination(RigidState& state, std::uint32_t body);

/// Gives the body the velocity that takes it to its destination in time, or none once it is there.
void aim(RigidState& state, const Destination& destination);

/// Has steps look after a kinematic body, if it has a velocity, until it stands still again.
void start_steering(RigidState& state, std::uint32_t body);

/// Before pairs are sought.
void aim_kinematic_bodies(RigidState& state, BroadPhase& broad_phase);

/// After the solver has seen them where they began.
void move_kinematic_bodies(RigidState& state, BroadPhase& broad_phase);

}  // namespace visviva::detail
