#include "collision/proximity.hpp"

#include <tuple>

#include "collision/meeting.hpp"

namespace visviva::detail {
namespace {

Proximity proximity_of(const Meeting& meeting, const Piece& a, const Piece& b) {
  const Separation& separation = meeting.separation;
  const Vec3d on_second = separation.on_b - separation.normal * meeting.pair.b.radius;
  const Vec3d on_first = on_second - separation.normal * separation.distance;
  return {meeting.time,
          separation.distance,
          meeting.world_normal(separation.normal),
          a.pose.position + meeting.world_offset(meeting.swapped ? on_second : on_first),
          a.pose.position + meeting.world_offset(meeting.swapped ? on_first : on_second),
          a.id,
          b.id};
}

void keep_better(std::optional<Proximity>& best, const Proximity& other) {
  const auto rank = [](const Proximity& p) { return std::tie(p.time, p.distance, p.piece_a, p.piece_b); };
  if (!best || rank(other) < rank(*best)) best = other;
}

bool are_within(const Piece& a, const Piece& b, double margin) {
  ClosestFeatures features;
  Meeting meeting(a, b, features);
  meeting.measure({}, margin);
  return meeting.separation.distance <= margin;
}

/// The winding number: crossings of a ray straight up, counted by the way that each triangle faces.
bool encloses(const TriangleSurface& surface, const Vec3d& point) {
  if (surface.enclosure() == Enclosure::Open) return false;
  // Whether the edge passes to the left of the point, seen from above. Reversing it negates this even at a tie.
  const auto turns_left = [&](const Vec3d& from, const Vec3d& to) {
    const double area = cross(from - point, to - point).y;
    return area != 0 ? area > 0 : std::tie(from.x, from.z) < std::tie(to.x, to.z);
  };
  const auto above = [&](const Aabb& box) {
    return box.high.y >= point.y && box.low.x <= point.x && point.x <= box.high.x && box.low.z <= point.z &&
           point.z <= box.high.z;
  };
  int winding = 0;
  surface.tree().walk(above, [&](std::uint32_t item) {
    TriangleSurface::Room room{};
    for (const std::uint32_t index : surface.triangles_in(item, room)) {
      const Triangle triangle = surface.triangle(index);
      const auto& [p, q, r] = triangle.corner;
      const bool up = turns_left(p, q);
      if (turns_left(q, r) != up || turns_left(r, p) != up) continue;
      const Vec3d normal = triangle.doubled_area();
      if (dot(p - point, normal) * normal.y > 0) winding += up ? 1 : -1;
    }
  });
  return winding != 0;
}

/// Whether some part of `inner` lies in a surface of `outer`, given that their surfaces do not cross.
bool holds(const Collider& outer, const Collider& inner) {
  const ShapeData& shape = inner.shape;
  if (!outer.shape.composite() || shape.convex.kind == ShapeKind::Plane) return false;
  if (shape.parts.empty())
    return surface_encloses(outer, inner.pose.apply(shape.surface ? shape.surface->vertex(0) : Vec3d{}));
  return std::ranges::any_of(
      shape.parts, [&](const ShapePart& part) { return holds(outer, {*part.shape, inner.pose * part.pose}); });
}

}  // namespace

std::optional<Proximity> find_nearest(const Collider& a, const Collider& b, double range, PieceSearch& search) {
  std::optional<Proximity> best;
  // Rounding must not cut off a piece that ties with the best, or the answer would depend on the order of the search.
  const double spare = 1e-6 * std::min(a.shape.size, b.shape.size);
  Reach reach{.margin = std::max(range, 0.0) + spare};
  search.for_each_pair(a, b, reach, [&](const Piece& of_a, const Piece& of_b) {
    ClosestFeatures features;
    Meeting meeting(of_a, of_b, features);
    meeting.measure({}, reach.margin);
    if (meeting.separation.distance > std::min(range, reach.margin)) return;
    keep_better(best, proximity_of(meeting, of_a, of_b));
    reach.margin = std::max(best->distance, 0.0) + spare;
  });
  return best;
}

std::optional<Proximity> find_first_touch(const Collider& a, const Collider& b, const Sweep& sweep,
                                          PieceSearch& search) {
  std::optional<Proximity> best;
  Reach reach{.shift = sweep.shift,
              .margin = std::max(sweep.distance, 0.0) + 1e-6 * std::min(a.shape.size, b.shape.size)};
  search.for_each_pair(a, b, reach, [&](const Piece& of_a, const Piece& of_b) {
    ClosestFeatures features;
    Meeting meeting(of_a, of_b, features);
    if (!meeting.advance_to(sweep.distance, sweep.shift, reach.share)) return;
    const Proximity touch = proximity_of(meeting, of_a, of_b);
    if (sweep.accept && !(*sweep.accept)(touch)) return;
    keep_better(best, touch);
    reach.share = std::min(best->time + 1e-9, 1.0);
  });
  return best;
}

bool overlap(const Collider& a, const Collider& b, double margin, PieceSearch& search) {
  bool found = false;
  search.for_each_pair(a, b, {.margin = margin},
                       [&](const Piece& of_a, const Piece& of_b) { found = found || are_within(of_a, of_b, margin); });
  return found || holds(a, b) || holds(b, a);
}

bool surface_encloses(const Collider& collider, const Vec3d& point) {
  const Vec3d local = collider.pose.unapply(point);
  if (collider.shape.surface) return encloses(*collider.shape.surface, local);
  return std::ranges::any_of(collider.shape.parts, [&](const ShapePart& part) {
    return part.shape->surface && encloses(*part.shape->surface, part.pose.unapply(local));
  });
}

bool is_near_point(const Collider& collider, const Vec3d& point, double margin, const std::optional<PieceId>& except,
                   PieceSearch& search) {
  const ShapeData ball{.convex = {.radius = margin, .polytope = &unit_cube()}, .size = margin};
  const Transform pose{point};
  bool found = false;
  search.for_each_pair(collider, {ball, pose}, {}, [&](const Piece& piece, const Piece& probe) {
    found = found || (piece.id != except && are_within(piece, probe, 0));
  });
  return found;
}

}  // namespace visviva::detail
