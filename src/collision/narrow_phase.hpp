// Finds where two shapes will touch in the coming step. For shapes that are still apart, patches are taken where they
// will meet.
#pragma once

#include <span>

#include "collision/piece_search.hpp"
#include "collision/seams.hpp"
#include "collision/touch_set.hpp"

namespace visviva::detail {

struct Encounter : Touch {
  /// The direction that keeps them apart best, from a toward b, and their distance along it now.
  Vec3d axis;
  double gap;
};

/// For shapes that are not composite. The patch has no points if they cannot touch in this step.
/// `axis` is that of the pair's last encounter, or zero.
void collide(const Collider& a, const Collider& b, const Approach& approach, const Vec3d& axis,
             ClosestFeatures& features, IsCovered is_covered, Encounter& result);

/// For any shapes. It holds only memory.
class CompositeCollider {
 public:
  /// One touch for each normal and pair of materials, the nearest first. Valid until the next call.
  std::span<const Touch> collide(const Collider& a, const Collider& b, const Approach& approach, IsCovered is_covered,
                                 FunctionRef<bool(const Touch&)> wanted);

 private:
  PieceSearch search_;
  TouchSet touches_;
};

}  // namespace visviva::detail
