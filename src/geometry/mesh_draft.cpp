#include "geometry/mesh_draft.hpp"

namespace visviva::detail {

void MeshDraft::for_each_edge(FunctionRef<void(std::uint32_t, std::span<const EdgeUse>)> visit) const {
  const auto list_uses = [&](const auto& put) {
    for (std::uint32_t index = 0; index < size_of(triangles); ++index) {
      for (std::size_t i = 0; i < 3; ++i) {
        const std::uint32_t from = triangles[index][i];
        const std::uint32_t to = triangles[index][(i + 1) % 3];
        put(std::min(from, to), EdgeUse{std::max(from, to), 2 * index + (from < to ? 0U : 1U)});
      }
    }
  };
  group_by_vertex<EdgeUse>(vertices.size(), list_uses, [&](std::uint32_t low, std::span<const EdgeUse> uses) {
    for_each_run(
        uses, [](const EdgeUse& a, const EdgeUse& b) { return a.high == b.high; },
        [&](std::span<const EdgeUse> edge) { visit(low, edge); });
  });
}

}  // namespace visviva::detail
