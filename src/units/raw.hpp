// Crossing between the public types, which carry units, and the engine's raw SI ones.
#pragma once

#include <cmath>
#include <string>

#include "base/linear.hpp"
#include "visviva/error.hpp"
#include "visviva/pose.hpp"

namespace visviva::detail {

template <class Q>
Vec3d raw(const Vector3<Q>& v) {
  return {to_si(v.x), to_si(v.y), to_si(v.z)};
}
inline Quatd raw(const Rotation& r) { return {{r.x(), r.y(), r.z()}, r.w()}; }
inline Transform raw(const Pose& pose) { return {raw(pose.position), raw(pose.rotation)}; }

/// Throws `Error`, naming the argument, unless it is finite.
template <class Q>
Vec3d checked(const Vector3<Q>& v, const char* name) {
  const Vec3d result = raw(v);
  if (!std::isfinite(result.x) || !std::isfinite(result.y) || !std::isfinite(result.z))
    throw Error(std::string(name) + " must be finite", name);
  return result;
}

/// Adding zero turns −0 into 0, which no user wants to see printed.
template <class Q>
Vector3<Q> with_unit(const Vec3d& v) {
  return {from_si<Q>(v.x + 0.0), from_si<Q>(v.y + 0.0), from_si<Q>(v.z + 0.0)};
}
inline Rotation to_rotation(const Quatd& q) {
  return Rotation::from_quaternion(q.v.x + 0.0, q.v.y + 0.0, q.v.z + 0.0, q.w + 0.0);
}
inline Pose to_pose(const Transform& t) { return {with_unit<Length>(t.position), to_rotation(t.rotation)}; }

}  // namespace visviva::detail
