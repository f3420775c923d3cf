#include "soft/obstacle.hpp"

#include "collision/meeting.hpp"

namespace visviva::detail::soft {
namespace {

Barrier barrier_at(const Vec3d& normal, const Vec3d& point, double height) {
  return {to_float(normal), static_cast<float>(dot(normal, point) - height)};
}

}  // namespace

Barrier Obstacle::barrier_for(const Vec3f& point, double size) const {
  const Vec3d place = to_double(point);
  if (convex_.kind == ShapeKind::Plane) return barrier_at(axes_.y, pose_.position, 0);
  if (convex_.is_round() || convex_.kind == ShapeKind::Box) {
    const Vec3d local = axes_.unrotate(place - pose_.position);
    const Vec3d outside = local - lower(upper(local, -convex_.half_size), convex_.half_size);
    if (const double distance = length(outside); distance > 0)
      return barrier_at(axes_.rotate(outside * (1 / distance)), place, distance - convex_.radius);
  }
  Vec3d nearest{};
  return barrier_for(Simplex(place, place, place), size, nearest);
}

Barrier Obstacle::barrier_for(const Simplex& simplex, double size, Vec3d& nearest) const {
  Convex convex = convex_;
  if (convex.triangle) convex.triangle = &triangle_;
  const Piece own{convex, pose_, size_, core_radius_};
  const Piece other = simplex.piece(size);
  ClosestFeatures features;
  Meeting meeting(own, other, features);
  meeting.measure({}, std::numeric_limits<double>::infinity());
  const Separation& found = meeting.separation;
  const double back = meeting.pair.b.radius + (meeting.swapped ? found.distance : 0);
  nearest = pose_.position + meeting.world_offset(found.on_b - found.normal * back);
  return barrier_at(meeting.world_normal(found.normal), nearest, found.distance);
}

bool Obstacle::may_poke(const Vec3f& low, const Vec3f& high, double edge, double tolerance) const {
  if (convex_.kind == ShapeKind::Plane) return false;
  if (convex_.is_round()) return edge * edge > 4 * convex_.radius * tolerance;
  // The places that are nearest to one flat face make a convex region, so the box is in it if its corners are.
  const Vec3f first = barrier_for(low, edge).normal;
  for (unsigned corner = 7; corner != 0; --corner) {
    const Vec3f place{(corner & 1U) != 0 ? high.x : low.x, (corner & 2U) != 0 ? high.y : low.y,
                      (corner & 4U) != 0 ? high.z : low.z};
    if (length(cross(barrier_for(place, edge).normal, first)) > 1e-4F) return true;
  }
  return false;
}

}  // namespace visviva::detail::soft
