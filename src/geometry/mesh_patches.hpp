#pragma once

#include <array>
#include <vector>

#include "geometry/mesh_draft.hpp"

namespace visviva::detail {

/// Triangles that hang together by edges which have exactly two. Its front is that of most of its area.
struct MeshPatch {
  /// Of the given triangles, and of those that mend holes.
  double area = 0;
  double mended_area = 0;
  /// The area that was given facing to the front, less that given facing to the back.
  double lean = 0;
  /// Of the cone from the first vertex of the mesh to the patch. Positive if its front faces away from that.
  double volume = 0;
  /// The lowest of the patches that it is connected to.
  std::uint32_t piece = 0;
  /// The spaces before and behind it. Numbered below twice the count of patches, and never shared between pieces.
  std::array<std::uint32_t, 2> spaces{};
  /// At one of its edges, the patches that have a clear front do not close up as they were given.
  bool unbalanced = false;

  [[nodiscard]] bool has_clear_front() const { return lean > area / 2; }
};

/// How a mesh divides space.
struct MeshPatches {
  std::vector<MeshPatch> patches;
  /// For each triangle: twice its patch, and 1 more if its front is the patch's back.
  std::vector<std::uint32_t> sides;
};

MeshPatches find_patches(const MeshDraft& mesh);

}  // namespace visviva::detail
