#pragma once

#include <filesystem>

#include "visviva/scene.hpp"

// A model is a file of another program's making that holds bodies, such as a level or a robot.

namespace visviva::detail {

/// By its extension. A plain mesh file does not count.
bool is_model_file(const std::filesystem::path& file);

/// In the model's own frame, with y up. Bodies and joints have unique names, by which they refer to each other.
/// `fixed` anchors its base. A mesh file gives one static body.
Scene read_model(const std::filesystem::path& file, bool fixed);

}  // namespace visviva::detail
