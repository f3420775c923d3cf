// Edges that are covered by something beside them: another body, another part, or a triangle that is not joined on.
#pragma once

#include <optional>

#include "base/function_ref.hpp"
#include "collision/meeting.hpp"

namespace visviva::detail {

/// Sines below this are the error of a normal. A ghost contact at such an angle costs 3 mm/s at 10 m/s.
inline constexpr double level_sine = 3e-4;

// These two are shares of the smaller piece's size.

/// How far a body may have sunk into a floor that holds still.
inline constexpr double deepest_rest = 0.05;
/// Pieces are flush across a step this high.
inline constexpr double highest_step = 0.002;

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

/// If one piece skims a face of the other and meets it at a covered edge, the patch on that face. It may be empty.
std::optional<Patch> find_flush_patch(const Meeting& meeting, IsCovered is_covered);

/// The nearest point with its true distance, but another normal.
Patch reaimed(const Meeting& meeting, const Vec3d& normal);

}  // namespace visviva::detail
