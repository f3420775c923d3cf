// Turns bodies into the solver's floats at the start of a step, and takes the result back into double precision.
#pragma once

#include "dynamics/rigid_state.hpp"
#include "dynamics/solver_data.hpp"

namespace visviva::detail {

/// Makes a block of slots hold bodies that stand still and cannot be moved.
void clear_body_block(const SolverContext& context, std::uint32_t block);

/// Into a cleared slot. Returns whether it is dynamic and has a lock.
bool load_body(const RigidState& state, std::uint32_t body, const SolverContext& context, std::uint32_t slot);

/// Where the solver has a dynamic body now.
Motion solver_motion(const RigidState& state, std::uint32_t body, const SolverContext& context, std::uint32_t slot);

/// Whether any impulse has acted on the body.
inline bool was_touched(const SolverContext& context, std::uint32_t slot) {
  return context.body_blocks[slot / block_size].touched.at[slot % block_size] > 0;
}

/// Where a dynamic body is after the last substep.
Motion final_motion(const RigidState& state, std::uint32_t body, const SolverContext& context, std::uint32_t slot);

/// Ends a dynamic body's step. If it has diverged, returns false and leaves it as it was.
[[nodiscard]] bool store_body(RigidState& state, std::uint32_t body, const Motion& next, const SolverContext& context,
                              std::uint32_t slot);

/// Gives a body its state after a step in which it turned by `rotation`.
void end_step_with(RigidState& state, std::uint32_t body, const Motion& next, const Quatd& rotation);

}  // namespace visviva::detail
