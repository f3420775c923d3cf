// Elastic forces, and the motion of points under them.
//
// Points move by symplectic Euler, in substeps that are short enough for the fastest vibration. Nothing is iterated,
// so the stiffness that acts is the one that was given. Every pass only gathers, and so needs no colors.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "dynamics/materials.hpp"
#include "dynamics/solver_data.hpp"
#include "geometry/triangle.hpp"

namespace visviva::detail::soft {

using Tetrahedron = std::array<std::uint32_t, 4>;

enum class Form : std::uint8_t { Rope, Sheet, Solid };

/// The fastest vibration's angular frequency times the substep. The limit is 2, and large strains may double stiffness.
inline constexpr double substep_phase = 1.25;
/// Forces are taken this share of a substep ahead. That damps vibrations too fine for the mesh, and hardly any others.
inline constexpr float force_lead = 0.1F;

/// A point within a step, measured from its island's origin.
struct alignas(64) Node {
  /// Where it began. Its w is unused.
  Padded start;
  /// Kept apart from `start`, to which a substep would add less than its last digit.
  Padded shift;
  /// Its w is the inverse mass.
  Padded velocity;
  /// The acceleration by gravity and air.
  Padded push;

  [[nodiscard]] Vec3f place() const { return start.value + shift.value; }
};

/// Segments from `points[1]` to `points[2]`, each with the bend at its start.
struct RopeBlock {
  IndexLanes points[3];
  /// Of the segment before, and of its own.
  Lanes inverse_length[2];
  Lanes stretch_stiffness, bend_stiffness;
};

struct TriangleBlock {
  IndexLanes corners[3];
  /// The two threads, as sums of the edges from the first corner.
  Lanes warp[2], weft[2];
  Lanes area;
};

/// The triangles across the edges of a `TriangleBlock`. Edge i is opposite corner i.
struct BendBlock {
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

struct Elements {
  Form form = Form::Sheet;
  std::vector<RopeBlock> segments;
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

  /// Ropes and sheets write a force for each corner of each element to a slot. These are the slots of each point.
  std::vector<IndexLanes> slots;
  /// By block of points, and one more: where its rows of `slots` or `neighbors` begin.
  std::vector<std::uint32_t> first_row;
  /// How many blocks the first pass has, and how many slots it writes. One more slot must hold zero.
  std::uint32_t block_count = 0, slot_count = 0;

  [[nodiscard]] std::uint32_t point_blocks() const { return size_of(first_row) - 1; }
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

struct Friction {
  float sticking, sliding;

  /// The size of the impulse against a slip that `stopping` would stop, beside the normal impulse `pressing`.
  [[nodiscard]] float impulse(float stopping, float pressing) const {
    return stopping <= sticking * pressing ? stopping : sliding * pressing;
  }
  static Friction of(const Surface& surface) {
    return {static_cast<float>(surface.static_friction), static_cast<float>(surface.kinetic_friction)};
  }
};

/// An overlap with a body is undone at this rate, which is gentle so that nothing is thrown, and up to this speed.
inline constexpr float gentle_rate = 60;
inline constexpr float fastest_parting = 0.5F;

/// A body at rest that is so simple and smooth that all points are tested against it as they move: a grown box.
struct Wall {
  Vec3f center;
  Vec3f axes[3];
  Vec3f low, high;
  /// The object's own included.
  float radius;
  Friction friction;
};

/// One object's share of a substep.
struct ElasticJob {
  const Elements* elements = nullptr;
  Node* nodes = nullptr;
  /// The positions at which forces are taken.
  Padded* probes = nullptr;
  Padded* slots = nullptr;
  /// Of the material around each point of a solid. The first pass improves them `turns` times.
  Quat<Lanes>* rotations = nullptr;
  int turns = 2;
  /// If not null, the first pass leaves the energy of each block here.
  Lanes* energies = nullptr;
  float substep = 0;
  float stiffness_share = 1;
  /// Zero in a 2D world.
  float freedom_z = 1;
  std::array<Wall, 4> walls{};
  std::uint32_t wall_count = 0;
};

struct ElasticKernels {
  using Pass = void (*)(const ElasticJob& job, std::uint32_t first, std::uint32_t end);

  /// Over `Elements::block_count`.
  Pass strain;
  /// Over blocks of points.
  Pass kick, move;

  static ElasticKernels for_target(const SimdTarget& simd);
};

}  // namespace visviva::detail::soft
