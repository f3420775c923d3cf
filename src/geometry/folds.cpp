#include "geometry/folds.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "geometry/triangle_surface.hpp"

namespace visviva::detail {
namespace {

/// Sines below this are the rounding of a flat surface's points.
constexpr double flat_sine = 2e-5;
/// A smooth vertex has all its edges within 17° of one plane.
constexpr double smooth_sine = 0.3;

/// An edge that leaves a vertex, as one of its triangles has it.
struct Spoke {
  std::uint32_t to;
  std::uint32_t triangle;
  /// Of the triangle.
  int edge;
  /// The triangle goes along it away from the vertex.
  bool outward;
  Vec3d way;
  /// To the triangle's third corner.
  Vec3d aside;

  [[nodiscard]] Vec3d doubled_area() const { return outward ? cross(way, aside) : cross(aside, way); }
};

class FoldFinder {
 public:
  explicit FoldFinder(const TriangleSurface& surface) : surface_(surface), folds_(surface.triangle_count()) {}

  std::vector<Folds> run() && {
    BitSet seen;
    for (std::uint32_t triangle = 0; triangle < size_of(folds_); ++triangle) {
      const Corners corners = surface_.corners_of(triangle);
      for (int corner = 0; corner < 3; ++corner) {
        if (seen.contains(corners[corner])) continue;
        seen.insert(corners[corner]);
        list_spokes(corners[corner]);
        if (is_smooth(triangle) && measure(triangle, corner)) continue;
        for (const Spoke& spoke : spokes_) folds_[spoke.triangle].flags |= Folds::brink_flag;
      }
    }
    return std::move(folds_);
  }

 private:
  /// The two sides of an edge come one after the other, the lower triangle first.
  void list_spokes(std::uint32_t center) {
    const Vec3d origin = surface_.vertex(center);
    spokes_.clear();
    surface_.for_each_at(center, [&](std::uint32_t triangle, const Corners& corners) {
      const auto own = static_cast<int>(std::ranges::find(corners, center) - corners.begin());
      const int before = (own + 2) % 3;
      const std::uint32_t next = corners[(own + 1) % 3];
      const Vec3d to_next = surface_.vertex(next) - origin;
      const Vec3d to_before = surface_.vertex(corners[before]) - origin;
      spokes_.push_back({next, triangle, own, true, to_next, to_before});
      spokes_.push_back({corners[before], triangle, before, false, to_before, to_next});
    });
    std::ranges::sort(spokes_, {}, [](const Spoke& spoke) { return std::tuple(spoke.to, spoke.triangle); });
  }

  /// Whether the surface goes on all around the vertex, and keeps near the plane of this triangle.
  [[nodiscard]] bool is_smooth(std::uint32_t triangle) const {
    const Vec3d normal = normalized(surface_.triangle(triangle).doubled_area());
    for (std::size_t i = 0; i < spokes_.size(); i += 2) {
      const Spoke& spoke = spokes_[i];
      if (spokes_[i + 1].to != spoke.to || (i + 2 < spokes_.size() && spokes_[i + 2].to == spoke.to)) return false;
      const double rise = dot(spoke.way, normal);
      if (rise * rise > smooth_sine * smooth_sine * dot(spoke.way, spoke.way)) return false;
    }
    return true;
  }

  /// Notes the folds at a triangle's corner. Returns false if one is too sharp.
  bool measure(std::uint32_t triangle, int corner) {
    const Vec3d front = surface_.triangle(triangle).doubled_area();
    int ridges = 0;
    int valleys = 0;
    for (std::size_t i = 0; i < spokes_.size(); i += 2) {
      const Spoke& own = spokes_[i];
      const Vec3d normal = own.doubled_area();
      const Vec3d beyond = reject(spokes_[i + 1].aside, normalized(own.way));
      const double sine = -dot(normal, beyond) / std::sqrt(dot(normal, normal) * dot(beyond, beyond));
      if (!(std::abs(sine) < Folds::steepest) || dot(beyond, own.aside) >= 0) return false;
      if (std::abs(sine) < flat_sine) continue;
      const double code = std::ceil(std::sqrt(std::abs(sine) / Folds::steepest) * Folds::steepest_code);
      folds_[own.triangle].edges[own.edge] = static_cast<std::int8_t>(std::copysign(code, sine));
      ++(sine * dot(normal, front) > 0 ? ridges : valleys);
    }
    // Nothing flat can rest on a vertex alone unless three ridges meet there.
    if (ridges >= 3) folds_[triangle].flags |= static_cast<std::uint8_t>(Folds::peak_flag(corner, true));
    if (valleys >= 3) folds_[triangle].flags |= static_cast<std::uint8_t>(Folds::peak_flag(corner, false));
    return true;
  }

  const TriangleSurface& surface_;
  std::vector<Folds> folds_;
  std::vector<Spoke> spokes_;
};

}  // namespace

std::vector<Folds> find_folds(const TriangleSurface& surface) { return FoldFinder(surface).run(); }

}  // namespace visviva::detail
