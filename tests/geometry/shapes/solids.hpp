#pragma once

#include <gtest/gtest.h>

#include <utility>

#include "geometry/shape_data.hpp"
#include "units/raw.hpp"
#include "visviva/units.hpp"

namespace visviva::detail {

/// Mass properties at unit density, in a form that does not depend on how principal axes are numbered.
struct Moments {
  double volume = 0;
  Vec3d center{};
  Sym3<double> inertia{};
};

inline Moments moments_of(const Shape& shape) {
  const MassProperties mass = shape.mass_properties(from_si<Density>(1));
  return {to_si(mass.mass), raw(mass.center_of_mass),
          Basis(raw(mass.principal_axes)).with_eigenvalues(raw(mass.inertia))};
}

inline void expect_near(const Moments& actual, const Moments& expected, double share) {
  EXPECT_NEAR(actual.volume, expected.volume, share * expected.volume);
  EXPECT_LT(length(actual.center - expected.center), share);
  EXPECT_LT(length(actual.inertia.diagonal - expected.inertia.diagonal) +
                length(actual.inertia.mixed - expected.inertia.mixed),
            share * length(expected.inertia.diagonal));
}

/// With points of its own, and counter-clockwise from where a × b points.
inline void add_quad(Mesh& mesh, const Vec3d& corner, const Vec3d& a, const Vec3d& b) {
  const std::uint32_t first = size_of(mesh.points);
  for (const Vec3d& point : {corner, corner + a, corner + a + b, corner + b})
    mesh.points.push_back(with_unit<Length>(point));
  mesh.triangles.push_back({first, first + 1, first + 2});
  mesh.triangles.push_back({first, first + 2, first + 3});
}

/// Its faces come in the order −x, +x, −y, +y, −z, +z. With `crossed`, each is split on its other diagonal.
inline Mesh box_mesh(const Vec3d& low, const Vec3d& size, bool crossed = false) {
  Mesh mesh;
  const auto edge = [&](int axis) { return scale(unit_axis(axis % 3), size); };
  const auto add = [&](const Vec3d& corner, const Vec3d& a, const Vec3d& b) {
    add_quad(mesh, crossed ? corner + a : corner, crossed ? b : a, crossed ? -a : b);
  };
  for (int axis = 0; axis < 3; ++axis) {
    add(low, edge(axis + 2), edge(axis + 1));
    add(low + edge(axis), edge(axis + 1), edge(axis + 2));
  }
  return mesh;
}

inline Mesh operator+(Mesh a, const Mesh& b) {
  const std::uint32_t first = size_of(a.points);
  a.points.insert(a.points.end(), b.points.begin(), b.points.end());
  for (const Corners& c : b.triangles) a.triangles.push_back({first + c[0], first + c[1], first + c[2]});
  return a;
}

inline Mesh inside_out(Mesh mesh) {
  for (Corners& corners : mesh.triangles) std::swap(corners[0], corners[1]);
  return mesh;
}

inline const TriangleSurface& surface_of(const Shape& shape) { return *data_of(shape)->surface; }

/// What the triangles that collision sees enclose, by the divergence theorem.
inline double signed_volume(const Shape& shape) {
  double volume = 0;
  for (std::uint32_t index = 0; index < surface_of(shape).triangle_count(); ++index) {
    const Triangle triangle = surface_of(shape).triangle(index);
    volume += dot(triangle.corner[0], triangle.doubled_area()) / 6;
  }
  return volume;
}

}  // namespace visviva::detail
