#pragma once

#include <map>
#include <string>

#include "visviva/scene.hpp"

// What an import does to the bodies, joints, materials and visuals of a model.

namespace visviva::detail {

/// About the origin. Masses that are given stay, and all lengths change.
/// Throws Error for a scale that is uneven or mirrors, unless all bodies are static and there are no joints.
void scale_model(Scene& model, const Vec3& scale);

void place_model(Scene& model, const Pose& pose);

/// Makes the base of each set of joined bodies static, unless something holds it already. A lone body is such a set.
void anchor_bases(Scene& model);

/// New names by old ones.
using Renaming = std::map<std::string, std::string>;

void rename_objects(Scene& model, const Renaming& names);
void rename_materials(Scene& model, const Renaming& names);

}  // namespace visviva::detail
