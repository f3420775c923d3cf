#pragma once

#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {

/// A turn in space, always held as a unit quaternion. No turn at all by default.
class Rotation {
 public:
  constexpr Rotation() = default;

  /// A right-handed turn about `axis`, which may have any length. Throws Error if it is zero or anything is not finite.
  static Rotation about(const Vec3& axis, Angle angle);

  /// Normalizes the quaternion, but keeps the bits of one whose length is already 1 to within 1e-15, so that a stored
  /// rotation reads back exactly. Throws Error if it is zero or not finite.
  static Rotation from_quaternion(double x, double y, double z, double w);

  /// The smallest turn that takes the direction of `from` to that of `to`. Throws Error if either is zero or not
  /// finite.
  template <class A = double, class B = double>
  static Rotation between(const Vector3<A>& from, const Vector3<B>& to) {
    return between_si(to_si(from), to_si(to));
  }

  [[nodiscard]] constexpr double x() const { return vector_.x; }
  [[nodiscard]] constexpr double y() const { return vector_.y; }
  [[nodiscard]] constexpr double z() const { return vector_.z; }
  [[nodiscard]] constexpr double w() const { return scalar_; }

  /// The unit axis that goes with angle(); +x if there is no turn.
  [[nodiscard]] Vec3 axis() const;
  /// From 0 to 180 degrees.
  [[nodiscard]] Angle angle() const;

  [[nodiscard]] constexpr Rotation inverse() const { return {Vec3{} - vector_, scalar_}; }

  /// `a * b` turns by b first and then by a.
  Rotation operator*(const Rotation& first) const;

  Vec3 operator*(const Vec3& v) const;
  template <class Q>
  Vector3<Q> operator*(const Vector3<Q>& v) const {
    return from_si<Vector3<Q>>(*this * to_si(v));
  }
  template <class Q>
  Vector3<Q> operator*(const Vector2<Q>& v) const {
    return *this * Vector3<Q>{v.x, v.y, Q{}};
  }

  /// Compares components exactly. A quaternion and its negative differ, though they turn alike.
  friend constexpr bool operator==(const Rotation&, const Rotation&) = default;

 private:
  constexpr Rotation(const Vec3& vector, double scalar) : vector_(vector), scalar_(scalar) {}
  static Rotation between_si(const Vec3& from, const Vec3& to);

  Vec3 vector_;
  double scalar_ = 1;
};

/// The rotation `fraction` of the way from `from` to `to`, turning at a steady rate by the shorter way.
Rotation slerp(const Rotation& from, const Rotation& to, double fraction);

}  // namespace visviva
