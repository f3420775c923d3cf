// Distances, sweeps and overlaps between any two shapes. Both sides of a triangle count, and two planes never meet.
// Where several pieces are as good, the answer is that with the lowest ids.
#pragma once

#include <optional>

#include "collision/piece_search.hpp"

namespace visviva::detail {

struct Proximity {
  /// The share of the shift by which b has moved.
  double time;
  /// Negative for an overlap: then the shortest way out for these two pieces.
  double distance;
  /// From a toward b.
  Vec3d normal;
  /// On their surfaces, in the world.
  Vec3d on_a, on_b;
  PieceId piece_a, piece_b;
};

/// Nothing if the surfaces are more than `range` apart, which may be infinite.
std::optional<Proximity> find_nearest(const Collider& a, const Collider& b, double range, PieceSearch& search);

struct Sweep {
  /// Of b.
  Vec3d shift;
  /// The distance that counts as a touch. It may be negative.
  double distance = 0;
  /// If set, leaves out each touch that it refuses, and goes on to later ones.
  const FunctionRef<bool(const Proximity&)>* accept = nullptr;
};

/// The first touch as b moves. Its time is zero if they touch already.
std::optional<Proximity> find_first_touch(const Collider& a, const Collider& b, const Sweep& sweep,
                                          PieceSearch& search);

/// Whether they are no more than `margin` apart. What lies inside a closed mesh or under a height field overlaps it.
bool overlap(const Collider& a, const Collider& b, double margin, PieceSearch& search);

/// Whether a point is inside a closed mesh or under a height field of the shape.
bool surface_encloses(const Collider& collider, const Vec3d& point);

/// Whether a point is within `margin` of any piece but one.
bool is_near_point(const Collider& collider, const Vec3d& point, double margin, const std::optional<PieceId>& except,
                   PieceSearch& search);

}  // namespace visviva::detail
