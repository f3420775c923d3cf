#pragma once

#include <filesystem>
#include <span>

#include "io/settings.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail {

/// `read_scene`, with settings that say how the user gave them.
Scene read_scene_file(const std::filesystem::path& file, std::span<const Setting> settings);

}  // namespace visviva::detail
