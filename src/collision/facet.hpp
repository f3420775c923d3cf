// What a convex shape shows in a direction. All is in the shape's frame, and of its core.
#pragma once

#include <optional>
#include <span>

#include "geometry/convex.hpp"

namespace visviva::detail {

/// A face within about 2.5° of the normal carries the contact.
inline constexpr double flush_cosine = 0.999;

/// Larger faces are thinned to this many corners.
inline constexpr std::uint32_t max_face_corners = 32;

/// Clipping adds at most one corner for each side of the other face.
struct Polygon {
  Vec3d corners[2 * max_face_corners];
  std::uint32_t count = 0;

  void add(const Vec3d& corner) {
    if (count < std::size(corners)) corners[count++] = corner;
  }
  [[nodiscard]] std::span<const Vec3d> all() const { return {corners, count}; }
};

/// A flat face, or where there is none, a line or a point.
struct Facet {
  Vec3d direction;
  Vec3d normal{};
  /// normal · direction. Below −1 if it is no face.
  double alignment = -2;
  std::uint32_t vertex = 0;
  /// Of a polytope.
  const Polytope::Face* face = nullptr;
};

/// Of the faces at the point that lies farthest along the unit vector `direction`, the one that looks most nearly that
/// way.
Facet facet_toward(const Convex& shape, const Vec3d& direction, std::uint32_t near_vertex);

/// Counter-clockwise from outside. A round face has 16 corners, of which one lies farthest along the direction.
void read_facet(const Convex& shape, const Facet& facet, Polygon& polygon);

struct Segment {
  Vec3d from, to;
};

/// The straight line of the surface that lies farthest along `direction`, if one is at right angles to it.
std::optional<Segment> ridge_toward(const Convex& shape, const Vec3d& direction, std::uint32_t near_vertex);

}  // namespace visviva::detail
