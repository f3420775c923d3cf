// Meshes whose shapes are known, and the mixed bodies that are thrown at them.
#pragma once

#include <numbers>
#include <vector>

#include "dynamics/laboratory.hpp"
#include "support/random.hpp"

namespace visviva::test {

/// The surface `point(i, j)` for i up to `rows` and j up to `columns`. Seen from above if i is x and j is z.
template <class Point>
Mesh grid_mesh(std::uint32_t rows, std::uint32_t columns, const Point& point) {
  Mesh mesh;
  for (std::uint32_t i = 0; i <= rows; ++i) {
    for (std::uint32_t j = 0; j <= columns; ++j) {
      mesh.points.push_back(point(i, j) * m);
      const std::uint32_t a = i * (columns + 1) + j;
      const std::uint32_t b = a + columns + 1;
      if (i < rows && j < columns) mesh.triangles.insert(mesh.triangles.end(), {{a, a + 1, b + 1}, {a, b + 1, b}});
    }
  }
  return mesh;
}

/// Level, around the origin.
inline Mesh sheet(double length, double width, double cell) {
  return grid_mesh(static_cast<std::uint32_t>(length / cell), static_cast<std::uint32_t>(width / cell),
                   [&](double i, double j) { return Vec3{i * cell - length / 2, 0, j * cell - width / 2}; });
}

/// Lies flat, around y.
inline Mesh torus(double radius, double tube, std::uint32_t around = 24, std::uint32_t across = 12) {
  return grid_mesh(around, across, [&](std::uint32_t i, std::uint32_t j) {
    const Angle u = 360.0 * (i % around) / around * deg;
    const Angle v = 360.0 * (j % across) / across * deg;
    const double out = radius + tube * cos(v);
    return Vec3{out * cos(u), tube * sin(v), out * sin(u)};
  });
}

inline Mesh box_mesh(const Vec3& size) {
  Mesh mesh{.triangles = {{0, 4, 6},
                          {0, 6, 2},
                          {1, 3, 7},
                          {1, 7, 5},
                          {0, 1, 5},
                          {0, 5, 4},
                          {2, 6, 7},
                          {2, 7, 3},
                          {0, 2, 3},
                          {0, 3, 1},
                          {4, 5, 7},
                          {4, 7, 6}}};
  for (const double z : {-0.5, 0.5})
    for (const double y : {-0.5, 0.5})
      for (const double x : {-0.5, 0.5}) mesh.points.push_back(Vec3{x * size.x, y * size.y, z * size.z} * m);
  return mesh;
}

inline Shape at(const Shape& shape, const Vec3& place) { return shape.placed({place * m}); }

/// Its feet are `size` / 2 below its origin.
inline Shape stool(double size) {
  Compound stool{{at(Box{Vec3{1, 0.2, 1} * size * m}, Vec3{0, 0.4, 0} * size)}};
  for (const double x : {-0.4, 0.4})
    for (const double z : {-0.4, 0.4})
      stool.parts.push_back(at(Box{Vec3{0.2, 0.8, 0.2} * size * m}, Vec3{x, -0.1, z} * size));
  return stool;
}

inline Shape dumbbell(double size) {
  const Sphere end{0.3 * size * m};
  return Compound{{Capsule{0.15 * size * m, size * m}, at(end, up * (size / 2)), at(end, up * (-size / 2))}};
}

/// One of each kind whose center is inside it, about `size` wide.
inline std::vector<Shape> mixed_shapes(Random& random, double size) {
  return {Sphere{size / 2 * m},
          cube(size),
          Box{Vec3{2, 0.4, 0.8} * size * m},
          Capsule{0.3 * size * m, size * m},
          Cylinder{size / 2 * m, size * m},
          Cone{size / 2 * m, 1.2 * size * m},
          random.hull(16, size),
          dumbbell(size)};
}

inline Body add_static(World& world, const Shape& shape, const Vec3& place = {}, const Rotation& rotation = {}) {
  return world.add_body({.type = BodyType::Static, .shape = shape, .position = place * m, .rotation = rotation});
}

inline double spin(const Body& body) { return to_si(magnitude(body.angular_velocity())); }

}  // namespace visviva::test
