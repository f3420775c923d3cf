#pragma once

#include <type_traits>

#include "visviva/quantity.hpp"

namespace visviva {

/// Three components with one unit. Right-handed, y up.
template <class Q>
struct Vector3 {
  using Component = Q;
  static constexpr Dimension dimension = dimension_of<Q>;

  Q x{};
  Q y{};
  Q z{};

  /// The components as numbers of `unit`.
  [[nodiscard]] constexpr Vector3<double> in(Q unit) const { return {x.in(unit), y.in(unit), z.in(unit)}; }

  /// Takes `Vec3{0, 50, 0} * N * m` as a torque, and the like.
  template <class To>
    requires(detail::is_everyday_spelling(dimension, dimension_of<To>))
  constexpr operator Vector3<To>() const {
    return {x, y, z};
  }

  constexpr Vector3& operator+=(const Vector3& other) { return *this = *this + other; }
  constexpr Vector3& operator-=(const Vector3& other) { return *this = *this - other; }
  constexpr Vector3& operator*=(double factor) { return *this = *this * factor; }
  constexpr Vector3& operator/=(double divisor) { return *this = *this / divisor; }

  friend constexpr Vector3 operator-(const Vector3& a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vector3 operator+(const Vector3& a, const Vector3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vector3 operator-(const Vector3& a, const Vector3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr bool operator==(const Vector3& a, const Vector3& b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
  }
};

/// A vector in the xy plane. It is accepted wherever a Vector3 is, with z = 0.
template <class Q>
struct Vector2 {
  using Component = Q;
  static constexpr Dimension dimension = dimension_of<Q>;

  Q x{};
  Q y{};

  /// The components as numbers of `unit`.
  [[nodiscard]] constexpr Vector2<double> in(Q unit) const { return {x.in(unit), y.in(unit)}; }

  template <class To>
    requires(detail::is_everyday_spelling(dimension, dimension_of<To>))
  constexpr operator Vector2<To>() const {
    return {x, y};
  }
  template <class To>
    requires std::is_convertible_v<Q, To>
  constexpr operator Vector3<To>() const {
    return {x, y, To{}};
  }

  constexpr Vector2& operator+=(const Vector2& other) { return *this = *this + other; }
  constexpr Vector2& operator-=(const Vector2& other) { return *this = *this - other; }
  constexpr Vector2& operator*=(double factor) { return *this = *this * factor; }
  constexpr Vector2& operator/=(double divisor) { return *this = *this / divisor; }

  friend constexpr Vector2 operator-(const Vector2& a) { return {-a.x, -a.y}; }
  friend constexpr Vector2 operator+(const Vector2& a, const Vector2& b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vector2 operator-(const Vector2& a, const Vector2& b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr bool operator==(const Vector2& a, const Vector2& b) { return a.x == b.x && a.y == b.y; }
};

template <class Q>
Vector3(Q, Q, Q) -> Vector3<Q>;
template <class Q>
Vector2(Q, Q) -> Vector2<Q>;

/// Plain numbers: directions, and vectors on their way to or from a unit (`Vec3{0, 1, 0} * m`).
using Vec3 = Vector3<double>;
using Vec2 = Vector2<double>;

template <class Q>
constexpr Vec3 to_si(const Vector3<Q>& v) {
  return {to_si(v.x), to_si(v.y), to_si(v.z)};
}
template <class Q>
constexpr Vec2 to_si(const Vector2<Q>& v) {
  return {to_si(v.x), to_si(v.y)};
}

/// `from_si<Vector3<Length>>(v)`
template <class V>
  requires std::is_same_v<V, Vector3<typename V::Component>>
constexpr V from_si(const Vec3& v) {
  using Q = typename V::Component;
  return {from_si<Q>(v.x), from_si<Q>(v.y), from_si<Q>(v.z)};
}
template <class V>
  requires std::is_same_v<V, Vector2<typename V::Component>>
constexpr V from_si(const Vec2& v) {
  using Q = typename V::Component;
  return {from_si<Q>(v.x), from_si<Q>(v.y)};
}

template <class Q, detail::NumberOrQuantity S>
constexpr auto operator*(const Vector3<Q>& v, S factor) {
  return Vector3{v.x * factor, v.y * factor, v.z * factor};
}
template <class Q, detail::NumberOrQuantity S>
constexpr auto operator*(S factor, const Vector3<Q>& v) {
  return v * factor;
}
template <class Q, detail::NumberOrQuantity S>
constexpr auto operator/(const Vector3<Q>& v, S divisor) {
  return Vector3{v.x / divisor, v.y / divisor, v.z / divisor};
}
template <class Q, detail::NumberOrQuantity S>
constexpr auto operator*(const Vector2<Q>& v, S factor) {
  return Vector2{v.x * factor, v.y * factor};
}
template <class Q, detail::NumberOrQuantity S>
constexpr auto operator*(S factor, const Vector2<Q>& v) {
  return v * factor;
}
template <class Q, detail::NumberOrQuantity S>
constexpr auto operator/(const Vector2<Q>& v, S divisor) {
  return Vector2{v.x / divisor, v.y / divisor};
}

/// A vector in the xy plane, read as its length and its angle from +x toward +y (-180 to 180 degrees).
template <class Q>
struct Polar2 {
  Q magnitude{};
  Angle angle;
};

/// A vector read as its length, its angle above the level (-90 to 90 degrees) and its heading (-180 to 180 degrees).
template <class Q>
struct Polar3 {
  Q magnitude{};
  Angle elevation;
  Angle azimuth;
};

namespace detail::si_math {
double dot(const Vec3& a, const Vec3& b);
Vec3 cross(const Vec3& a, const Vec3& b);
double magnitude(const Vec3& v);
Vec3 direction(const Vec3& v);
Vec3 from_polar(const Polar3<double>& polar);
Polar3<double> to_polar(const Vec3& v);
Polar2<double> to_polar(const Vec2& v);
Angle angle_between(const Vec3& a, const Vec3& b);
}  // namespace detail::si_math

template <class A, class B>
auto dot(const Vector3<A>& a, const Vector3<B>& b) {
  return from_si<decltype(a.x * b.x)>(detail::si_math::dot(to_si(a), to_si(b)));
}
template <class A, class B>
auto dot(const Vector2<A>& a, const Vector2<B>& b) {
  return from_si<decltype(a.x * b.x)>(detail::si_math::dot(to_si(a), to_si(b)));
}

template <class A, class B>
auto cross(const Vector3<A>& a, const Vector3<B>& b) {
  return from_si<Vector3<decltype(a.x * b.x)>>(detail::si_math::cross(to_si(a), to_si(b)));
}
/// The z component of the cross product.
template <class A, class B>
auto cross(const Vector2<A>& a, const Vector2<B>& b) {
  return from_si<decltype(a.x * b.x)>(detail::si_math::cross(to_si(a), to_si(b)).z);
}

template <class Q>
Q magnitude(const Vector3<Q>& v) {
  return from_si<Q>(detail::si_math::magnitude(to_si(v)));
}
template <class Q>
Q magnitude(const Vector2<Q>& v) {
  return from_si<Q>(detail::si_math::magnitude(to_si(v)));
}

/// The vector of length 1 along `v`, or zero if `v` is zero.
template <class Q>
Vec3 direction(const Vector3<Q>& v) {
  return detail::si_math::direction(to_si(v));
}
template <class Q>
Vec2 direction(const Vector2<Q>& v) {
  const Vec3 unit = detail::si_math::direction(to_si(v));
  return {unit.x, unit.y};
}

/// From 0 to 180 degrees; zero if either vector is zero.
template <class A, class B>
Angle angle_between(const Vector3<A>& a, const Vector3<B>& b) {
  return detail::si_math::angle_between(to_si(a), to_si(b));
}
template <class A, class B>
Angle angle_between(const Vector2<A>& a, const Vector2<B>& b) {
  return detail::si_math::angle_between(to_si(a), to_si(b));
}

/// The vector at `elevation` above the level. Azimuth 0 is +x and turns right-handedly about +y, so 90 degrees is -z.
template <detail::NumberOrQuantity Q>
auto polar(Q magnitude, Angle elevation, Angle azimuth) {
  const Vec3 v = detail::si_math::from_polar({to_si(magnitude), elevation, azimuth});
  return from_si<Vector3<decltype(magnitude * 1.0)>>(v);
}
/// The vector in the xy plane at `angle` from +x toward +y.
template <detail::NumberOrQuantity Q>
auto polar(Q magnitude, Angle angle) {
  const auto v = visviva::polar(magnitude, angle, Angle{});
  return Vector2{v.x, v.y};
}

template <class Q>
Polar3<Q> to_polar(const Vector3<Q>& v) {
  const Polar3<double> si = detail::si_math::to_polar(to_si(v));
  return {from_si<Q>(si.magnitude), si.elevation, si.azimuth};
}
template <class Q>
Polar2<Q> to_polar(const Vector2<Q>& v) {
  const Polar2<double> si = detail::si_math::to_polar(to_si(v));
  return {from_si<Q>(si.magnitude), si.angle};
}

}  // namespace visviva
