#pragma once

#include <atomic>
#include <compare>
#include <mutex>
#include <span>
#include <vector>

#include "base/team.hpp"
#include "geometry/box_tree.hpp"

namespace visviva::detail {

/// A padded box for each body that collides. Two bodies are a pair exactly while their boxes overlap, so a pair is new
/// if the boxes overlap now and did not before. That needs no table to look pairs up in.
struct Proxies {
  /// Empty for a body that does not collide.
  std::vector<Aabb> boxes;
  /// As they were when pairs were last sought.
  std::vector<Aabb> paired_boxes;
  BitSet moved;
  /// Those that move seldom, which get a tree of their own.
  BitSet fixed;
};

struct Overlap {
  std::uint32_t low, high;

  auto operator<=>(const Overlap&) const = default;
};

/// Searches the proxies. It holds only trees, which follow from them.
class BroadPhase {
 public:
  BroadPhase(Proxies& proxies, const SimdTarget& simd) : proxies_(proxies), fixed_(simd), moving_(simd) {}

  /// Gives a body a proxy with no box yet, and no pairs.
  void reset(std::uint32_t id, bool fixed);
  /// Call after changing `proxies.boxes[id]`.
  void mark_moved(std::uint32_t id);
  /// Call after replacing the proxies as a whole.
  void start_over();

  /// In rising order. Valid until the next call.
  std::span<const Overlap> find_new_overlaps(Team& team);
  /// Takes the present boxes as the paired ones.
  void settle();

  /// Appends the ids of all boxes that `box` overlaps, in no particular order. Several threads may search at once.
  void find_near(const Aabb& box, std::vector<std::uint32_t>& ids) const;

  /// As `BoxTree::trace`, through the fixed boxes, the others or both. Several threads may trace at once.
  template <class Visit>
  void trace(const BoxRay& ray, double range, bool fixed, bool moving, const Visit& visit) const {
    if (trees_behind_.load(std::memory_order_acquire)) update_trees();
    const auto shorten = [&](std::uint32_t id) { return range = visit(id); };
    if (fixed) unbounded_.for_each(shorten);
    if (fixed) fixed_.trace(ray, range, shorten);
    if (moving) moving_.trace(ray, range, shorten);
  }

 private:
  struct Search {
    std::vector<std::uint32_t> candidates;
    std::vector<Overlap> found;
  };

  void update_trees() const;
  void search_around(std::uint32_t id, Search& search) const;

  Proxies& proxies_;
  PerWorker<Search> searches_;
  std::vector<std::uint32_t> movers_;
  std::vector<Overlap> found_;

  // The trees catch up when they are next searched, which a const query may be the first to do.
  mutable std::mutex mutex_;
  mutable std::atomic<bool> trees_behind_{false};
  mutable BitSet behind_;
  mutable BoxTree fixed_;
  mutable BoxTree moving_;
  mutable BitSet unbounded_;
  mutable std::vector<BoxTree::Item> fixed_items_;
  mutable std::vector<BoxTree::Item> moving_items_;
};

}  // namespace visviva::detail
