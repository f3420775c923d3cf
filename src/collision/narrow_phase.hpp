// Finds where two shapes will touch in the coming step. For shapes that are still apart, patches are taken where they
// will meet.
#pragma once

#include <span>
#include <vector>

#include "collision/piece_search.hpp"
#include "collision/seams.hpp"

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

struct Encounter : Touch {
  /// The direction that keeps them apart best, from a toward b, and their distance along it now.
  Vec3d axis;
  double gap;
};

/// For shapes that are not composite. The patch has no points if they cannot touch in this step.
/// `axis` is that of the pair's last encounter, or zero.
void collide(const Collider& a, const Collider& b, const Approach& approach, const Vec3d& axis,
             ClosestFeatures& features, IsCovered is_covered, Encounter& result);

/// For any shapes. It holds only memory.
class CompositeCollider {
 public:
  static constexpr std::size_t max_touches = 8;

  /// One touch for each normal and pair of materials, the nearest first. Valid until the next call.
  std::span<const Touch> collide(const Collider& a, const Collider& b, const Approach& approach, IsCovered is_covered,
                                 FunctionRef<bool(const Touch&)> wanted);

 private:
  struct Found {
    Touch touch;
    PieceId a, b;
    std::uint32_t group;
  };

  [[nodiscard]] bool sort_into_groups(double least_cosine, bool by_material);
  void merge_groups(const Approach& approach, double size);

  PieceSearch search_;
  std::vector<Found> found_;
  /// Indices of `found_`, the nearest first.
  std::vector<std::uint32_t> order_;
  std::vector<Touch> touches_;
  std::vector<Patch::Point> candidates_;
};

}  // namespace visviva::detail
