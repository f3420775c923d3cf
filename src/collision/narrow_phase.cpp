#include "collision/narrow_phase.hpp"

namespace visviva::detail {
namespace {

/// `normal` is in the shape's frame.
double rolling_radius_of(const Convex& shape, const Vec3d& normal) {
  if (!shape.has_rim()) return shape.radius;
  return std::abs(normal.y) < flush_cosine ? shape.half_size.x : 0;
}

/// Of a meeting that has looked ahead.
void find_touch(const Meeting& meeting, const Approach& approach, IsCovered is_covered, Touch& touch) {
  const ConvexPair& pair = meeting.pair;
  touch.patch = find_smooth_patch(meeting, is_covered);
  if (touch.patch.count == 0) return;
  const double of_a = rolling_radius_of(pair.a, touch.patch.normal);
  const double of_b = rolling_radius_of(pair.b, {0, dot(pair.b_axes.y, touch.patch.normal), 0});
  touch.rolling_radius = of_a > 0 && of_b > 0 ? std::min(of_a, of_b) : of_a + of_b;
  touch.time = meeting.time;
  touch.materials = {no_index, no_index};
  meeting.trace_back(touch.patch, approach);
}

}  // namespace

void collide(const Collider& a, const Collider& b, const Approach& approach, const Vec3d& axis,
             ClosestFeatures& features, IsCovered is_covered, Encounter& result) {
  const Piece piece_a = Piece::whole(a);
  const Piece piece_b = Piece::whole(b);
  Meeting meeting(piece_a, piece_b, features);
  result.patch.count = 0;
  if (meeting.look_ahead(approach, axis)) find_touch(meeting, approach, is_covered, result);
  result.axis = meeting.axis;
  result.gap = meeting.gap;
}

std::span<const Touch> CompositeCollider::collide(const Collider& a, const Collider& b, const Approach& approach,
                                                  IsCovered is_covered, FunctionRef<bool(const Touch&)> wanted) {
  touches_.clear();
  search_.for_each_pair(a, b, {.shift = approach.shift, .margin = approach.margin},
                        [&](const Piece& of_a, const Piece& of_b) {
                          ClosestFeatures features;
                          Meeting meeting(of_a, of_b, features);
                          if (!meeting.look_ahead(approach, {})) return;
                          Touch touch;  // NOLINT(*-member-init): the patch's unused points are many to clear
                          find_touch(meeting, approach, is_covered, touch);
                          if (touch.patch.count == 0 || !wanted(touch)) return;
                          for (Patch::Point& point : std::span(touch.patch.points, touch.patch.count))
                            point.position += of_a.pose.position - a.pose.position;
                          touch.materials = {material_slot(a.shape, of_a.id), material_slot(b.shape, of_b.id)};
                          touches_.add(touch, of_a.id, of_b.id);
                        });
  return touches_.merge(approach.shift, std::min(a.shape.size, b.shape.size));
}

}  // namespace visviva::detail
