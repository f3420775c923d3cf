#include "collision/crease.hpp"

namespace visviva::detail {

Crease crease_toward(const Piece& triangle, const Vec3d& direction, const Vec3d& front) {
  if (std::abs(dot(direction, front)) > 1 - 1e-8) return {};
  const Convex& convex = triangle.convex;
  const TriangleSurface& surface = *triangle.surface;
  const Corners corners = surface.corners_of(triangle.id.triangle);
  const std::uint32_t top = convex.support(direction, 0);

  // An edge that is level, to within the error of a normal, is touched as a whole.
  const Vec3d slope = reject(direction, front);
  std::uint32_t other_end = no_index;
  Vec3d edge{};
  for (const std::uint32_t end : {(top + 1) % 3, (top + 2) % 3}) {
    const Vec3d along = convex.vertex(end) - convex.vertex(top);
    if (dot(along, slope) * dot(along, slope) > 1e-5 * dot(along, along) * dot(slope, slope)) continue;
    other_end = corners[end];
    edge = normalized(along);
  }

  Crease crease;
  const Vec3d origin = surface.vertex(corners[top]);
  surface.for_each_at(corners[top], [&](std::uint32_t index, const Corners& its) {
    if (index == triangle.id.triangle || (other_end != no_index && std::ranges::count(its, other_end) == 0)) return;
    for (const std::uint32_t vertex : its) {
      if (vertex == corners[top] || vertex == other_end) continue;
      const Vec3d away = reject(surface.vertex(vertex) - origin, edge);
      const double gain = dot(away, direction);
      if (gain <= 0 || gain * gain <= crease.rise * crease.rise * dot(away, away)) continue;
      const double scale = 1 / length(away);
      crease.rise = gain * scale;
      crease.bend = dot(away, front) * scale;
    }
  });
  return crease;
}

}  // namespace visviva::detail
