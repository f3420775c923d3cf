#pragma once

#include <vector>

#include "geometry/mesh_draft.hpp"
#include "geometry/triangle_surface.hpp"

namespace visviva::detail {

struct MeshInside {
  struct Role {
    /// It must be turned over to face outward, or else to agree with its neighbors.
    bool flipped : 1;
    /// It has solid on just one side.
    bool bounds : 1;
  };

  Enclosure enclosure = Enclosure::Open;
  /// By triangle.
  std::vector<Role> roles;
};

/// Decides what is solid in a mesh whose holes are mended.
MeshInside find_inside(const MeshDraft& mesh);

}  // namespace visviva::detail
