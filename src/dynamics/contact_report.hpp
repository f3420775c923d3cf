// Contacts as users see them.
#pragma once

#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// Those that touch the body, with it as b, in order of a.
std::vector<Contact> contacts_of(const RigidState& state, std::uint32_t body);
/// All that touch, in order of ids.
std::vector<Contact> all_contacts(const RigidState& state);

/// Raises the event for a contact that has just begun or ceased to touch.
void raise_touch_event(RigidState& state, std::uint32_t contact, bool touching);

}  // namespace visviva::detail
