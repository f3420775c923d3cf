#pragma once

#include "base/linear.hpp"

namespace visviva::detail {

/// A linear and an angular vector.
struct Screw {
  Vec3d linear{};
  Vec3d angular{};
};

inline Screw operator+(const Screw& a, const Screw& b) { return {a.linear + b.linear, a.angular + b.angular}; }
inline Screw operator-(const Screw& a, const Screw& b) { return {a.linear - b.linear, a.angular - b.angular}; }
inline Screw operator*(const Screw& a, double factor) { return {a.linear * factor, a.angular * factor}; }
inline double dot(const Screw& a, const Screw& b) { return dot(a.linear, b.linear) + dot(a.angular, b.angular); }

}  // namespace visviva::detail
