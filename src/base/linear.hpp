// The engine's own scalar geometry, in raw SI.
#pragma once

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "base/portable_math.hpp"

#if defined(_MSC_VER)
#define VISVIVA_INLINE __forceinline
#elif defined(__OPTIMIZE__)
#define VISVIVA_INLINE inline __attribute__((always_inline))
#else
#define VISVIVA_INLINE inline
#endif

namespace visviva::detail {

inline float square_root(float x) { return std::sqrt(x); }
inline double square_root(double x) { return std::sqrt(x); }

#include "base/linear-inl.h"

using Vec3f = V3<float>;
using Vec3d = V3<double>;
using Quatf = Quat<float>;
using Quatd = Quat<double>;

inline constexpr double half_turn = 3.14159265358979323846;
inline constexpr Quatd no_rotation{{0, 0, 0}, 1};

inline Vec3f to_float(const Vec3d& a) {
  return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}
inline Sym3<float> to_float(const Sym3<double>& m) { return {to_float(m.diagonal), to_float(m.mixed)}; }
inline Vec3d to_double(const Vec3f& a) { return {a.x, a.y, a.z}; }

template <class T>
bool operator==(const V3<T>& a, const V3<T>& b) {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

inline bool operator==(const Quatd& a, const Quatd& b) { return a.v == b.v && a.w == b.w; }

template <class T>
bool is_zero(const V3<T>& a) {
  return a == V3<T>{};
}

template <class T>
T component(const V3<T>& a, int axis) {
  const T all[] = {a.x, a.y, a.z};
  return all[axis];
}

template <class T>
V3<T> absolute(const V3<T>& a) {
  return {std::abs(a.x), std::abs(a.y), std::abs(a.z)};
}

template <class T>
V3<T> lower(const V3<T>& a, const V3<T>& b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}

template <class T>
V3<T> upper(const V3<T>& a, const V3<T>& b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

template <class T>
int largest_axis(const V3<T>& a) {
  if (a.x >= a.y && a.x >= a.z) return 0;
  return a.y >= a.z ? 1 : 2;
}

inline Vec3d uniform(double value) { return {value, value, value}; }
inline Vec3d unit_axis(int axis) { return {axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0}; }
inline Vec3d normalized(const Vec3d& a) { return a * (1 / length(a)); }

/// Some unit vector at right angles to `a`.
inline Vec3d perpendicular(const Vec3d& a) {
  return normalized(cross(a, unit_axis((largest_axis(absolute(a)) + 1) % 3)));
}

inline Quatd normalized(const Quatd& q) {
  const double factor = 1 / std::sqrt(dot(q.v, q.v) + q.w * q.w);
  return {q.v * factor, q.w * factor};
}

/// The rotation about `turn` by its length in radians.
inline Quatd rotation_by(const Vec3d& turn) {
  // Up to a quarter of a radian, these series in the square of the half angle are good to the last digit.
  if (const double x = dot(turn, turn) / 4; x < 1.0 / 64) {
    const double xx = x * x;
    const double sine = (x * (1.0 / 120) - 1.0 / 6) + xx * (x * (1.0 / 362880) - 1.0 / 5040);
    const double cosine = (x * (1.0 / 24) - 0.5) + xx * ((x * (1.0 / 40320) - 1.0 / 720) - xx * (1.0 / 3628800));
    return {turn * (0.5 + 0.5 * x * sine), 1 + x * cosine};
  }
  const double angle = length(turn);
  return {turn * (portable::sin(angle / 2) / angle), portable::cos(angle / 2)};
}

/// The inverse of `rotation_by`, the short way round.
inline Vec3d turn_of(const Quatd& q) {
  const double sine = length(q.v);
  if (sine == 0) return {};
  return q.v * ((q.w < 0 ? -2 : 2) * portable::atan2(sine, std::abs(q.w)) / sine);
}

/// A rotation as the images of the three axes, for turning many vectors.
struct Basis {
  Vec3d x, y, z;

  explicit Basis(const Quatd& q) {
    const Vec3d twice = q.v + q.v;
    const Sym3<double> m = outer(q.v, 2.0);
    const Vec3d w = twice * q.w;
    x = {1 - m.diagonal.y - m.diagonal.z, m.mixed.z + w.z, m.mixed.y - w.y};
    y = {m.mixed.z - w.z, 1 - m.diagonal.z - m.diagonal.x, m.mixed.x + w.x};
    z = {m.mixed.y + w.y, m.mixed.x - w.x, 1 - m.diagonal.x - m.diagonal.y};
  }

  [[nodiscard]] Vec3d rotate(const Vec3d& a) const { return x * a.x + y * a.y + z * a.z; }
  [[nodiscard]] Vec3d unrotate(const Vec3d& a) const { return {dot(x, a), dot(y, a), dot(z, a)}; }
  /// The matrix with these axes as eigenvectors.
  [[nodiscard]] Sym3<double> with_eigenvalues(const Vec3d& values) const {
    return outer(x, values.x) + outer(y, values.y) + outer(z, values.z);
  }
};

struct Transform {
  Vec3d position{};
  Quatd rotation = no_rotation;

  bool operator==(const Transform&) const = default;
  [[nodiscard]] Vec3d apply(const Vec3d& point) const { return position + rotate(rotation, point); }
  [[nodiscard]] Vec3d unapply(const Vec3d& point) const { return unrotate(rotation, point - position); }
};

inline Transform operator*(const Transform& parent, const Transform& child) {
  return {parent.apply(child.position), parent.rotation * child.rotation};
}

inline Transform inverse_of(const Transform& frame) { return {frame.unapply({}), conjugate(frame.rotation)}; }

}  // namespace visviva::detail
