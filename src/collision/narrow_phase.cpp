#include "collision/narrow_phase.hpp"

#include <span>

#include "collision/separation.hpp"

namespace visviva::detail {
namespace {

/// In a's frame.
Encounter collide_in_order(ConvexPair& pair, const Vec3d& shift, double margin, const Vec3d& hint,
                           ClosestFeatures& features) {
  constexpr int max_advances = 16;
  const double arrived = 2e-4 * pair.size;
  const double cutoff = margin + length(shift);
  const Vec3d start = pair.b_origin;
  Separation separation = find_separation(pair, hint, cutoff, features);
  Encounter result;  // NOLINT(*-member-init): the patch's unused points are many to clear
  result.axis = separation.normal;
  result.gap = separation.distance;
  result.time = 0;

  // Newton's method on the distance. It is convex in the shift, so no step passes the first touch.
  for (int advance = 0;; ++advance) {
    const double closing = -dot(separation.normal, shift);
    const double reach = margin + std::max(closing, 0.0) * (1 - result.time);
    if (separation.distance > reach) return result;
    const bool hits = separation.distance < closing * (1 - result.time);
    if (!hits || separation.distance < arrived || closing < 0.5 * margin || advance == max_advances) {
      result.patch = find_patch(pair, separation, features, reach);
      const double closed = -dot(result.patch.normal, shift) * result.time;
      for (Patch::Point& point : std::span(result.patch.points, result.patch.count)) point.separation += closed;
      return result;
    }
    result.time += (separation.distance - 0.75 * arrived) / closing;
    pair.b_origin = start + shift * result.time;
    separation = find_separation(pair, separation.normal, cutoff, features);
  }
}

}  // namespace

Encounter collide(const Collider& a, const Collider& b, const Approach& approach, const Vec3d& axis,
                  ClosestFeatures& features) {
  const bool swapped = a.shape.convex.kind < b.shape.convex.kind;
  const Collider& first = swapped ? b : a;
  const Collider& second = swapped ? a : b;
  const double sign = swapped ? -1 : 1;
  const Basis frame(first.pose.rotation);
  const Vec3d offset = second.pose.position - first.pose.position;
  ConvexPair pair{first.shape.convex, second.shape.convex, Basis(conjugate(first.pose.rotation) * second.pose.rotation),
                  frame.unrotate(offset), std::min(a.shape.size, b.shape.size)};

  Encounter result = collide_in_order(pair, frame.unrotate(approach.shift * sign), approach.margin,
                                      frame.unrotate(axis * sign), features);
  result.axis = frame.rotate(result.axis) * sign;
  if (result.patch.count == 0) return result;
  result.patch.normal = frame.rotate(result.patch.normal) * sign;
  const Vec3d origin = swapped ? approach.shift * result.time - offset : Vec3d{};
  for (Patch::Point& point : std::span(result.patch.points, result.patch.count))
    point.position = origin + frame.rotate(point.position);
  return result;
}

}  // namespace visviva::detail
