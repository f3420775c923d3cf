#include "geometry/immersion.hpp"

#include <array>
#include <utility>

namespace visviva::detail {
namespace {

/// weight × (a bᵀ + b aᵀ)
Sym3<double> both_ways(const Vec3d& a, const Vec3d& b, double weight) {
  return {scale(a, b) * (2 * weight),
          Vec3d{a.y * b.z + a.z * b.y, a.z * b.x + a.x * b.z, a.x * b.y + a.y * b.x} * weight};
}

Immersion immerse_sphere(double radius, const Vec3d& up, double level) {
  const double depth = radius + level;
  const double cut_squared = depth * (radius - level);
  const double area = half_turn * cut_squared;
  const double spread = area * cut_squared / 4;
  return {.volume = half_turn * depth * depth * (radius - depth / 3),
          .moment = up * -spread,
          .cut_area = area,
          .cut_moment = up * (area * level),
          .cut_spread = Sym3<double>{uniform(spread), {}} + outer(up, area * level * level - spread)};
}

/// Sums the tetrahedra between a point of the plane and what is below it of each face. The cut then adds no volume.
class FaceClipper {
 public:
  FaceClipper(const Vec3d& up, double level) : up_(up), apex_(up * level) {}

  /// `corner(i)` goes counter-clockwise around a convex face.
  template <class Corner>
  void add_face(std::uint32_t count, const Corner& corner) {
    fan_size_ = 0;
    Vec3d from = corner(count - 1) - apex_;
    double from_height = dot(from, up_);
    for (std::uint32_t i = 0; i < count; ++i) {
      const Vec3d to = corner(i) - apex_;
      const double to_height = dot(to, up_);
      if ((from_height < 0) != (to_height < 0)) {
        const Vec3d crossing = from + (to - from) * (from_height / (from_height - to_height));
        extend_fan(crossing);
        add_cut_corner(crossing, to_height < 0);
      }
      if (to_height < 0) extend_fan(to);
      from = to;
      from_height = to_height;
    }
  }

  [[nodiscard]] Immersion result() const {
    Immersion whole;
    whole.add(sum_, apex_);
    return whole;
  }

 private:
  void extend_fan(const Vec3d& point) {
    if (fan_size_ == 0) first_ = point;
    if (++fan_size_ > 2) {
      const double volume = dot(first_, cross(last_ - first_, point - first_)) / 6;
      sum_.volume += volume;
      sum_.moment += (first_ + last_ + point) * (volume / 4);
    }
    last_ = point;
  }

  /// Crossings come in pairs, each of which is an edge of the cut.
  void add_cut_corner(const Vec3d& point, bool dives) {
    if (!std::exchange(has_crossing_, !has_crossing_)) {
      crossing_ = point;
      return;
    }
    const double area = dot(cross(point, crossing_), up_) * (dives ? 0.5 : -0.5);
    sum_.cut_area += area;
    sum_.cut_moment += (point + crossing_) * (area / 3);
    sum_.cut_spread =
        sum_.cut_spread + outer(point, area / 6) + outer(crossing_, area / 6) + both_ways(point, crossing_, area / 12);
  }

  Vec3d up_, apex_;
  Immersion sum_;
  Vec3d first_{}, last_{}, crossing_{};
  int fan_size_ = 0;
  bool has_crossing_ = false;
};

Immersion immerse_faces(const ShapeData& shape, const Basis& axes, const Vec3d& up, double level) {
  FaceClipper clipper(up, level);
  if (shape.surface) {
    for (std::uint32_t index = 0; index < shape.surface->triangle_count(); ++index) {
      const Triangle triangle = shape.surface->triangle(index);
      clipper.add_face(3, [&](std::uint32_t i) { return axes.rotate(triangle.corner[i]); });
    }
  } else {
    const Polytope& polytope = *shape.convex.polytope;
    for (const Polytope::Face& face : polytope.faces)
      clipper.add_face(face.count, [&](std::uint32_t i) {
        return axes.rotate(shape.convex.vertex(polytope.corners[face.first + i]));
      });
  }
  return clipper.result();
}

/// Integrates a solid of revolution over the discs across its axis, each of which is wet up to a chord.
class DiscIntegrator {
 public:
  /// The radius squared is a + b y + c y², for y from `low` to `high` along the axis.
  struct Profile {
    double low, high, a, b, c;

    [[nodiscard]] double squared_radius(double y) const { return a + (b + c * y) * y; }
  };

  DiscIntegrator(const Vec3d& axis, const Vec3d& up, double level) : axis_(axis), level_(level), rise_(dot(axis, up)) {
    // Level discs would have the whole cut in one of them.
    constexpr double least_slope = 1e-8;
    const Vec3d side = cross(axis, up);
    slope_ = std::max(length(side), least_slope);
    side_ = slope_ > least_slope ? side * (1 / slope_) : perpendicular(axis);
    across_ = cross(side_, axis);
  }

  /// Splits the profile where the plane meets its edge, so that each piece is smooth.
  void add(const Profile& profile) {
    const auto [low, high, a, b, c] = profile;
    const double squared_slope = slope_ * slope_;
    const double discriminant =
        squared_slope * (b * b - 4 * a * c) + 4 * (level_ * (b * rise_ + c * level_) + a * rise_ * rise_);
    const double linear = squared_slope * b + 2 * level_ * rise_;
    const double square = squared_slope * c - rise_ * rise_;
    const double q = -(linear + std::copysign(slope_ * std::sqrt(std::max(discriminant, 0.0)), linear)) / 2;
    const double one = square != 0 ? std::clamp(q / square, low, high) : low;
    const double other = q != 0 ? std::clamp((squared_slope * a - level_ * level_) / q, low, high) : low;
    const std::array ends{low, std::min(one, other), std::max(one, other), high};
    for (std::size_t i = 1; i < ends.size(); ++i)
      if (ends[i] > ends[i - 1]) add_piece(profile, ends[i - 1], ends[i]);
  }

  [[nodiscard]] const Immersion& result() const { return sum_; }

 private:
  /// Gauss's rule of eight points, after y = (3x − x³) / 2, which smooths the square roots at the ends.
  void add_piece(const Profile& profile, double low, double high) {
    constexpr std::pair<double, double> rule[] = {{0.1834346424956498, 0.3626837833783620},
                                                  {0.5255324099163290, 0.3137066458778873},
                                                  {0.7966664774136267, 0.2223810344533745},
                                                  {0.9602898564975363, 0.1012285362903763}};
    const double half = (high - low) / 2;
    for (const auto& [x, weight] : rule) {
      for (const double sign : {-1.0, 1.0}) {
        const double y = low + half * (1 + sign * x * (3 - x * x) / 2);
        add_disc(y, profile.squared_radius(y), weight * half * 1.5 * (1 - x * x));
      }
    }
  }

  void add_disc(double y, double squared_radius, double thickness) {
    const double chord = (level_ - rise_ * y) / slope_;
    const double squared_half = squared_radius - chord * chord;
    double area = chord > 0 ? half_turn * squared_radius : 0;
    if (squared_half > 0) {
      const double half = std::sqrt(squared_half);
      area = squared_radius * portable::atan2(half, -chord) + chord * half;
      sum_.moment -= across_ * (2 * squared_half * half / 3 * thickness);
      const Vec3d middle = axis_ * y + across_ * chord;
      const double strip = 2 * half * thickness / slope_;
      sum_.cut_area += strip;
      sum_.cut_moment += middle * strip;
      sum_.cut_spread = sum_.cut_spread + outer(middle, strip) + outer(side_, strip * squared_half / 3);
    }
    sum_.volume += area * thickness;
    sum_.moment += axis_ * (y * area * thickness);
  }

  Vec3d axis_;
  /// In the plane of the discs: the way that is most upward, and the one that is level.
  Vec3d across_{}, side_{};
  double level_;
  /// What `axis_` and `across_` have of upward.
  double rise_, slope_ = 0;
  Immersion sum_;
};

Immersion immerse_round(const Convex& convex, const Vec3d& axis, const Vec3d& up, double level) {
  DiscIntegrator discs(axis, up, level);
  const double top = convex.half_size.y;
  const double radius = convex.kind == ShapeKind::Capsule ? convex.radius : convex.half_size.x;
  if (convex.kind == ShapeKind::Cone) {
    const double taper = radius / (top - convex.base_height());
    discs.add({convex.base_height(), top, taper * taper * top * top, -2 * taper * taper * top, taper * taper});
  } else {
    discs.add({-top, top, radius * radius, 0, 0});
  }
  if (convex.kind == ShapeKind::Capsule) {
    discs.add({-top - radius, -top, radius * radius - top * top, -2 * top, -1});
    discs.add({top, top + radius, radius * radius - top * top, 2 * top, -1});
  }
  return discs.result();
}

}  // namespace

void Immersion::add(const Immersion& other, const Vec3d& origin) {
  volume += other.volume;
  moment += other.moment + origin * other.volume;
  cut_area += other.cut_area;
  cut_moment += other.cut_moment + origin * other.cut_area;
  cut_spread = cut_spread + other.cut_spread + both_ways(origin, other.cut_moment, 1) + outer(origin, other.cut_area);
}

Immersion immerse(const ShapeData& shape, const Quatd& rotation, const Vec3d& up, double level) {
  if (shape.solid.volume == 0) return {};
  const Basis axes(rotation);
  const double in_box = dot(absolute(axes.unrotate(up)), shape.convex.half_size) + shape.convex.radius;
  const double reach = std::min(reach_of(shape), in_box);
  if (level <= -reach) return {};
  if (level >= reach) return {.volume = shape.solid.volume};

  if (shape.convex.kind == ShapeKind::Sphere) return immerse_sphere(shape.convex.radius, up, level);
  if (shape.convex.kind == ShapeKind::Capsule || shape.convex.has_rim())
    return immerse_round(shape.convex, axes.y, up, level);
  if (shape.parts.empty()) return immerse_faces(shape, axes, up, level);
  Immersion whole;
  for (const ShapePart& part : shape.parts) {
    const Vec3d center = axes.rotate(part.pose.position);
    whole.add(immerse(*part.shape, rotation * part.pose.rotation, up, level - dot(center, up)), center);
  }
  return whole;
}

}  // namespace visviva::detail
