#pragma once

#include <string_view>

#include "visviva/world.hpp"

namespace visviva::detail {

/// Why a point diverged in the last step, as far as can be told, and what may help.
std::string_view point_divergence_cause(const World& world, ObjectId point);

}  // namespace visviva::detail
