// Contacts as users see them.
#pragma once

#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// Those that touch the body, with it as b, in order of a.
std::vector<Contact> contacts_of(const RigidState& state, std::uint32_t body);
/// All that touch, in order of ids.
std::vector<Contact> all_contacts(const RigidState& state);

/// Raises an event if this is news: that the bodies touch or no longer do, or that one has entered or left the trigger.
void set_touching(RigidState& state, Pair& pair, bool touching);

}  // namespace visviva::detail
