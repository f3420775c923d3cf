#pragma once

#include <optional>

#include "collision/query_source.hpp"
#include "geometry/shape_data.hpp"

namespace visviva::detail {

struct RayEntry {
  double distance = 0;
  /// Against the ray.
  Vec3d normal{};
  /// These three are as in `Hit`.
  std::uint32_t part = 0;
  std::uint32_t triangle = 0;
  std::array<double, 2> barycentric{};
  /// A slot of the shape's materials, or `no_index` for the body's.
  std::uint32_t material = no_index;
};

/// Where a ray enters a convex shape that is not a triangle. Nothing if it misses, falls short or starts inside.
std::optional<RayEntry> cast_ray(const Convex& shape, const Transform& pose, const RawRay& ray);

/// Where a ray first enters any shape, whose core frame is at `pose`. A ray enters a mesh through either side of a
/// triangle, and a height field from above. Edges and corners belong to all the faces that meet there.
std::optional<RayEntry> cast_ray(const ShapeData& shape, const Transform& pose, const RawRay& ray);

/// Calls `visit` for each entry, in no particular order. It returns the range that is still of interest.
void trace_ray(const ShapeData& shape, const Transform& pose, const RawRay& ray,
               FunctionRef<double(const RayEntry&)> visit);

}  // namespace visviva::detail
