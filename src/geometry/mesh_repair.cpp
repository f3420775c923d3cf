#include "geometry/mesh_repair.hpp"

#include <utility>

#include "geometry/mesh_holes.hpp"
#include "geometry/mesh_inside.hpp"
#include "geometry/weld.hpp"
#include "units/raw.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

bool has_area(const Triangle& triangle) {
  const Vec3d extent = triangle.high() - triangle.low();
  return length(triangle.doubled_area()) > 1e-9 * dot(extent, extent);
}

[[noreturn]] void refuse_lack_of_area() { throw Error("triangles has none with any area", "triangles"); }

/// What rounding to a float or to six decimals does at the mesh's distance from the origin, but well below its detail.
double rounding_of(const Mesh& mesh) {
  double reach = 0;
  std::vector<float> shortest_edges;
  shortest_edges.reserve(mesh.triangles.size());
  for (const Corners& corners : mesh.triangles) {
    const Triangle triangle{{raw(mesh.points[corners[0]]), raw(mesh.points[corners[1]]), raw(mesh.points[corners[2]])}};
    if (!has_area(triangle)) continue;
    const auto& [a, b, c] = triangle.corner;
    reach = std::max({reach, dot(a, a), dot(b, b), dot(c, c)});
    shortest_edges.push_back(
        static_cast<float>(std::sqrt(std::min({dot(b - a, b - a), dot(c - b, c - b), dot(a - c, a - c)}))));
  }
  if (shortest_edges.empty()) refuse_lack_of_area();
  reach = std::sqrt(reach);
  const auto median = shortest_edges.begin() + std::ssize(shortest_edges) / 2;
  std::ranges::nth_element(shortest_edges, median);
  return std::clamp(4e-3 * *median, 1e-14 * reach, 1e-6 * reach);
}

/// A triangle among those with the same lowest corner.
struct Filed {
  std::uint32_t middle, high;
  /// Twice its index, and 1 more if it runs from its lowest corner to its highest.
  std::uint32_t side;

  auto operator<=>(const Filed&) const = default;
};

enum class Copies : std::uint8_t { Dropped, OneWinding, BothWindings };

/// Keeps the first of the triangles that have the same three corners.
std::vector<Copies> find_repeats(std::span<const Corners> triangles, std::size_t vertex_count) {
  const auto list = [&](const auto& put) {
    for (std::uint32_t index = 0; index < size_of(triangles); ++index) {
      auto [a, b, c] = triangles[index];
      if (a == b || b == c || c == a) continue;
      while (a > b || a > c) a = std::exchange(b, std::exchange(c, a));
      put(a, Filed{std::min(b, c), std::max(b, c), 2 * index + (b < c ? 0U : 1U)});
    }
  };
  std::vector<Copies> copies(triangles.size(), Copies::Dropped);
  const auto keep_first = [&](std::span<const Filed> run) {
    const bool both = std::ranges::any_of(run, [&](const Filed& copy) { return copy.side % 2 != run[0].side % 2; });
    copies[run[0].side / 2] = both ? Copies::BothWindings : Copies::OneWinding;
  };
  group_by_vertex<Filed>(vertex_count, list, [&](std::uint32_t, std::span<const Filed> group) {
    for_each_run(
        group, [](const Filed& a, const Filed& b) { return a.middle == b.middle && a.high == b.high; }, keep_first);
  });
  return copies;
}

/// Numbers the vertices in order of use, and returns those that are used. `vertex(i)` gives one by its old number.
template <class Vertex>
std::vector<Vec3d> renumber(std::span<Corners> triangles, std::size_t vertex_count, const Vertex& vertex) {
  std::vector<std::uint32_t> numbers(vertex_count, no_index);
  std::uint32_t used = 0;
  for (Corners& corners : triangles) {
    for (std::uint32_t& corner : corners) {
      if (numbers[corner] == no_index) numbers[corner] = used++;
      corner = numbers[corner];
    }
  }
  std::vector<Vec3d> vertices(used);
  for (std::uint32_t old = 0; old < vertex_count; ++old)
    if (numbers[old] != no_index) vertices[numbers[old]] = vertex(old);
  return vertices;
}

/// Triangles whose corners lie on a line stay for now, as they close the cracks at T-junctions.
MeshDraft welded(const Mesh& mesh, std::vector<CleanMesh::Origin>& origins) {
  MeshDraft draft{.triangles = mesh.triangles, .tolerance = rounding_of(mesh)};
  const std::vector<std::uint32_t> stand_ins = weld(mesh.points, draft.tolerance);
  for (Corners& corners : draft.triangles)
    for (std::uint32_t& corner : corners) corner = stand_ins[corner];

  const std::vector<Copies> copies = find_repeats(draft.triangles, mesh.points.size());
  origins.reserve(copies.size());
  for (std::uint32_t index = 0; index < size_of(copies); ++index) {
    if (copies[index] == Copies::Dropped) continue;
    draft.triangles[origins.size()] = draft.triangles[index];
    draft.double_sided.push_back(copies[index] == Copies::BothWindings);
    origins.push_back({index & 0x7FFFFFFFU, 0});
  }
  draft.triangles.resize(origins.size());
  draft.vertices = renumber(draft.triangles, mesh.points.size(), [&](std::uint32_t i) { return raw(mesh.points[i]); });
  return draft;
}

}  // namespace

CleanMesh repair(const Mesh& mesh) {
  CleanMesh clean;
  MeshDraft draft = welded(mesh, clean.origins);
  mend_holes(draft);
  const MeshInside inside = find_inside(draft);
  clean.enclosure = inside.enclosure;

  std::vector<Corners> skin;
  skin.reserve(draft.triangles.size());
  clean.triangles.reserve(draft.given_count());
  for (std::uint32_t index = 0; index < size_of(draft.triangles); ++index) {
    Corners& corners = draft.triangles[index];
    if (inside.roles[index].flipped) std::swap(corners[1], corners[2]);
    if (inside.roles[index].bounds) skin.push_back(corners);
    const Triangle triangle = draft.triangle(index);
    if (index >= draft.given_count() || !has_area(triangle)) continue;
    clean.origins[clean.triangles.size()] = {clean.origins[index].triangle, inside.roles[index].flipped};
    clean.triangles.push_back(corners);
    clean.area += length(triangle.doubled_area()) / 2;
  }
  if (clean.triangles.empty()) refuse_lack_of_area();
  clean.origins.resize(clean.triangles.size());

  if (clean.enclosure != Enclosure::Open) clean.solid = solid_within(draft.vertices, skin);
  // Parts that pass through themselves can give moments that no solid has.
  const Vec3d& gyration = clean.solid.gyration;
  if (std::min({clean.solid.volume, gyration.x, gyration.y, gyration.z}) <= 0) {
    clean.enclosure = Enclosure::Open;
    clean.solid = solid_sheet(draft.vertices, clean.triangles);
    clean.solid.volume = 0;
  }
  clean.vertices = renumber(clean.triangles, draft.vertices.size(), [&](std::uint32_t i) { return draft.vertices[i]; });
  return clean;
}

}  // namespace visviva::detail
