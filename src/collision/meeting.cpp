#include "collision/meeting.hpp"

#include <limits>
#include <span>

#include "collision/separation.hpp"

namespace visviva::detail {
namespace {

Transform turned(const Transform& pose, const Spin& spin, double share, const Vec3d& shift) {
  const Quatd rotation = rotation_by(spin.turn * share);
  return {spin.center + shift * share + rotate(rotation, pose.position - spin.center), rotation * pose.rotation};
}

/// How far a piece's core reaches from its body's center of mass.
double radius_of(const Piece& piece, const Spin& spin) {
  return length(piece.pose.position - spin.center) + piece.core_radius;
}

}  // namespace

Meeting::Meeting(const Piece& a, const Piece& b, ClosestFeatures& closest)
    : swapped(a.convex.kind < b.convex.kind),
      first(swapped ? b : a),
      second(swapped ? a : b),
      features(closest),
      pair{first.convex,
           second.convex,
           Basis(conjugate(first.pose.rotation) * second.pose.rotation),
           {},
           std::min(a.size, b.size)},
      sign_(swapped ? -1 : 1),
      frame_(first.pose.rotation),
      origin_(first.pose.position - a.pose.position) {
  pair.b_origin = frame_.unrotate(second.pose.position - first.pose.position);
}

void Meeting::place(const Transform& of_a, const Transform& of_b) {
  const Transform& of_first = swapped ? of_b : of_a;
  const Transform& of_second = swapped ? of_a : of_b;
  frame_ = Basis(of_first.rotation);
  origin_ = of_first.position - a().pose.position;
  pair.b_axes = Basis(conjugate(of_first.rotation) * of_second.rotation);
  pair.b_origin = frame_.unrotate(of_second.position - of_first.position);
}

void Meeting::slide(const Vec3d& way, double share) {
  time += share;
  pair.b_origin += shift * share;
  if (swapped) origin_ += way * share;
}

void Meeting::measure(const Vec3d& hint, double cutoff) { separation = find_separation(pair, hint, cutoff, features); }

bool Meeting::look_ahead(const Approach& approach, const Vec3d& last_axis) {
  const double cutoff = approach.margin + length(approach.shift);
  measure(local(last_axis), cutoff);
  if (approach.planar && separation.distance < 0 && std::abs(world_normal(separation.normal).z) > 0.7)
    part_within_plane();
  axis = world_normal(separation.normal);
  gap = separation.distance;
  return approach.spins ? follow_spins(approach, cutoff) : follow_shift(approach, cutoff);
}

// In a flat world, an overlap that is deeper than the shapes are thick has its shortest way out along z, which is
// barred. The best of some directions in the plane serves until the overlap is shallow.
void Meeting::part_within_plane() {
  constexpr int directions = 32;
  if (first.surface != nullptr || first.convex.kind == ShapeKind::Plane) return;
  separation.distance = -std::numeric_limits<double>::infinity();
  for (int i = 0; i < directions; ++i) {
    const double angle = 2 * half_turn * i / directions;
    const Vec3d normal = frame_.unrotate({portable::cos(angle), portable::sin(angle), 0});
    const double reach_of_b = pair.b.reach(pair.b_axes.unrotate(-normal));
    const double distance = dot(pair.b_origin, normal) - reach_of_b - pair.a.reach(normal);
    if (distance > separation.distance)
      separation = {normal, distance, pair.b_origin - normal * (reach_of_b - pair.b.radius)};
  }
}

// Newton's method on the distance. It is convex in the shift, so no step passes the first touch.
bool Meeting::follow_shift(const Approach& approach, double cutoff) {
  constexpr int max_advances = 16;
  shift = local(approach.shift);
  // Where a surface is smooth, so is the normal, and a triangle that is this near can be taken as it lies.
  const bool smooth = first.surface != nullptr && !first.surface->folds(first.id.triangle).by_brink();
  const double arrived = smooth ? 0.02 * pair.size : 2e-4 * pair.size;
  for (int advance = 0;; ++advance) {
    const double closing = -dot(separation.normal, shift);
    reach = approach.margin + std::max(closing, 0.0) * (1 - time);
    if (separation.distance > reach) return false;
    hits = separation.distance < closing * (1 - time);
    if (!hits || separation.distance < arrived || closing < 0.5 * approach.margin || advance == max_advances)
      return true;
    slide(approach.shift, (separation.distance - 0.75 * arrived) / closing);
    measure(separation.normal, cutoff);
  }
}

// Mirtich's conservative advancement: go on for as long as the fastest point would need to close the gap.
bool Meeting::follow_spins(const Approach& approach, double cutoff) {
  constexpr int max_advances = 48;
  const double near = 0.01 * pair.size;
  if (separation.distance < 2 * near) return follow_shift(approach, cutoff);
  const Spin& spin_a = approach.spins[0];
  const Spin& spin_b = approach.spins[1];
  const double radius_a = radius_of(a(), spin_a);
  const double radius_b = radius_of(b(), spin_b);
  // No point of one moves faster than this in the frame of the other, which is the better bound near a long one's axis.
  const double span = length(spin_b.center - spin_a.center) + length(approach.shift);
  const double relative_turn = length(spin_b.turn - spin_a.turn);
  const double fastest = length(approach.shift) + std::min(length(spin_a.turn) * span + relative_turn * radius_b,
                                                           length(spin_b.turn) * span + relative_turn * radius_a);
  for (int advance = 0; separation.distance > near && advance < max_advances; ++advance) {
    const Vec3d normal = world_normal(separation.normal);
    const double closing =
        std::min(fastest, length(cross(spin_a.turn, normal)) * radius_a +
                              length(cross(spin_b.turn, normal)) * radius_b - dot(approach.shift, normal));
    if (separation.distance - near / 2 >= closing * (1 - time)) return false;
    time += (separation.distance - near / 2) / closing;
    place(turned(a().pose, spin_a, time, {}), turned(b().pose, spin_b, time, approach.shift));
    measure(local(normal), cutoff);
  }
  reach = std::max(separation.distance, cutoff * (1 - time)) + near;
  hits = true;
  shift = local(approach.shift);
  return true;
}

bool Meeting::advance_to(double distance, const Vec3d& way, double latest) {
  constexpr int max_advances = 40;
  constexpr double no_cutoff = std::numeric_limits<double>::infinity();
  const double arrived = 1e-7 * pair.size;
  shift = local(way);
  measure({}, no_cutoff);
  for (int advance = 0; separation.distance > distance + arrived && advance < max_advances; ++advance) {
    const double closing = -dot(separation.normal, shift);
    if (separation.distance - distance - arrived > std::max(closing, 0.0) * (latest - time)) return false;
    slide(way, std::min((separation.distance - distance - arrived / 2) / closing, latest - time));
    measure(separation.normal, no_cutoff);
  }
  return true;
}

void Meeting::trace_back(Patch& patch, const Approach& approach) const {
  patch.normal = world_normal(patch.normal);
  for (Patch::Point& point : std::span(patch.points, patch.count)) {
    point.position = world_offset(point.position);
    double closing = -dot(patch.normal, approach.shift);
    if (approach.spins && time > 0) {
      const Vec3d at = a().pose.position + point.position;
      const Vec3d swing = cross(approach.spins[1].turn, at - approach.shift * time - approach.spins[1].center) -
                          cross(approach.spins[0].turn, at - approach.spins[0].center);
      closing = std::max(closing - dot(patch.normal, swing), 0.0);
    }
    point.separation += closing * time;
  }
}

}  // namespace visviva::detail
