#include "visviva/rotation.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "visviva/error.hpp"
#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {
namespace {

bool is_finite(const Vec3& v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

Vec3 checked_direction(const Vec3& v, const char* what) {
  if (!is_finite(v)) throw Error(std::string(what) + " must be finite");
  if (v == Vec3{}) throw Error(std::string(what) + " must not be zero");
  return direction(v);
}

Vec3 any_perpendicular(const Vec3& v) {
  return std::abs(v.x) > std::abs(v.z) ? Vec3{-v.y, v.x, 0} : Vec3{0, -v.z, v.y};
}

}  // namespace

Rotation Rotation::about(const Vec3& axis, Angle angle) {
  const Vec3 unit = checked_direction(axis, "the axis of a rotation");
  if (!std::isfinite(to_si(angle))) throw Error("the angle of a rotation must be finite");
  const Vec3 vector = unit * sin(angle / 2);
  return from_quaternion(vector.x, vector.y, vector.z, cos(angle / 2));
}

Rotation Rotation::from_quaternion(double x, double y, double z, double w) {
  const Vec3 vector{x, y, z};
  if (std::abs(dot(vector, vector) + (w * w) - 1) <= 2e-15) return {vector, w};

  if (!is_finite(vector) || !std::isfinite(w)) throw Error("the quaternion of a rotation must be finite");
  const double largest = std::max({std::abs(x), std::abs(y), std::abs(z), std::abs(w)});
  if (largest == 0) throw Error("the quaternion of a rotation must not be zero; no turn at all is (0, 0, 0, 1)");
  const Vec3 scaled = vector / largest;
  const double scaled_w = w / largest;
  const double length = std::sqrt(dot(scaled, scaled) + (scaled_w * scaled_w));
  return {scaled / length, scaled_w / length};
}

Rotation Rotation::between_si(const Vec3& from, const Vec3& to) {
  const Vec3 a = checked_direction(from, "the direction that a rotation starts from");
  const Vec3 b = checked_direction(to, "the direction that a rotation leads to");
  // a × (a + b) equals a × b, but stays perpendicular to a when b is nearly opposite.
  const Vec3 axis = cross(a, a + b);
  const bool in_line = magnitude(axis) < 1e-15;
  if (in_line && dot(a, b) > 0) return {};
  return about(in_line ? any_perpendicular(a) : axis, angle_between(a, b));
}

Vec3 Rotation::axis() const {
  if (vector_ == Vec3{}) return {1, 0, 0};
  return direction(scalar_ < 0 ? Vec3{} - vector_ : vector_);
}

Angle Rotation::angle() const { return 2 * visviva::atan2(magnitude(vector_), std::abs(scalar_)); }

Rotation Rotation::operator*(const Rotation& first) const {
  const Vec3 vector = scalar_ * first.vector_ + first.scalar_ * vector_ + cross(vector_, first.vector_);
  return from_quaternion(vector.x, vector.y, vector.z, (scalar_ * first.scalar_) - dot(vector_, first.vector_));
}

// q v q* = v + w t + u × t, where q = (u, w) and t = 2 u × v.
Vec3 Rotation::operator*(const Vec3& v) const {
  const Vec3 t = 2 * cross(vector_, v);
  return v + scalar_ * t + cross(vector_, t);
}

Rotation slerp(const Rotation& from, const Rotation& to, double fraction) {
  const Rotation turn = to * from.inverse();
  return Rotation::about(turn.axis(), fraction * turn.angle()) * from;
}

}  // namespace visviva
