// Turns joints into lanes at the start of a step, and back at its end.
#pragma once

#include "dynamics/rigid_state.hpp"
#include "dynamics/solver_data.hpp"

namespace visviva::detail {

void load_joints(const RigidState& state, const SolverContext& context, std::uint32_t block);
void store_joints(RigidState& state, const SolverContext& context, std::uint32_t block);

/// Ends a step for a joint whose forces and bodies have been stored. Returns whether it breaks.
[[nodiscard]] bool finish_joint(RigidState& state, std::uint32_t joint);

}  // namespace visviva::detail
