#pragma once

#include <optional>

#include "collision/convex_pair.hpp"

namespace visviva::detail {

/// The distance between the two cores, with b moved by `shift`, or nothing if they overlap. Once it is known to be
/// above `cutoff`, the search may stop with a lower bound.
///
/// Gilbert, Johnson and Keerthi's method: the distance is that from the origin to the set of all differences b − a.
/// A simplex of such differences walks toward the origin until no vertex of the set lies nearer.
std::optional<Separation> core_distance(const ConvexPair& pair, const Vec3d& shift, double cutoff,
                                        ClosestFeatures& features);

}  // namespace visviva::detail
