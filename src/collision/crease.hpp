#pragma once

#include "collision/piece.hpp"

namespace visviva::detail {

/// What a surface does beside the edge or corner of one of its triangles that lies farthest along some direction.
struct Crease {
  /// The greatest sine at which a neighbor leads farther along the direction. If that is positive, nothing can touch
  /// the triangle with this normal without being inside the neighbor.
  double rise = 0;
  /// The sine at which that neighbor bends toward the triangle's front: zero if they are flat, negative at a ridge.
  double bend = 0;
};

/// Both unit vectors are in the surface's axes. `front` is the triangle's normal on the side that matters.
Crease crease_toward(const Piece& triangle, const Vec3d& direction, const Vec3d& front);

}  // namespace visviva::detail
