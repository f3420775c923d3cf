#pragma once

#include "collision/convex_pair.hpp"

namespace visviva::detail {

/// The direction in which two shapes are farthest apart, or overlap least, and the distance between their surfaces.
/// `hint` is the pair's last normal, or zero. A distance above `cutoff` may be a lower bound.
Separation find_separation(const ConvexPair& pair, const Vec3d& hint, double cutoff, ClosestFeatures& features);

}  // namespace visviva::detail
