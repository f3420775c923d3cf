#include "soft/patches.hpp"

#include <set>

#include "base/pool.hpp"

namespace visviva::detail::soft {
namespace {

using Lists = std::vector<std::vector<std::uint32_t>>;

/// Adds a face's points and edges to those of a group, unless they would be too many.
bool admit(const Corners& face, std::vector<std::uint32_t>& points, std::vector<std::uint64_t>& edges) {
  const std::size_t old_points = points.size();
  const std::size_t old_edges = edges.size();
  for (int i = 0; i < 3; ++i) {
    const auto [low, high] = std::minmax(face[i], face[(i + 1) % 3]);
    const std::uint64_t edge = std::uint64_t{low} << 32U | high;
    if (std::ranges::find(points, face[i]) == points.end()) points.push_back(face[i]);
    if (low != high && std::ranges::find(edges, edge) == edges.end()) edges.push_back(edge);
  }
  if (points.size() <= Patch::max_points && edges.size() <= Patch::max_edges) return true;
  points.resize(old_points);
  edges.resize(old_edges);
  return false;
}

/// Each group spreads from the first face that is left.
Lists group_faces(std::size_t point_count, std::span<const Corners> faces) {
  Lists faces_at(point_count);
  for (std::uint32_t face = 0; face < size_of(faces); ++face)
    for (const std::uint32_t point : faces[face]) faces_at[point].push_back(face);
  std::vector<bool> taken(faces.size());
  Lists groups;
  for (std::uint32_t seed = 0; seed < size_of(faces); ++seed) {
    if (taken[seed]) continue;
    taken[seed] = true;
    std::vector<std::uint32_t> group{seed};
    std::vector<std::uint32_t> points;
    std::vector<std::uint64_t> edges;
    admit(faces[seed], points, edges);
    for (std::size_t corner = 0; corner < 3 * group.size(); ++corner)
      for (const std::uint32_t face : faces_at[faces[group[corner / 3]][corner % 3]]) {
        if (taken[face] || group.size() == Patch::max_faces || !admit(faces[face], points, edges)) continue;
        taken[face] = true;
        group.push_back(face);
      }
    groups.push_back(std::move(group));
  }
  return groups;
}

void list_points(Patch& patch, std::span<const std::uint32_t> group, std::span<const Corners> faces,
                 const Lists& patches_at) {
  std::set<std::uint32_t> points;
  for (const std::uint32_t face : group) points.insert(faces[face].begin(), faces[face].end());
  for (const std::uint32_t point : points)
    if (patches_at[point].empty()) patch.points.push_back(point);
  patch.own_points = size_of(patch.points);
  for (const std::uint32_t point : points)
    if (!patches_at[point].empty()) patch.points.push_back(point);
}

void mark_parts(Patch& patch) {
  const auto mark = [&](std::uint32_t part, std::span<const std::uint8_t> corners) {
    patch.parts |= Patch::Parts{1} << part;
    for (const std::uint8_t corner : corners) patch.parts_at[corner] |= Patch::Parts{1} << part;
  };
  for (std::uint32_t i = 0; i < size_of(patch.edges); ++i) mark(i, patch.edges[i]);
  for (std::uint32_t i = 0; i < size_of(patch.faces); ++i) mark(Patch::first_face + i, patch.faces[i]);
  for (std::uint32_t i = 0; i < patch.own_points; ++i)
    mark(Patch::first_point + i, std::array{static_cast<std::uint8_t>(i)});
}

}  // namespace

std::vector<Patch> make_patches(std::size_t point_count, std::span<const Corners> faces) {
  const Lists groups = group_faces(point_count, faces);
  std::vector<Patch> patches(groups.size());
  Lists patches_at(point_count);
  std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (std::uint32_t index = 0; index < size_of(patches); ++index) {
    Patch& patch = patches[index];
    list_points(patch, groups[index], faces, patches_at);
    for (const std::uint32_t point : patch.points) patches_at[point].push_back(index);
    const auto local = [&](std::uint32_t point) {
      return static_cast<std::uint8_t>(std::ranges::find(patch.points, point) - patch.points.begin());
    };
    for (const std::uint32_t face : groups[index]) {
      const auto [a, b, c] = faces[face];
      if (b != c) patch.faces.push_back({local(a), local(b), local(c)});
      for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)})
        if (from != to && edges.insert(std::minmax(from, to)).second) patch.edges.push_back({local(from), local(to)});
    }
  }
  for (Patch& patch : patches) {
    mark_parts(patch);
    std::set<std::uint32_t> neighbors;
    for (const std::uint32_t point : patch.points) neighbors.insert(patches_at[point].begin(), patches_at[point].end());
    patch.neighbors.assign(neighbors.begin(), neighbors.end());
  }
  return patches;
}

}  // namespace visviva::detail::soft
