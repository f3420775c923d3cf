// Volume, centroid and inertia of uniform solids.
#pragma once

#include <span>
#include <utility>

#include "geometry/polytope.hpp"
#include "geometry/triangle.hpp"

namespace visviva::detail {

struct Solid {
  double volume = 0;
  Vec3d centroid{};
  /// Principal moments of inertia for a mass of 1 kg.
  Vec3d gyration{};
  Quatd principal_axes = no_rotation;
};

/// The eigenvalues, and the rotation that takes x, y and z to their eigenvectors.
std::pair<Vec3d, Quatd> diagonalize(const Sym3<double>& matrix);

Solid solid_sphere(double radius);
Solid solid_box(const Vec3d& size);
Solid solid_capsule(double radius, double length);
Solid solid_cylinder(double radius, double length);
Solid solid_cone(double radius, double length);
Solid solid_polytope(const Polytope& polytope);
/// What a closed surface encloses. The volume is negative if the triangles are clockwise from outside.
Solid solid_within(std::span<const Vec3d> vertices, std::span<const Corners> triangles);
/// The triangles as a thin sheet, with their area in place of a volume.
Solid solid_sheet(std::span<const Vec3d> vertices, std::span<const Corners> triangles);
/// Each part weighs as much as its volume says. They must not all have none.
Solid solid_union(std::span<const Solid> parts);

}  // namespace visviva::detail
