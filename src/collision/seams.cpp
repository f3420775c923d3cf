#include "collision/seams.hpp"

#include <optional>

#include "collision/crease.hpp"

namespace visviva::detail {
namespace {

/// Sines below this are the error of a normal. A ghost contact at such an angle costs 3 mm/s at 10 m/s.
constexpr double level = 3e-4;

// These are shares of the smaller piece's size.

/// How far a body may have sunk into a floor that holds still, and into one that gives way.
constexpr double sunk_in_fixed = 0.05;
constexpr double sunk_in_dynamic = 0.005;
/// Pieces are flush across a crack this wide and a step this high.
constexpr double widest_crack = 0.01;
constexpr double highest_step = 0.002;

Patch usual_patch(const Meeting& meeting) {
  return find_patch(meeting.pair, meeting.separation, meeting.features, meeting.reach);
}

/// The nearest point with its true distance, but another normal.
Patch reaimed(const Meeting& meeting, const Vec3d& normal) {
  const Separation& separation = meeting.separation;
  return {normal, {{separation.on_b - normal * meeting.pair.b.radius, separation.distance}}, 1};
}

/// A meeting as one of its pieces sees it, in that piece's frame.
class Side {
 public:
  Side(const Meeting& meeting, bool second)
      : meeting_(meeting),
        pair_(meeting.pair),
        second_(second),
        own_(second ? meeting.second : meeting.first),
        other_(second ? meeting.first : meeting.second),
        normal_(second ? pair_.b_axes.unrotate(-meeting.separation.normal) : meeting.separation.normal),
        other_center_(second ? pair_.b_axes.unrotate(-pair_.b_origin) : pair_.b_origin) {}

  /// The patch on a face that the other piece skims, if the edge that they meet at is covered.
  [[nodiscard]] std::optional<Patch> flush_patch(IsCovered is_covered) const {
    const std::optional<Skim> skim = skimmed_face();
    if (!skim) return std::nullopt;
    const Vec3d& up = skim->facet.normal;
    const Separation& separation = meeting_.separation;
    const Vec3d touch = second_ ? pair_.b_axes.unrotate(separation.on_b - pair_.b_origin)
                                : separation.on_b - normal_ * (separation.distance + pair_.b.radius);
    const Vec3d beyond =
        touch + up * (skim->offset - dot(touch, up)) + normalized(reject(normal_, up)) * (widest_crack * pair_.size);
    if (!is_covered({second_ != meeting_.swapped, own_.id, own_.pose.apply(beyond), highest_step * pair_.size}))
      return std::nullopt;
    const Patch patch = patch_on_facet(pair_, second_, skim->facet, meeting_.features, meeting_.reach);
    return patch.count != 0 ? patch : reaimed(meeting_, patch.normal);
  }

 private:
  struct Skim {
    Facet facet;
    double offset;
  };

  [[nodiscard]] std::optional<Skim> skimmed_face() const {
    const Convex& shape = own_.convex;
    std::optional<Skim> best;
    double widest_gap = -(own_.dynamic ? sunk_in_dynamic : sunk_in_fixed) * pair_.size;
    // The other's center is at least half its size from its surface, which rules most faces out at once.
    const double least_height = other_.surface ? 0 : other_.size / 2;
    const auto consider = [&](const Vec3d& up, double offset, const Polytope::Face* face, std::uint32_t vertex) {
      const double height = dot(other_center_, up) - offset;
      if (height - least_height < widest_gap || std::abs(dot(up, normal_)) > 1 - level * level / 2) return;
      const double gap = height - other_.convex.reach(second_ ? -pair_.b_axes.rotate(up) : -pair_.b_axes.unrotate(up));
      if (gap < widest_gap) return;
      widest_gap = gap;
      best = {{up, up, 1, vertex, face}, offset};
    };
    if (shape.triangle) {
      for (const Vec3d& up : {shape.triangle_normal, -shape.triangle_normal}) consider(up, 0, nullptr, 0);
    } else if (shape.has_rim()) {
      consider({0, -1, 0}, -shape.base_height(), nullptr, 0);
      if (shape.kind == ShapeKind::Cylinder) consider({0, 1, 0}, shape.half_size.y, nullptr, 0);
    } else if (shape.kind == ShapeKind::Box) {
      for (const Polytope::Face& face : shape.polytope->faces) consider(face.normal, shape.offset_of(face), &face, 0);
    } else {
      const std::uint32_t vertex = (second_ ? meeting_.features.b : meeting_.features.a)[0];
      for (const Polytope::Spoke& spoke : shape.polytope->spokes_of(vertex)) {
        const Polytope::Face& face = shape.polytope->faces[spoke.face];
        consider(face.normal, face.offset, &face, vertex);
      }
    }
    return best;
  }

  const Meeting& meeting_;
  const ConvexPair& pair_;
  bool second_;
  const Piece& own_;
  const Piece& other_;
  /// Toward the other.
  Vec3d normal_;
  Vec3d other_center_;
};

std::optional<Patch> flush_patch(const Meeting& meeting, bool second, IsCovered is_covered) {
  const Piece& own = second ? meeting.second : meeting.first;
  if (own.convex.is_round()) return std::nullopt;
  return Side(meeting, second).flush_patch(is_covered);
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
    if (dot(point - face.corners[i], inward) < sunk_in_fixed * pair.size) return false;
  }
  return true;
}

/// The first piece is a triangle.
Patch on_triangle(const Meeting& meeting, IsCovered is_covered) {
  const ConvexPair& pair = meeting.pair;
  const Piece& triangle = meeting.first;
  const Vec3d& normal = meeting.separation.normal;
  const double distance = meeting.separation.distance;
  const bool ground = triangle.surface->enclosure() == Enclosure::Ground;
  const bool outward = ground || (meeting.second.surface != nullptr && is_one_sided(triangle));
  const Vec3d front =
      outward || dot(pair.b_origin, pair.a.triangle_normal) >= 0 ? pair.a.triangle_normal : -pair.a.triangle_normal;
  const auto on_face = [&] { return patch_on_facet(pair, false, {front, front, 1}, meeting.features, meeting.reach); };
  if (ground && normal.y < -level) return distance < 0 ? on_face() : Patch{};

  const Crease crease = crease_toward(triangle, normal, front);
  const bool flat = std::abs(crease.bend) < level;
  const bool crosses_mesh =
      meeting.second.surface != nullptr && distance < 0 && crease.bend < -level && crease.rise < 0.5;
  if (crease.rise < level || crosses_mesh || (triangle.dynamic && lands_on_face(meeting))) {
    if (crease.border)
      if (const std::optional<Patch> patch = flush_patch(meeting, false, is_covered)) return *patch;
    if (triangle.dynamic && meeting.second.surface == nullptr)
      if (const std::optional<Patch> patch = flush_patch(meeting, true, is_covered)) return *patch;
    return usual_patch(meeting);
  }

  // Beyond a ridge, or clear of the triangle, a body may be far behind its plane without being in it.
  const bool within = distance < 0 && (flat || crease.bend > 0);
  const Patch patch = pair.b.kind == ShapeKind::Sphere && !within ? Patch{} : on_face();
  if (patch.count != 0 && (within || patch.points[0].separation > distance - highest_step * pair.size)) return patch;
  return meeting.hits && crease.bend > level ? reaimed(meeting, front) : Patch{};
}

/// Both pieces are triangles.
Patch between_triangles(const Meeting& meeting, IsCovered is_covered) {
  Patch patch = on_triangle(meeting, is_covered);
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
  if (meeting.first.surface)
    return meeting.second.surface ? between_triangles(meeting, is_covered) : on_triangle(meeting, is_covered);
  if (meeting.first.convex.kind != ShapeKind::Plane)
    for (const bool second : {false, true})
      if (const std::optional<Patch> patch = flush_patch(meeting, second, is_covered)) return *patch;
  return usual_patch(meeting);
}

}  // namespace visviva::detail
