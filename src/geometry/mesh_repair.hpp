#pragma once

#include <vector>

#include "geometry/solid.hpp"
#include "geometry/triangle_surface.hpp"
#include "visviva/shape.hpp"

namespace visviva::detail {

/// A mesh as collision needs it: welded, with no triangle that lacks area, and facing outward if it has an inside.
struct CleanMesh {
  struct Origin {
    /// Its index in the mesh as it was given.
    std::uint32_t triangle : 31;
    std::uint32_t flipped : 1;
  };

  /// Only those that triangles use.
  std::vector<Vec3d> vertices;
  std::vector<Corners> triangles;
  /// By triangle.
  std::vector<Origin> origins;
  Enclosure enclosure = Enclosure::Open;
  /// Of what it encloses. If it is open, that of a thin sheet, with no volume.
  Solid solid;
  double area = 0;
};

/// The indices must be in range. Throws `Error` if no triangle has any area.
CleanMesh repair(const Mesh& mesh);

}  // namespace visviva::detail
