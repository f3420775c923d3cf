#pragma once

#include <cstdint>
#include <string_view>

namespace visviva {

/// In sRGB.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// Reads "#ff8800", "#f80" or a color's name in CSS, such as "tomato". Throws `Error`. It is in visviva::io.
[[nodiscard]] Color parse_color(std::string_view text);

}  // namespace visviva
