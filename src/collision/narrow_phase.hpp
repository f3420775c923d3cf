#pragma once

#include "collision/patch.hpp"
#include "geometry/shape_data.hpp"

namespace visviva::detail {

/// A shape's core frame in the world.
struct Collider {
  const ShapeData& shape;
  const Transform& pose;
};

/// How two shapes are expected to move against each other in the coming step.
struct Approach {
  /// Of b, as seen from a.
  Vec3d shift;
  /// What turning and the unforeseen may add to that, in any direction.
  double margin;
};

struct Encounter {
  /// The direction that keeps them apart best, from a toward b, and their distance along it now.
  Vec3d axis;
  double gap;
  /// The share of `Approach::shift` after which the patch was taken.
  double time;
  /// In the world's axes, measured from a's position. It has no points if they cannot touch in this step.
  /// Separations are traced back to the present along the normal.
  Patch patch;
};

/// Finds where two shapes will touch in the coming step. For shapes that are still apart, the patch is taken where
/// they will meet, so that a glancing hit has its true normal and a near miss stays one.
/// `axis` is that of the pair's last encounter, or zero.
Encounter collide(const Collider& a, const Collider& b, const Approach& approach, const Vec3d& axis,
                  ClosestFeatures& features);

}  // namespace visviva::detail
