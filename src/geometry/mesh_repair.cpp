#include "geometry/mesh_repair.hpp"

#include <map>
#include <utility>

#include "units/raw.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {

CleanMesh repair(const Mesh& mesh) {
  CleanMesh clean;
  std::map<std::array<double, 3>, std::uint32_t> welded;
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
  std::vector<Triangle> surface;
  for (std::uint32_t index = 0; index < size_of(mesh.triangles); ++index) {
    const Corners& given = mesh.triangles[index];
    const Triangle triangle{{raw(mesh.points[given[0]]), raw(mesh.points[given[1]]), raw(mesh.points[given[2]])}};
    const Vec3d extent = triangle.high() - triangle.low();
    if (length(triangle.doubled_area()) <= 1e-9 * dot(extent, extent)) continue;
    Corners corners{};
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3d& point = triangle.corner[i];
      corners[i] = welded.try_emplace({point.x, point.y, point.z}, size_of(clean.vertices)).first->second;
      grow_to(clean.vertices, corners[i]) = point;
    }
    for (std::size_t i = 0; i < 3; ++i)
      edges[std::minmax(corners[i], corners[(i + 1) % 3])] += corners[i] < corners[(i + 1) % 3] ? 1 : -1;
    clean.triangles.push_back(corners);
    clean.origins.push_back({index & 0x7FFFFFFFU, 0});
    surface.push_back(triangle);
  }
  if (surface.empty()) throw Error("triangles has none with any area", "triangles");

  clean.solid = solid_sheet(surface);
  clean.area = std::exchange(clean.solid.volume, 0);
  const Solid inside = solid_within(surface);
  if (inside.volume > 0 && std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; })) {
    clean.enclosure = Enclosure::Closed;
    clean.solid = inside;
  }
  return clean;
}

}  // namespace visviva::detail
