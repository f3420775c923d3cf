// Segments and triangles: their nearest points, and how collision code sees them.
#pragma once

#include <array>

#include "collision/piece.hpp"

namespace visviva::detail::soft {

/// The share of the way from `a` to `b` that is nearest to `point`.
template <class T>
T nearest_share(const V3<T>& a, const V3<T>& b, const V3<T>& point) {
  const T square = dot(b - a, b - a);
  return square > 0 ? std::clamp<T>(dot(point - a, b - a) / square, 0, 1) : 0;
}

/// The weights of the three corners at the place that is nearest to `point`.
template <class T>
std::array<T, 3> nearest_weights(const V3<T>& a, const V3<T>& b, const V3<T>& c, const V3<T>& point) {
  const V3<T> area = cross(b - a, c - a);
  const V3<T> lever = cross(area, point - a);
  const T square = dot(area, area);
  const T second = dot(lever, c - a);
  const T third = -dot(lever, b - a);
  const T first = square - second - third;
  if (first > 0 && second > 0 && third > 0) return {first / square, second / square, third / square};
  const V3<T> corners[3] = {a, b, c};
  const T weights[3] = {first, second, third};
  std::array<T, 3> best{1, 0, 0};
  T least = std::numeric_limits<T>::infinity();
  for (int i = 0; i < 3; ++i) {
    if (weights[i] > 0) continue;
    const V3<T>& from = corners[(i + 1) % 3];
    const V3<T>& to = corners[(i + 2) % 3];
    const T share = nearest_share(from, to, point);
    const V3<T> apart = from + (to - from) * share - point;
    if (!(dot(apart, apart) < least)) continue;
    least = dot(apart, apart);
    best[i] = 0;
    best[(i + 1) % 3] = 1 - share;
    best[(i + 2) % 3] = share;
  }
  return best;
}

/// The shares along the segments from `a` to `b` and from `c` to `d` at which they are nearest.
inline std::array<float, 2> nearest_shares(const Vec3f& a, const Vec3f& b, const Vec3f& c, const Vec3f& d) {
  const Vec3f area = cross(b - a, d - c);
  const float square = dot(area, area);
  const bool skew = square > 1e-8F * dot(b - a, b - a) * dot(d - c, d - c);
  const float first = skew ? std::clamp(dot(cross(c - a, d - c), area) / square, 0.0F, 1.0F) : 0.5F;
  const float second = nearest_share(c, d, a + (b - a) * first);
  return {skew && second > 0 && second < 1 ? first : nearest_share(a, b, c + (d - c) * second), second};
}

/// One to three corners as a convex shape. A triangle with no area becomes its longest edge.
class Simplex {
 public:
  Simplex(const Vec3d& a, const Vec3d& b, const Vec3d& c, double radius = 0);
  Simplex(const Simplex&) = delete;
  Simplex& operator=(const Simplex&) = delete;
  ~Simplex() = default;

  /// `size` scales tolerances.
  [[nodiscard]] Piece piece(double size) const { return {convex, pose, size, length(convex.half_size)}; }

  Convex convex;
  Transform pose;

 private:
  Triangle triangle_;
};

}  // namespace visviva::detail::soft
