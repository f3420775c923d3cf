// Keeps what slides over a smooth floor from catching where its pieces join.
//
// A body rests a hair below the surface, so it meets the next piece's edge from the side. Such a contact is a ghost if
// a neighbor covers the edge: within a mesh, the next triangle; elsewhere, whatever is found just beside it. Then the
// piece's face takes the edge's place.
#pragma once

#include "collision/flush.hpp"

namespace visviva::detail {

/// The patch of a meeting that has looked ahead, in its first's frame. It has no points if other pieces take its load.
Patch find_smooth_patch(const Meeting& meeting, IsCovered is_covered);

}  // namespace visviva::detail
