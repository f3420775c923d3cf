// The contacts of all kinds of objects, as users see them.
#pragma once

#include <vector>

#include "visviva/events.hpp"

namespace visviva::detail {

struct Features;

/// In order of ids.
std::vector<Contact> list_contacts(const Features& features);
/// With the body as b, in order of a.
std::vector<Contact> list_contacts(const Features& features, BodyId body);

}  // namespace visviva::detail
