#pragma once

#include <span>

#include "io/node.hpp"
#include "io/settings.hpp"
#include "visviva/scene.hpp"

namespace visviva::detail {

/// Turns the tree of a scene file into definitions.
Scene read_scene_tree(Node root, std::span<const Setting> settings);

}  // namespace visviva::detail
