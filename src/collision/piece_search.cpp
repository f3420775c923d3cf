#include "collision/piece_search.hpp"

namespace visviva::detail {

/// Where a probe may come to be, in the frame of a shape that is searched.
class PieceSearch::Region {
 public:
  Region(const Probe& probe, const Collider& target)
      : shape_(probe.piece.convex),
        reach_(probe.reach),
        axes_(conjugate(target.pose.rotation) * probe.piece.pose.rotation),
        center_(target.pose.unapply(probe.piece.pose.position)),
        shift_(unrotate(target.pose.rotation, probe.reach.shift * probe.sign)),
        half_(shape_.half_extent(axes_, probe.piece.core_radius)),
        core_radius_(probe.piece.core_radius),
        plane_(shape_.kind == ShapeKind::Plane),
        everywhere_(probe.unbounded && !plane_),
        large_(probe.unbounded || 2 * core_radius_ > target.shape.core_radius) {}

  /// Whether `bounds` says nearly as much as `meets` does.
  [[nodiscard]] bool compact() const {
    return !large_ && length(shift()) + reach_.margin < 3 * (core_radius_ + shape_.radius);
  }

  [[nodiscard]] Aabb bounds() const {
    const Vec3d half = half_ + uniform(reach_.margin);
    return Aabb::around(center_ - half + lower(shift(), {}), center_ + half + upper(shift(), {}));
  }

  [[nodiscard]] bool meets(const Vec3d& low, const Vec3d& high) const {
    if (everywhere_) return true;
    // Measured from the middle of the way.
    const Vec3d way = shift() * 0.5;
    const Vec3d offset = (low + high) * 0.5 - center_ - way;
    const Vec3d half = (high - low) * 0.5;
    const auto apart_along = [&](const Vec3d& axis, double own) {
      const double height = dot(offset, axis);
      return (plane_ ? height : std::abs(height)) >
             own + reach_.margin + dot(absolute(axis), half) + std::abs(dot(way, axis));
    };
    if (plane_) return !apart_along(axes_.y, 0);

    const Vec3d gap = upper(absolute(offset) - half - half_ - absolute(way), {});
    if (dot(gap, gap) > reach_.margin * reach_.margin) return false;
    const Vec3d room = half + half_ + uniform(reach_.margin);
    const Vec3d off_line = absolute(cross(offset, way));
    const Vec3d run = absolute(way);
    if (off_line.x > room.y * run.z + room.z * run.y || off_line.y > room.z * run.x + room.x * run.z ||
        off_line.z > room.x * run.y + room.y * run.x)
      return false;
    const Vec3d own = shape_.half_size + uniform(shape_.radius);
    return !large_ || !(apart_along(axes_.x, own.x) || apart_along(axes_.y, own.y) || apart_along(axes_.z, own.z));
  }

  /// Whether it comes near the plane through `point`.
  [[nodiscard]] bool nears_plane(const Vec3d& point, const Vec3d& normal) const {
    if (everywhere_ || plane_) return true;
    const double way = dot(shift(), normal) / 2;
    const double height = dot(center_ - point, normal) + way;
    const double gap = std::abs(height) - std::abs(way) - reach_.margin;
    if (gap > core_radius_ + shape_.radius) return false;
    const Vec3d down = axes_.unrotate(height > 0 ? -normal : normal);
    if (shape_.kind == ShapeKind::Hull) return gap <= shape_.reach(down);
    return gap <= dot(absolute(down), shape_.half_size) + shape_.radius;
  }

 private:
  [[nodiscard]] Vec3d shift() const { return shift_ * reach_.share; }

  const Convex& shape_;
  const Reach& reach_;
  Basis axes_;
  Vec3d center_;
  Vec3d shift_;
  /// Of a box along the frame's axes.
  Vec3d half_;
  double core_radius_;
  bool plane_;
  bool everywhere_;
  /// Beside the target, so that a box around it would hold far too much of that.
  bool large_;
};

void PieceSearch::for_each_pair(const Collider& a, const Collider& b, const Reach& reach, VisitPair visit) {
  // Each piece of the outer shape makes one search of the inner, so the outer is the simple or smaller one.
  const bool a_outer = !a.shape.composite() || (b.shape.composite() && a.shape.core_radius < b.shape.core_radius);
  const Collider& outer = a_outer ? a : b;
  const Collider& inner = a_outer ? b : a;
  const double sign = a_outer ? -1 : 1;
  search(outer, {Piece::whole(inner), reach, -sign, inner.shape.unbounded}, no_index, [&](const Piece& piece) {
    search(inner, {piece, reach, sign, piece.convex.kind == ShapeKind::Plane}, no_index, [&](const Piece& other) {
      if (piece.convex.kind != ShapeKind::Plane || other.convex.kind != ShapeKind::Plane)
        visit(a_outer ? piece : other, a_outer ? other : piece);
    });
  });
}

void PieceSearch::search(const Collider& target, const Probe& probe, std::uint32_t part, Visit visit) {
  if (target.shape.surface) {
    search_triangles(target, probe, part == no_index ? 0 : part, visit);
  } else if (target.shape.composite()) {
    search_parts(target, probe, visit);
  } else {
    Piece piece = Piece::whole(target);
    piece.of_compound = part != no_index;
    piece.id.part = piece.of_compound ? part : 0;
    visit(piece);
  }
}

void PieceSearch::search_parts(const Collider& target, const Probe& probe, Visit visit) {
  const auto enter = [&](std::uint32_t index) {
    const ShapePart& part = target.shape.parts[index];
    search({*part.shape, target.pose * part.pose, target.dynamic}, probe, index, visit);
  };
  search_tree(*target.shape.part_tree, Region(probe, target), enter);
  for (std::uint32_t index = target.shape.bounded_parts; index < size_of(target.shape.parts); ++index) enter(index);
}

void PieceSearch::search_triangles(const Collider& target, const Probe& probe, std::uint32_t part, Visit visit) {
  const TriangleSurface& surface = *target.shape.surface;
  const Region region(probe, target);
  const Basis axes(target.pose.rotation);
  search_tree(surface.tree(), region, [&](std::uint32_t item) {
    TriangleSurface::Room room;  // NOLINT(*-member-init): filled as far as it is read
    const std::span<const std::uint32_t> triangles = surface.triangles_in(item, room);
    for (const std::uint32_t index : triangles) {
      Triangle triangle = surface.triangle(index);
      if (triangles.size() > 1 && !region.meets(triangle.low(), triangle.high())) continue;
      const Vec3d normal = normalized(triangle.doubled_area());
      if (!region.nears_plane(triangle.corner[0], normal)) continue;

      const Vec3d center = (triangle.corner[0] + triangle.corner[1] + triangle.corner[2]) * (1.0 / 3);
      for (Vec3d& corner : triangle.corner) corner -= center;
      const Convex convex{.kind = ShapeKind::Triangle,
                          .half_size = upper(triangle.high(), -triangle.low()),
                          .triangle = &triangle,
                          .triangle_normal = normal};
      const Transform pose{target.pose.position + axes.rotate(center), target.pose.rotation};
      visit({convex, pose, target.shape.size, length(convex.half_size), target.dynamic, {part, index}, &surface});
    }
  });
}

void PieceSearch::search_tree(const BoxTree& tree, const Region& region, FunctionRef<void(std::uint32_t)> visit) {
  if (!region.compact()) {
    tree.walk([&](const Aabb& box) { return region.meets(to_double(box.low), to_double(box.high)); }, visit);
    return;
  }
  const std::size_t first = found_.size();
  tree.find_overlaps(region.bounds(), found_);
  for (std::size_t i = first; i < found_.size(); ++i) visit(found_[i]);
  found_.resize(first);
}

}  // namespace visviva::detail
