#include "collision/narrow_phase.hpp"

#include <numeric>
#include <tuple>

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
  found_.clear();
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
                          found_.push_back({touch, of_a.id, of_b.id, 0});
                        });

  order_.resize(found_.size());
  std::iota(order_.begin(), order_.end(), 0);
  const auto rank = [&](std::uint32_t i) {
    return std::tie(found_[i].touch.patch.points[0].separation, found_[i].a, found_[i].b);
  };
  std::ranges::sort(order_, [&](std::uint32_t i, std::uint32_t j) { return rank(i) < rank(j); });
  // Normals within 0.8° count as one, or within as much more as it takes.
  for (const double least_cosine : {0.9999, 0.998, 0.98, 0.9, 0.6, 0.0})
    if (sort_into_groups(least_cosine, least_cosine > 0.95)) break;
  merge_groups(approach, std::min(a.shape.size, b.shape.size));
  return touches_;
}

/// The nearest of each group becomes one of `touches_`. Fails if there would be too many.
bool CompositeCollider::sort_into_groups(double least_cosine, bool by_material) {
  touches_.clear();
  for (const std::uint32_t index : order_) {
    const Touch& touch = found_[index].touch;
    const auto alike = [&](const Touch& lead) {
      return dot(lead.patch.normal, touch.patch.normal) >= least_cosine &&
             (!by_material || lead.materials == touch.materials);
    };
    found_[index].group = static_cast<std::uint32_t>(std::ranges::find_if(touches_, alike) - touches_.begin());
    if (found_[index].group < touches_.size()) continue;
    if (touches_.size() == max_touches) return false;
    touches_.push_back(touch);
  }
  return true;
}

void CompositeCollider::merge_groups(const Approach& approach, double size) {
  for (std::uint32_t group = 0; group < size_of(touches_); ++group) {
    Touch& lead = touches_[group];
    candidates_.clear();
    for (const std::uint32_t index : order_) {
      if (found_[index].group != group) continue;
      const Touch& touch = found_[index].touch;
      for (const Patch::Point& point : std::span(touch.patch.points, touch.patch.count))
        candidates_.push_back({point.position + approach.shift * (lead.time - touch.time), point.separation});
    }
    if (std::ssize(candidates_) > lead.patch.count) lead.patch = merge_points(candidates_, lead.patch.normal, size);
  }
}

}  // namespace visviva::detail
