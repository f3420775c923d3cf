#pragma once

#include <array>
#include <span>
#include <vector>

#include "collision/patch.hpp"
#include "collision/piece.hpp"

namespace visviva::detail {

struct Touch {
  /// The share of the step after which the patch was taken.
  double time;
  /// In the world's axes, measured from a's position. Separations are traced back to the present along the normal.
  Patch patch;
  /// The smaller of the radii on which the two can roll here, or zero.
  double rolling_radius;
  /// Slots of the two shapes' materials.
  std::array<std::uint32_t, 2> materials;
};

/// Makes a few touches out of the many that the pieces of two shapes have.
class TouchSet {
 public:
  static constexpr std::size_t max_touches = 8;

  void clear() { found_.clear(); }
  /// The ids settle ties, so that the order of adding does not matter.
  void add(const Touch& touch, const PieceId& a, const PieceId& b) { found_.emplace_back(touch, a, b); }
  /// One touch for each normal and pair of materials, the nearest first. Valid until the next change.
  /// `shift` is that of b in the step, and `size` that of the smaller shape.
  std::span<const Touch> merge(const Vec3d& shift, double size);

 private:
  struct Found {
    Found(const Touch& its_touch, const PieceId& of_a, const PieceId& of_b) : touch(its_touch), a(of_a), b(of_b) {}

    Touch touch;
    PieceId a, b;
    std::uint32_t group = 0;
  };

  [[nodiscard]] bool sort_into_groups(double least_cosine, bool by_material);
  void merge_groups(const Vec3d& shift, double size);

  std::vector<Found> found_;
  /// Indices of `found_`, the nearest first.
  std::vector<std::uint32_t> order_;
  std::vector<Touch> touches_;
  std::vector<Patch::Point> candidates_;
};

}  // namespace visviva::detail
