#include "visviva/vector.hpp"

#include <algorithm>
#include <cmath>

#include "base/portable_math.hpp"
#include "visviva/quantity.hpp"

namespace visviva::detail::si_math {
namespace {

// A power of two that brings the vector to where its squares neither overflow nor vanish.
double safe_scale(const Vec3& v) {
  const double largest = std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
  if (largest > 0x1p400) return 0x1p-600;
  return largest < 0x1p-400 ? 0x1p600 : 1;
}

// Adding zero turns -0 into +0, so that the sign of a zero never chooses between -180 and 180 degrees.
Angle angle_of(double y, double x) { return from_si<Angle>(portable::atan2(y + 0.0, x + 0.0)); }

}  // namespace

double dot(const Vec3& a, const Vec3& b) { return (a.x * b.x) + (a.y * b.y) + (a.z * b.z); }

Vec3 cross(const Vec3& a, const Vec3& b) {
  return {(a.y * b.z) - (a.z * b.y), (a.z * b.x) - (a.x * b.z), (a.x * b.y) - (a.y * b.x)};
}

double magnitude(const Vec3& v) {
  const double scale = safe_scale(v);
  const Vec3 scaled = v * scale;
  return std::sqrt(dot(scaled, scaled)) / scale;
}

Vec3 direction(const Vec3& v) {
  if (v == Vec3{}) return {};
  const Vec3 scaled = v * safe_scale(v);
  return scaled / std::sqrt(dot(scaled, scaled));
}

Vec3 from_polar(const Polar3<double>& polar) {
  const double level = polar.magnitude * visviva::cos(polar.elevation);
  return {level * visviva::cos(polar.azimuth), polar.magnitude * visviva::sin(polar.elevation),
          0.0 - (level * visviva::sin(polar.azimuth))};
}

Polar3<double> to_polar(const Vec3& v) {
  return {magnitude(v), angle_of(v.y, magnitude({v.x, 0, v.z})), angle_of(-v.z, v.x)};
}

Polar2<double> to_polar(const Vec2& v) { return {magnitude({v.x, v.y, 0}), angle_of(v.y, v.x)}; }

// Unlike the arc cosine of a dot product, this stays accurate near 0 and 180 degrees.
Angle angle_between(const Vec3& a, const Vec3& b) {
  const Vec3 unit_a = direction(a);
  const Vec3 unit_b = direction(b);
  return angle_of(magnitude(cross(unit_a, unit_b)), dot(unit_a, unit_b));
}

}  // namespace visviva::detail::si_math
