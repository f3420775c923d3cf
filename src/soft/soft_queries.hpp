#pragma once

#include <atomic>
#include <mutex>
#include <vector>

#include "collision/deforming_source.hpp"
#include "geometry/box_tree.hpp"
#include "soft/object.hpp"

namespace visviva::detail::soft {

/// Shows the objects of one store to queries: the middle of a cloth, a rope's tube, and the skin of a soft body.
class SoftQueries final : public DeformingSource {
 public:
  SoftQueries(const Store& store, ObjectKind kind, const SimdTarget& simd) : store_(store), kind_(kind), simd_(simd) {}

  /// Call when an object has moved, or has been replaced.
  void mark_moved(std::uint32_t index);

  void cast_ray(const Vec3d& origin, const Vec3d& direction, HitSearch& search) const override;
  void cast_shape(const Collider& shape, const Vec3d& direction, HitSearch& search) const override;
  void find_overlaps(const Collider& shape, HitSearch& search) const override;
  void find_closest(const Collider& shape, HitSearch& search) const override;
  [[nodiscard]] std::optional<Vec3d> locate(const RawHit& hit) const override;

 private:
  struct Surface {
    explicit Surface(const SimdTarget& simd) : tree(simd) {}

    std::vector<Vec3d> points;
    BoxTree tree;
    std::size_t face_count = 0;
    bool behind = true;
  };
  struct Target;

  void catch_up() const;
  template <class Visit>
  void for_each_seen(const HitSearch& search, const Visit& visit) const;
  void find_near(const Collider& shape, bool solid, HitSearch& search) const;

  const Store& store_;
  ObjectKind kind_;
  SimdTarget simd_;

  // Surfaces catch up when they are next searched, which a const query may be the first to do.
  mutable std::mutex mutex_;
  mutable std::atomic<bool> behind_{false};
  mutable std::vector<Surface> surfaces_;
  mutable std::vector<BoxTree::Item> items_;
};

}  // namespace visviva::detail::soft
