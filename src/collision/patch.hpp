#pragma once

#include <span>

#include "collision/convex_pair.hpp"
#include "collision/facet.hpp"

namespace visviva::detail {

/// Where two shapes touch or are about to: up to four points that stand for the whole area, with one normal.
struct Patch {
  static constexpr int max_points = 4;

  struct Point {
    Vec3d position;
    /// Negative for an overlap.
    double separation;
  };

  /// From a toward b.
  Vec3d normal;
  Point points[max_points];
  int count = 0;
};

/// Spreads a separation into a patch, in a's frame. Points farther apart than `reach` are left out, but one is kept.
Patch find_patch(const ConvexPair& pair, const Separation& separation, const ClosestFeatures& features, double reach);

/// What lies over a given face of a, or of b, within `reach` of it. There may be no points.
Patch patch_on_facet(const ConvexPair& pair, bool of_b, const Facet& facet, const ClosestFeatures& features,
                     double reach);

/// Chooses among the points of several patches that have one normal.
Patch merge_points(std::span<const Patch::Point> candidates, const Vec3d& normal, double size);

}  // namespace visviva::detail
