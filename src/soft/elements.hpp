// The elastic elements of ropes, sheets and solids, laid out for wide kernels.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "base/pool.hpp"
#include "geometry/triangle.hpp"
#include "simd/lanes.hpp"

namespace visviva::detail::soft {

using Tetrahedron = std::array<std::uint32_t, 4>;

enum class Form : std::uint8_t { Rope, Sheet, Solid };

/// Segments from `points[1]` to `points[2]`, each with the bend at its start.
struct RopeBlock {
  IndexLanes points[3];
  /// Of the segment before, and of its own.
  Lanes inverse_length[2];
  Lanes stretch_stiffness, bend_stiffness;
};

/// The weave of some triangles.
struct Weave {
  /// The two threads, as sums of the edges from the first corner.
  Lanes warp[2], weft[2];
  Lanes area;
};

struct TriangleBlock {
  IndexLanes corners[3];
  Weave weave;
};

/// Triangles whose other corners come a fixed number of points after their first, as in any grid. A vector of such
/// corners lies side by side in memory, and need not be gathered.
struct Band {
  std::array<std::uint32_t, 2> offsets;
  /// By the first corner. A point that begins no triangle has no area.
  std::vector<Weave> weaves;
};

/// Triangles, and those across their edges. Edge i is opposite corner i.
struct BendBlock {
  IndexLanes corners[3];
  IndexLanes wings[3];
  /// Where each wing is at rest, from the edge's start: along the edge, toward the corner, and along the normal.
  Lanes along[3], across[3], lift[3];
  /// Between the wings' departures from there.
  Sym3<Lanes> stiffness;
  /// At rest, this is half of the cross product of its edges.
  Lanes least_cross;
};

/// One neighbor of each point of a block of a solid.
struct NeighborRow {
  IndexLanes point;
  /// Its part in the point's deformation gradient, times the point's volume.
  V3<Lanes> gradient;
  Lanes laplacian;
};

/// Elements write a force for each corner to a slot, and each point sums its own. So no pass scatters, or needs colors.
struct SlotTable {
  std::vector<IndexLanes> rows;
  /// By block of points, and one more: where its rows begin.
  std::vector<std::uint32_t> first_row;
  /// How many blocks of elements there are, and how many slots they write. One more slot must hold zero.
  std::uint32_t block_count = 0, slot_count = 0;
};

struct Elements {
  Form form = Form::Sheet;
  std::vector<RopeBlock> segments;
  std::vector<Band> bands;
  /// Those that are in no band.
  std::vector<TriangleBlock> triangles;
  /// Empty if it does not resist bending.
  std::vector<BendBlock> bends;
  bool curved = false;
  float stretch_stiffness = 0, shear_stiffness = 0;

  std::vector<NeighborRow> neighbors;
  /// For each of those: the point's part in the neighbor's deformation gradient.
  std::vector<V3<Lanes>> reverse_gradients;
  /// By block of points.
  std::vector<Lanes> volumes;
  /// Lamé's constants, and the modulus with which each tetrahedron resists straining unlike its corners.
  float mu = 0, lambda = 0, stabilizer = 0;

  /// Of `segments` or `triangles`. The rows of a solid are its `neighbors`, and its slots hold each point's stress.
  SlotTable strain;
  /// Of `bends`.
  SlotTable bending;

  [[nodiscard]] std::uint32_t point_blocks() const { return size_of(strain.first_row) - 1; }
};

Elements rope_elements(std::span<const Vec3d> points, double stretch_stiffness, double bend_stiffness);

struct SheetStiffness {
  double stretch, shear, bend;
};
/// The threads follow x and z.
Elements sheet_elements(std::span<const Vec3d> points, std::span<const Corners> triangles,
                        const SheetStiffness& stiffness);

Elements solid_elements(std::span<const Vec3d> points, std::span<const Tetrahedron> tetrahedra, double youngs_modulus,
                        double poisson_ratio);

}  // namespace visviva::detail::soft
