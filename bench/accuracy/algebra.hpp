// Vectors and rotations that owe nothing to any of the engines measured.
#pragma once

#include <cmath>
#include <numbers>

namespace accuracy {

using std::numbers::pi;

struct Vec {
  double x = 0, y = 0, z = 0;
};
constexpr Vec x_axis{1, 0, 0};
constexpr Vec y_axis{0, 1, 0};
constexpr Vec z_axis{0, 0, 1};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(double s, Vec a) { return {s * a.x, s * a.y, s * a.z}; }
inline Vec scale(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }
inline double radians(double deg) { return deg * pi / 180; }
inline double degrees(double rad) { return rad * 180 / pi; }

struct Quat {
  Vec v;
  double w = 1;
};
inline Quat axis_angle(Vec axis, double angle) { return {std::sin(angle / 2) * axis, std::cos(angle / 2)}; }
inline Vec rotate(Quat q, Vec a) { return a + 2 * cross(q.v, cross(q.v, a) + q.w * a); }
inline Vec unrotate(Quat q, Vec a) { return rotate({q.v, -q.w}, a); }

}  // namespace accuracy
