#pragma once

#include <vector>

#include "base/linear.hpp"

namespace visviva::detail {

/// Corners in the plane z = 0.
using Outline = std::vector<Vec3d>;

/// Cuts a simple polygon into convex ones. Throws `Error` if it is not simple.
std::vector<Outline> convex_pieces(const Outline& polygon);

}  // namespace visviva::detail
