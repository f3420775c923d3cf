#include "collision/ray_cast.hpp"

#include <limits>

namespace visviva::detail {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// The first t at which |origin + t × direction| = radius, if that is ahead. `direction` need not be a unit vector.
double enter_ball(const Vec3d& origin, const Vec3d& direction, double radius) {
  const double speed_squared = dot(direction, direction);
  if (speed_squared == 0) return never;
  // Going by the point of closest approach keeps the digits when the ball is small and far.
  const double closest = -dot(origin, direction) / speed_squared;
  const Vec3d miss = origin + direction * closest;
  const double chord_squared = radius * radius - dot(miss, miss);
  if (chord_squared < 0) return never;
  const double t = closest - std::sqrt(chord_squared / speed_squared);
  if (t < 0) return never;
  return t;
}

std::optional<RayEntry> enter_round(const Convex& shape, const RawRay& ray) {
  const double half = shape.half_size.y;
  const auto from_core = [half](const Vec3d& p) { return p - Vec3d{0, std::clamp(p.y, -half, half), 0}; };
  if (length(from_core(ray.origin)) < shape.radius) return std::nullopt;

  const Vec3d up{0, 1, 0};
  double first = enter_ball(reject(ray.origin, up), reject(ray.direction, up), shape.radius);
  if (std::abs(ray.origin.y + ray.direction.y * first) > half) first = never;
  for (const double end : {-half, half})
    first = std::min(first, enter_ball(ray.origin - up * end, ray.direction, shape.radius));
  if (first == never || first > ray.range) return std::nullopt;
  return RayEntry{first, normalized(from_core(ray.origin + ray.direction * first))};
}

/// Narrows a ray to the stretch that lies behind every plane that it is given.
class Stretch {
 public:
  explicit Stretch(const RawRay& ray) : ray_(ray), exit_(ray.range) {}

  void keep_behind(const Vec3d& normal, double offset) {
    const double height = dot(normal, ray_.origin) - offset;
    const double rate = dot(normal, ray_.direction);
    if (rate < 0) {
      if (-height / rate > entry_.distance) entry_ = {-height / rate, normal};
    } else if (height > 0) {
      exit_ = -1;
    } else if (rate > 0) {
      exit_ = std::min(exit_, -height / rate);
    }
  }

  [[nodiscard]] std::optional<RayEntry> entry() const {
    return entry_.distance >= 0 && entry_.distance <= exit_ ? std::optional(entry_) : std::nullopt;
  }

 private:
  const RawRay& ray_;
  RayEntry entry_{-1, {}};
  double exit_;
};

std::optional<RayEntry> enter_flat(const Convex& shape, const RawRay& ray) {
  Stretch stretch(ray);
  if (shape.kind == ShapeKind::Plane) {
    stretch.keep_behind({0, 1, 0}, 0);
  } else {
    for (const Polytope::Face& face : shape.polytope->faces) stretch.keep_behind(face.normal, shape.offset_of(face));
  }
  return stretch.entry();
}

}  // namespace

std::optional<RayEntry> cast_ray(const Convex& shape, const Transform& pose, const RawRay& ray) {
  const RawRay local{pose.unapply(ray.origin), unrotate(pose.rotation, ray.direction), ray.range};
  std::optional<RayEntry> entry = shape.is_round() ? enter_round(shape, local) : enter_flat(shape, local);
  if (entry) entry->normal = rotate(pose.rotation, entry->normal);
  return entry;
}

}  // namespace visviva::detail
