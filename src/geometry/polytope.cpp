#include "geometry/polytope.hpp"

#include <utility>

#include "base/pool.hpp"

namespace visviva::detail {

Polytope::Polytope(std::vector<Vec3d> points, const std::vector<std::vector<std::uint32_t>>& loops)
    : vertices(std::move(points)) {
  std::vector<std::vector<Spoke>> leaving(vertices.size());
  for (const std::vector<std::uint32_t>& loop : loops) {
    const Vec3d& origin = vertices[loop[0]];
    Vec3d area{};
    for (std::size_t i = 0; i < loop.size(); ++i) {
      const std::uint32_t next = loop[(i + 1) % loop.size()];
      area += cross(vertices[loop[i]] - origin, vertices[next] - origin);
      leaving[loop[i]].push_back({next, size_of(faces)});
    }
    const Vec3d normal = normalized(area);
    double offset = dot(normal, origin);
    for (const std::uint32_t corner : loop) offset = std::max(offset, dot(normal, vertices[corner]));
    faces.push_back({normal, offset, size_of(corners), size_of(loop)});
    corners.insert(corners.end(), loop.begin(), loop.end());
  }
  for (const std::vector<Spoke>& list : leaving) {
    first_spoke.push_back(size_of(spokes));
    spokes.insert(spokes.end(), list.begin(), list.end());
  }
  first_spoke.push_back(size_of(spokes));
}

void Polytope::translate(const Vec3d& shift) {
  for (Vec3d& vertex : vertices) vertex += shift;
  for (Face& face : faces) face.offset += dot(face.normal, shift);
}

const Polytope& unit_cube() {
  static const Polytope cube(
      {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}},
      {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}});
  return cube;
}

}  // namespace visviva::detail
