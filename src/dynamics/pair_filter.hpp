// Which pairs of bodies collide, which only sense each other, and which do neither.
#pragma once

#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// Makes a pair of two bodies whose boxes have come to overlap, unless nothing could come of it or they are one
/// already. Returns its index, or `no_index`.
std::uint32_t add_pair(RigidState& state, std::uint32_t low, std::uint32_t high);

/// `no_index` if they are none.
std::uint32_t find_pair(const RigidState& state, std::uint32_t a, std::uint32_t b);

/// Whether layers, exclusions and joints let the two meet.
bool may_meet(const RigidState& state, std::uint32_t a, std::uint32_t b);

/// Call after a change to what `may_meet` says of a pair. `index` may be `no_index`.
void refilter_pair(RigidState& state, std::uint32_t index);

void set_excluded(RigidState& state, std::uint32_t a, std::uint32_t b, bool excluded);
void forget_exclusions(RigidState& state, std::uint32_t body);

}  // namespace visviva::detail
