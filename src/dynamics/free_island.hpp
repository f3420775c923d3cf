#pragma once

#include <span>

#include "dynamics/fluid_pass.hpp"

namespace visviva::detail {

/// Gives an island that touches nothing else exactly the two momenta that mechanics says it has after the step.
/// `next` holds the solver's results for its bodies, which `state` still has as the step began. `exposures` is
/// empty in a world without fluids.
///
/// Rows keep their arms through a step while the bodies move on, so an impulse acts on its two bodies at slightly
/// different places. That stray couple is undone by a rigid rotation of the whole, which no contact can notice. The
/// motion within the island is then scaled so that the energy stays what the solver made it.
/// Where bodies have locks, this is done only for the momenta that those cannot change.
void conserve_momenta(const RigidState& state, std::span<const std::uint32_t> island,
                      std::span<const Exposure> exposures, std::span<Motion> next);

}  // namespace visviva::detail
