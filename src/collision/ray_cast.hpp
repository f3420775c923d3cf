#pragma once

#include <optional>

#include "collision/query_source.hpp"
#include "geometry/convex.hpp"

namespace visviva::detail {

struct RayEntry {
  double distance;
  Vec3d normal;
};

/// Where a ray enters a shape. Nothing if it misses, falls short or starts inside.
std::optional<RayEntry> cast_ray(const Convex& shape, const Transform& pose, const RawRay& ray);

}  // namespace visviva::detail
