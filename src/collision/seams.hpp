// Keeps what slides over a smooth floor from catching where its pieces join.
//
// A body rests a hair below the surface, so it meets the next piece's edge from the side. Such a contact is a ghost if
// a neighbor covers the edge: within a mesh, the next triangle; elsewhere, whatever is found just beside it. Then the
// piece's face takes the edge's place.
#pragma once

#include "base/function_ref.hpp"
#include "collision/meeting.hpp"

namespace visviva::detail {

/// A place just beyond the edge of a piece, in the plane of its face.
struct Brink {
  /// The piece is b's, not a's.
  bool of_b;
  PieceId piece;
  Vec3d point;
  double tolerance;
};

/// Whether something is there that is neither that piece nor part of the other shape.
using IsCovered = FunctionRef<bool(const Brink&)>;

/// The patch of a meeting that has looked ahead, in its first's frame. It has no points if other pieces take its load.
Patch find_smooth_patch(const Meeting& meeting, IsCovered is_covered);

}  // namespace visviva::detail
