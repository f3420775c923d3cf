#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "visviva/error.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail {

/// Why no world can be made of the text, or "no error".
inline std::string scene_error(std::string_view text, const std::vector<std::string>& settings = {}) {
  try {
    const World world = make_world(parse_scene(text, settings));
    return "no error";
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace visviva::detail
