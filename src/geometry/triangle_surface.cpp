#include "geometry/triangle_surface.hpp"

namespace visviva::detail {

void TriangleSurface::finish(std::span<const BoxTree::Item> items) {
  tree_ = std::make_unique<const BoxTree>(items);
  BitSet seen;
  for (std::uint32_t index = 0; index < triangle_count(); ++index) {
    for (const std::uint32_t corner : corners_of(index)) {
      if (seen.contains(corner)) continue;
      seen.insert(corner);
      if (!is_smooth(corner, triangle(index).doubled_area()))
        for_each_at(corner, [&](std::uint32_t other, const Corners&) { by_brink_.insert(other); });
    }
  }
}

/// Whether the surface goes on all around a vertex, and keeps within 17° of the plane with this normal.
bool TriangleSurface::is_smooth(std::uint32_t center, const Vec3d& normal) const {
  constexpr double sine = 0.3;
  const Vec3d origin = vertex(center);
  bool bent = false;
  // Around an inner vertex, each neighbor comes up twice.
  std::uint64_t unpaired = 0;
  for_each_at(center, [&](std::uint32_t, const Corners& corners) {
    for (const std::uint32_t corner : corners) {
      if (corner == center) continue;
      unpaired ^= (corner + std::uint64_t{1}) * (corner + std::uint64_t{1}) * 0x9E3779B97F4A7C15U;
      const Vec3d away = vertex(corner) - origin;
      bent |= dot(away, normal) * dot(away, normal) > sine * sine * dot(away, away) * dot(normal, normal);
    }
  });
  return !bent && unpaired == 0;
}

}  // namespace visviva::detail
