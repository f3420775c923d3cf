#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/triangle.hpp"

namespace visviva::detail::soft {

/// A few joined faces of a surface, which searches for contacts take or leave together.
/// Each face, edge and point of the surface is the own of exactly one patch.
struct Patch {
  static constexpr std::uint32_t max_points = 16, max_faces = 16, max_edges = 32;
  /// In a set of its parts, a bit stands for each edge, then for each face, and then for each point.
  using Parts = std::uint64_t;
  static constexpr std::uint32_t first_face = max_edges, first_point = first_face + max_faces;
  static constexpr std::uint32_t max_parts = first_point + max_points;

  /// Its own come first.
  std::vector<std::uint32_t> points;
  std::uint32_t own_points = 0;
  /// Indices of `points`. A rope has no faces.
  std::vector<std::array<std::uint8_t, 3>> faces;
  std::vector<std::array<std::uint8_t, 2>> edges;
  /// Its own parts, and by point those that it is a corner of.
  Parts parts = 0;
  std::array<Parts, max_points> parts_at{};
  /// The patches that share a point with it, itself included, in rising order.
  std::vector<std::uint32_t> neighbors;
};

/// A segment of a rope is given as a face whose last two corners are the same.
std::vector<Patch> make_patches(std::size_t point_count, std::span<const Corners> faces);

}  // namespace visviva::detail::soft
