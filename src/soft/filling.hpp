// Solids of tetrahedra, and making them from shapes.
#pragma once

#include "geometry/shape_data.hpp"
#include "soft/elements.hpp"

namespace visviva::detail::soft {

struct Filling {
  std::vector<Vec3d> points;
  std::vector<Tetrahedron> tetrahedra;
};

/// A place as a weighted sum of points.
struct Embedding {
  Tetrahedron points;
  std::array<double, 4> weights;

  template <class T>
  [[nodiscard]] Vec3d in(const std::vector<V3<T>>& values) const {
    Vec3d sum{};
    for (int i = 0; i < 4; ++i)
      sum += Vec3d{values[points[i]].x, values[points[i]].y, values[points[i]].z} * weights[i];
    return sum;
  }
};

/// Negative if it is inside out.
double volume_of(std::span<const Vec3d> points, const Tetrahedron& corners);
/// Its volume over a third of its largest face.
double least_height(std::span<const Vec3d> points, const Tetrahedron& corners);
/// The faces that only one tetrahedron has, counter-clockwise from outside.
std::vector<Corners> boundary_of(std::span<const Tetrahedron> tetrahedra);

/// Fills a shape, in its core frame, with edges of about `size`. Throws `Error` if that makes none, or too many.
Filling fill(const ShapeData& shape, double size);

/// Each place in the tetrahedron that holds it best.
std::vector<Embedding> embed(std::span<const Vec3d> places, const Filling& filling, double size);

}  // namespace visviva::detail::soft
