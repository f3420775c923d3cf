#include "collision/flush.hpp"

#include <utility>

#include "collision/crease.hpp"

namespace visviva::detail {
namespace {

// These are shares of the smaller piece's size.

/// As `deepest_rest`, for a floor that gives way.
constexpr double deepest_rest_on_dynamic = 0.005;
/// Pieces are flush across a crack this wide.
constexpr double widest_crack = 0.01;

/// A plane that one piece lies behind, and that the other skims.
struct Skim {
  /// In the frame of its piece.
  Facet facet;
  bool of_second;
  /// It is a face of the piece. Otherwise it is a neighbor's, which makes its own patch.
  bool own;
  /// How far the other moves along its normal in the step, either way.
  double crossing;
};

/// Looks for skims whose edge is covered on one of the two pieces, in that piece's frame.
class SkimSearch {
 public:
  SkimSearch(const Meeting& meeting, bool second, IsCovered is_covered, std::optional<Skim>& best)
      : meeting_(meeting),
        pair_(meeting.pair),
        second_(second),
        own_(second ? meeting.second : meeting.first),
        other_(second ? meeting.first : meeting.second),
        normal_(from_other(meeting.separation.normal)),
        other_center_(from_other(pair_.b_origin)),
        shift_(from_other(meeting.shift)),
        is_covered_(is_covered),
        best_(best) {}

  void run() {
    const Convex& shape = own_.convex;
    if (shape.triangle) {
      consider_triangles();
    } else if (shape.has_rim()) {
      consider({0, -1, 0}, -shape.base_height());
      if (shape.kind == ShapeKind::Cylinder) consider({0, 1, 0}, shape.half_size.y);
    } else if (shape.kind == ShapeKind::Box) {
      for (const Polytope::Face& face : shape.polytope->faces) consider(face.normal, shape.offset_of(face), &face);
    } else {
      const ClosestFeatures& features = meeting_.features;
      for (const std::uint32_t vertex : std::span(second_ ? features.b : features.a, features.count))
        for (const Polytope::Spoke& spoke : shape.polytope->spokes_of(vertex)) {
          const Polytope::Face& face = shape.polytope->faces[spoke.face];
          consider(face.normal, face.offset, &face);
        }
    }
  }

 private:
  /// For a vector of the second against the first.
  [[nodiscard]] Vec3d from_other(const Vec3d& vector) const {
    return second_ ? pair_.b_axes.unrotate(-vector) : vector;
  }

  /// The nearest point of this piece.
  [[nodiscard]] Vec3d touch() const {
    const Separation& separation = meeting_.separation;
    return second_ ? pair_.b_axes.unrotate(separation.on_b - pair_.b_origin)
                   : separation.on_b - normal_ * (separation.distance + pair_.b.radius);
  }

  /// How far behind a plane the other may be. Looking ahead has taken it through the floor that will stop it.
  [[nodiscard]] double allowed_depth(const Vec3d& up) const {
    return (own_.dynamic ? deepest_rest_on_dynamic : deepest_rest) * pair_.size +
           std::max(-dot(shift_, up) * meeting_.time, 0.0);
  }

  VISVIVA_INLINE void consider(const Vec3d& up, double offset, const Polytope::Face* face = nullptr, bool own = true) {
    // The other's center is at least half its size from its surface, which rules most faces out at once.
    const double height = dot(other_center_, up) - offset + allowed_depth(up);
    if (height >= (other_.surface ? 0 : other_.size / 2) &&
        std::abs(dot(up, normal_)) < 1 - level_sine * level_sine / 2)
      examine({up, up, 1, face ? own_.convex.polytope->corners[face->first] : 0, face}, offset, height, own);
  }

  /// Where two edges cross, each piece skims a face of the other. The floor is the one that it moves along.
  void examine(const Facet& facet, double offset, double height, bool own) {
    const Vec3d& up = facet.normal;
    const double crossing = std::abs(dot(shift_, up));
    if (best_ && crossing >= best_->crossing) return;
    // A slight tilt catches nothing, and at this speed makes no bump either.
    const double tilt = length(reject(normal_, up));
    if (own_.dynamic && tilt < 0.1 && tilt * length(reject(shift_, up)) < 1e-4 * pair_.size) return;
    const double clearance =
        height - other_.convex.reach(second_ ? -pair_.b_axes.rotate(up) : -pair_.b_axes.unrotate(up));
    // In a heap nearly everything passes over some edge, and looking beside each would cost a tenth of the step.
    if (clearance < 0 || (own_.dynamic && clearance > allowed_depth(up) + highest_step * pair_.size)) return;
    const double depth = offset - dot(touch(), up);
    if (depth > allowed_depth(up)) return;
    const Vec3d beyond = touch() + up * depth + normalized(reject(normal_, up)) * (widest_crack * pair_.size);
    if (is_covered_({second_ != meeting_.swapped, own_.id, own_.pose.apply(beyond), highest_step * pair_.size}))
      best_ = {facet, second_, own, crossing};
  }

  /// The triangle's own faces, and for a wall that ends under a floor, its edges and the triangles beyond them.
  void consider_triangles() {
    const Convex& shape = own_.convex;
    if (crease_toward(own_, normal_, shape.triangle_normal).rise < level_sine)
      for (const double sign : {1, -1}) consider(shape.triangle_normal * sign, 0);
    const Vec3d point = touch();
    std::uint32_t last_corner = no_index;
    for (std::uint32_t from = 0; from < 3; ++from) {
      const std::uint32_t to = (from + 1) % 3;
      const Vec3d edge = shape.vertex(to) - shape.vertex(from);
      const Vec3d out = normalized(cross(edge, shape.triangle_normal));
      if (dot(shape.vertex(from) - point, out) > allowed_depth(out)) continue;
      consider(out, dot(out, shape.vertex(from)), nullptr, false);
      const std::uint32_t corner = 2 * dot(point - shape.vertex(from), edge) < dot(edge, edge) ? from : to;
      if (std::exchange(last_corner, corner) != corner) consider_neighbors_at(corner);
    }
  }

  void consider_neighbors_at(std::uint32_t corner) {
    const Convex& shape = own_.convex;
    const TriangleSurface& surface = *own_.surface;
    surface.for_each_at(surface.corners_of(own_.id.triangle)[corner], [&](std::uint32_t index, const Corners&) {
      const Vec3d normal = normalized(surface.triangle(index).doubled_area());
      if (std::abs(dot(normal, shape.triangle_normal)) > flush_cosine) return;
      const double offset = dot(normal, shape.vertex(corner));
      const Vec3d up = offset > 0 ? normal : -normal;
      if (shape.reach(up) < std::abs(offset) + highest_step * pair_.size)
        consider(up, std::abs(offset), nullptr, false);
    });
  }

  const Meeting& meeting_;
  const ConvexPair& pair_;
  bool second_;
  const Piece& own_;
  const Piece& other_;
  /// Toward the other.
  Vec3d normal_;
  Vec3d other_center_;
  Vec3d shift_;
  IsCovered is_covered_;
  std::optional<Skim>& best_;
};

bool may_be_flush(const Piece& own, const Piece& other) {
  if (own.surface) return own.surface->folds(own.id.triangle).by_brink();
  // Loose bodies make a floor or a wall only for another loose one.
  return !own.convex.is_round() && (!own.dynamic || other.dynamic || own.of_compound);
}

}  // namespace

std::optional<Patch> find_flush_patch(const Meeting& meeting, IsCovered is_covered) {
  if (meeting.first.convex.kind == ShapeKind::Plane) return std::nullopt;
  const bool loose = meeting.first.dynamic && meeting.second.dynamic;
  if (loose && !meeting.hits && meeting.separation.distance > widest_crack * meeting.pair.size) return std::nullopt;
  std::optional<Skim> skim;
  if (may_be_flush(meeting.first, meeting.second)) SkimSearch(meeting, false, is_covered, skim).run();
  if (may_be_flush(meeting.second, meeting.first)) SkimSearch(meeting, true, is_covered, skim).run();
  if (!skim) return std::nullopt;
  if (!skim->own) return Patch{};
  const Patch patch = patch_on_facet(meeting.pair, skim->of_second, skim->facet, meeting.features, meeting.reach);
  return patch.count != 0 ? patch : reaimed(meeting, patch.normal);
}

Patch reaimed(const Meeting& meeting, const Vec3d& normal) {
  const Separation& separation = meeting.separation;
  return {normal, {{separation.on_b - normal * meeting.pair.b.radius, separation.distance}}, 1};
}

}  // namespace visviva::detail
