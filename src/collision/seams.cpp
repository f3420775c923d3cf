#include "collision/seams.hpp"

#include <optional>

#include "collision/crease.hpp"

namespace visviva::detail {
namespace {

Patch usual_patch(const Meeting& meeting) {
  return find_patch(meeting.pair, meeting.separation, meeting.features, meeting.reach);
}

/// A dynamic mesh with an inside is touched only from outside.
bool is_one_sided(const Piece& triangle) { return triangle.dynamic && triangle.surface->encloses_volume(); }

/// Whether the first's nearest point lies well within a face of the second, which then acts as a plane would.
bool lands_on_face(const Meeting& meeting) {
  const ConvexPair& pair = meeting.pair;
  const Facet facet = facet_toward(pair.b, pair.b_axes.unrotate(-meeting.separation.normal), meeting.features.b[0]);
  if (facet.alignment < flush_cosine) return false;
  Polygon face;
  read_facet(pair.b, facet, face);
  const Vec3d point = pair.b_axes.unrotate(meeting.separation.on_b - pair.b_origin);
  for (std::uint32_t i = 0; i < face.count; ++i) {
    const Vec3d inward = normalized(cross(facet.normal, face.corners[(i + 1) % face.count] - face.corners[i]));
    if (dot(point - face.corners[i], inward) < deepest_rest * pair.size) return false;
  }
  return true;
}

/// The first piece is a triangle.
Patch on_triangle(const Meeting& meeting) {
  const ConvexPair& pair = meeting.pair;
  const Piece& triangle = meeting.first;
  const Vec3d& normal = meeting.separation.normal;
  const double distance = meeting.separation.distance;
  const bool ground = triangle.surface->enclosure() == Enclosure::Ground;
  const bool outward = ground || (meeting.second.surface != nullptr && is_one_sided(triangle));
  const Vec3d front =
      outward || dot(pair.b_origin, pair.a.triangle_normal) >= 0 ? pair.a.triangle_normal : -pair.a.triangle_normal;
  const auto on_face = [&] { return patch_on_facet(pair, false, {front, front, 1}, meeting.features, meeting.reach); };
  if (ground && normal.y < -level_sine) return distance < 0 ? on_face() : Patch{};

  const Crease crease = crease_toward(triangle, normal, front);
  const bool flat = std::abs(crease.bend) < level_sine;
  const bool crosses_mesh =
      meeting.second.surface != nullptr && distance < 0 && crease.bend < -level_sine && crease.rise < 0.5;
  if (crease.rise < level_sine || crosses_mesh || (triangle.dynamic && lands_on_face(meeting)))
    return usual_patch(meeting);

  // The wall of a sliding mesh is no floor: the motion crosses it.
  if (triangle.dynamic && dot(front, normal) < 0.9 &&
      std::abs(dot(meeting.shift, front)) > std::abs(dot(meeting.shift, normal)))
    return {};
  // Beyond a ridge, or clear of the triangle, a body may be far behind its plane without being in it.
  const bool within = distance < 0 && (flat || crease.bend > 0);
  const Patch patch = pair.b.kind == ShapeKind::Sphere && !within ? Patch{} : on_face();
  if (patch.count != 0 && (within || patch.points[0].separation > distance - highest_step * pair.size)) return patch;
  return meeting.hits && crease.bend > level_sine ? reaimed(meeting, front) : Patch{};
}

/// Both pieces are triangles. Judges a patch that suits the first from the side of the second.
Patch between_triangles(const Meeting& meeting, Patch patch) {
  if (patch.count == 0) return patch;
  const ConvexPair& pair = meeting.pair;
  const Vec3d back = pair.b_axes.unrotate(-patch.normal);
  const double facing_first = dot(patch.normal, pair.a.triangle_normal);
  constexpr double from_inside = -0.2;
  if ((is_one_sided(meeting.first) && facing_first < from_inside) ||
      (is_one_sided(meeting.second) && dot(back, pair.b.triangle_normal) < from_inside))
    return {};

  // On a face, points beside the lowest steady a body, and those that have crossed must all hold.
  const double on_face = meeting.separation.distance < 0 ? 0.7 : 0.1;
  const double tolerated_rise = std::abs(facing_first) > flush_cosine ? on_face : 0.02;
  if (crease_toward(meeting.second, back, pair.b.triangle_normal).rise > tolerated_rise) return {};

  // Sheets that have crossed cannot tell which way is out, so a thin skin keeps them apart.
  const double skin = (is_one_sided(meeting.first) || is_one_sided(meeting.second) ? 0.001 : 0.005) * pair.size;
  for (Patch::Point& point : std::span(patch.points, patch.count)) point.separation -= skin;
  return patch;
}

}  // namespace

Patch find_smooth_patch(const Meeting& meeting, IsCovered is_covered) {
  const std::optional<Patch> flush = find_flush_patch(meeting, is_covered);
  if (meeting.first.surface == nullptr) return flush ? *flush : usual_patch(meeting);
  const Patch patch = flush ? *flush : on_triangle(meeting);
  return meeting.second.surface ? between_triangles(meeting, patch) : patch;
}

}  // namespace visviva::detail
