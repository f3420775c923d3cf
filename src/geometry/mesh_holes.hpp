#pragma once

#include "geometry/mesh_draft.hpp"

namespace visviva::detail {

/// Adds triangles, in any winding, along the edges that have only one: slivers in the cracks of T-junctions, and a fan
/// over each remaining hole, however large.
void mend_holes(MeshDraft& mesh);

}  // namespace visviva::detail
