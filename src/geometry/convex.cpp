#include "geometry/convex.hpp"

namespace visviva::detail {
namespace {

// A point of a rim is named by where its direction crosses the square of side 2 around the axis.
constexpr std::uint32_t steps_per_side = 1U << 13U;
constexpr std::uint32_t negative_side = 1U << 13U;
constexpr std::uint32_t z_side = 1U << 14U;
constexpr std::uint32_t upper_end = 1U << 15U;
constexpr double steps_per_unit = steps_per_side / 2.0;

}  // namespace

Vec3d Convex::rim_vertex(std::uint32_t index) const {
  const bool top = (index & upper_end) != 0;
  if (top && kind == ShapeKind::Cone) return {0, half_size.y, 0};
  const double slope = (index % steps_per_side) / steps_per_unit - 1;
  const double factor = half_size.x / std::sqrt(1 + slope * slope);
  const double out = (index & negative_side) != 0 ? -factor : factor;
  const double y = top ? half_size.y : base_height();
  return (index & z_side) != 0 ? Vec3d{slope * factor, y, out} : Vec3d{out, y, slope * factor};
}

std::uint32_t Convex::rim_support(const Vec3d& direction) const {
  if (kind == ShapeKind::Cone) {
    const double rise = direction.y * (half_size.y - base_height());
    const double across_squared = direction.x * direction.x + direction.z * direction.z;
    if (rise > 0 && rise * rise >= across_squared * half_size.x * half_size.x) return upper_end;
  }
  const bool along_z = std::abs(direction.z) > std::abs(direction.x);
  const double out = along_z ? direction.z : direction.x;
  const double slope = std::abs(out) > 0 ? (along_z ? direction.x : direction.z) / std::abs(out) : 0;
  const double step = std::floor((slope + 1) * steps_per_unit + 0.5);
  return (step > 0 ? static_cast<std::uint32_t>(std::min(step, steps_per_side - 1.0)) : 0) |
         (out < 0 ? negative_side : 0) | (along_z ? z_side : 0) |
         (kind == ShapeKind::Cylinder && direction.y > 0 ? upper_end : 0);
}

}  // namespace visviva::detail
