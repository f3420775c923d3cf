#pragma once

#include <array>

#include "io/gltf_builder.hpp"
#include "visviva/joint.hpp"

namespace visviva::detail::gltf {

// None of these takes a gear or a pulley.

/// In the world, on a and on b. `joint` has just been made from `def`.
std::array<Transform, 2> frames_of(const JointDef& def, const Joint& joint);

/// An item of `physicsJoints`. `distance` is that between the frames.
Json limits_and_drives(const JointDef& def, double distance);

/// Whether reading those would give another type of joint, or lose a part of what it does.
bool needs_own_type(const JointDef& def);

}  // namespace visviva::detail::gltf
