// Volume, centroid and inertia of uniform solids.
#pragma once

#include "geometry/polytope.hpp"

namespace visviva::detail {

struct Solid {
  double volume = 0;
  Vec3d centroid{};
  /// Principal moments of inertia for a mass of 1 kg.
  Vec3d gyration{};
  Quatd principal_axes = no_rotation;
};

Solid solid_sphere(double radius);
Solid solid_box(const Vec3d& size);
Solid solid_capsule(double radius, double length);
Solid solid_polytope(const Polytope& polytope);

}  // namespace visviva::detail
