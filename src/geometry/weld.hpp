#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva::detail {

/// For each point, the index of the one that stands for it: an earlier one that is within `tolerance` along every
/// axis and stands for itself, or else its own. The points must be finite, and the tolerance above zero.
std::vector<std::uint32_t> weld(std::span<const Vector3<Length>> points, double tolerance);

}  // namespace visviva::detail
