#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/portable_math.hpp"

// Between a channel of a `Color` and its share of the full light.

namespace visviva::detail {

inline double from_srgb(std::uint8_t level) {
  const double share = level / 255.0;
  return share <= 0.04045 ? share / 12.92 : std::min(1.0, portable::pow((share + 0.055) / 1.055, 2.4));
}

inline std::uint8_t to_srgb(double light) {
  light = std::clamp(light, 0.0, 1.0);
  const double share = light <= 0.0031308 ? light * 12.92 : 1.055 * portable::pow(light, 1 / 2.4) - 0.055;
  return static_cast<std::uint8_t>(std::round(255 * share));
}

}  // namespace visviva::detail
