#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include "visviva/visviva.hpp"

namespace visviva::test {

inline World weightless() { return World({.gravity = {}, .sleep = false}, {.threads = 1}); }
inline World on_earth(const WorldDef& def = {.sleep = false}) { return World(def, {.threads = 1}); }
inline Body add_ground(World& world) { return world.add_body({.type = BodyType::Static, .shape = Plane{}}); }

inline void run(World& world, double seconds) {
  for (auto steps = std::lround(seconds / to_si(world.definition().step)); steps > 0; --steps) world.step();
}

template <class Q>
std::vector<Vec3> in_si(const std::vector<Vector3<Q>>& values) {
  std::vector<Vec3> result(values.size());
  std::ranges::transform(values, result.begin(), [](const Vector3<Q>& value) { return to_si(value); });
  return result;
}

inline double size_of(const Vec3& a) { return std::sqrt(dot(a, a)); }

template <class Object>
double top_speed(const Object& object) {
  return size_of(std::ranges::max(in_si(object.velocities()), {}, size_of));
}

template <class Object>
double lowest(const Object& object) {
  return std::ranges::min(in_si(object.positions()), {}, &Vec3::y).y;
}

template <class Object>
double highest(const Object& object) {
  return std::ranges::max(in_si(object.positions()), {}, &Vec3::y).y;
}

inline std::vector<std::uint32_t> first_points(int count) {
  std::vector<std::uint32_t> points(count);
  std::iota(points.begin(), points.end(), 0U);
  return points;
}

inline PointRegion region(const Vec3& low, const Vec3& high) { return {low * units::m, high * units::m}; }

/// How many edges pass through triangles with which they share no point.
inline int count_crossings(const Mesh& mesh) {
  const std::vector<Vec3> x = in_si(mesh.points);
  const auto side = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t d) {
    return dot(x[b] - x[a], cross(x[c] - x[a], x[d] - x[a]));
  };
  const auto pierces = [&](std::uint32_t p, std::uint32_t q, const std::array<std::uint32_t, 3>& face) {
    const auto [a, b, c] = face;
    if (std::ranges::count(face, p) + std::ranges::count(face, q) > 0) return false;
    if (side(a, b, c, p) * side(a, b, c, q) >= -1e-30) return false;
    return side(p, q, a, b) * side(p, q, b, c) > 0 && side(p, q, a, b) * side(p, q, c, a) > 0;
  };
  int crossings = 0;
  for (const auto& first : mesh.triangles) {
    const double reach = 3 * size_of(x[first[1]] - x[first[0]]) + size_of(x[first[2]] - x[first[0]]);
    for (const auto& second : mesh.triangles) {
      if (size_of(x[first[0]] - x[second[0]]) > reach) continue;
      for (int i = 0; i < 3; ++i) crossings += pierces(first[i], first[(i + 1) % 3], second) ? 1 : 0;
    }
  }
  return crossings;
}

}  // namespace visviva::test
