#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/linear.hpp"

namespace visviva::detail {

/// A convex solid with flat faces, and the links between its parts that searches walk along.
struct Polytope {
  static constexpr std::size_t max_vertices = 65535;

  struct Face {
    Vec3d normal;
    /// normal · x on the face.
    double offset;
    /// Its corners are this range of `corners`, counter-clockwise from outside.
    std::uint32_t first, count;
  };

  /// An edge that leaves a vertex, and the face on its left.
  struct Spoke {
    std::uint32_t to, face;
  };

  std::vector<Vec3d> vertices;
  std::vector<Face> faces;
  std::vector<std::uint32_t> corners;
  std::vector<Spoke> spokes;
  /// Where each vertex's spokes begin, and where the last one's end.
  std::vector<std::uint32_t> first_spoke;

  /// From faces that are given as loops of vertex indices, counter-clockwise from outside.
  Polytope(std::vector<Vec3d> points, const std::vector<std::vector<std::uint32_t>>& loops);

  [[nodiscard]] std::span<const std::uint32_t> corners_of(const Face& face) const {
    return {corners.data() + face.first, face.count};
  }
  [[nodiscard]] std::span<const Spoke> spokes_of(std::uint32_t vertex) const {
    return {spokes.data() + first_spoke[vertex], spokes.data() + first_spoke[vertex + 1]};
  }

  void translate(const Vec3d& shift);
};

/// Corners at ±1. Bit k of a vertex's index is set where coordinate k is positive, and face 2k + 1 looks along +k.
const Polytope& unit_cube();

/// The same for any order of the points. Throws `Error` if they enclose no volume.
Polytope convex_hull(std::vector<Vec3d> points);

}  // namespace visviva::detail
