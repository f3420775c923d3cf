#pragma once

#include "dynamics/rigid_state.hpp"
#include "io/snapshot/sections.hpp"

namespace visviva::detail::snapshot {

void write_contacts(const RigidState& rigid, const SectionWriter& out);
/// The bodies must be complete, and have no pairs yet.
void read_contacts(RigidState& rigid, const SimdTarget& simd, SectionReader& in);

// The solver's own pairs and manifolds.

void write_contact_cache(const RigidState& rigid, const SectionWriter& out);
void read_contact_cache(RigidState& rigid, SectionReader& in);

}  // namespace visviva::detail::snapshot
