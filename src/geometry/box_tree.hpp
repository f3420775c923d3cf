#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/function_ref.hpp"
#include "base/pool.hpp"
#include "geometry/aabb.hpp"
#include "simd/target.hpp"

namespace visviva::detail {

/// Eight boxes by component, so that a query tests them together. Each leads to a node or holds an item.
struct alignas(64) BoxNode {
  static constexpr std::uint32_t width = 8;
  static constexpr std::uint32_t item_flag = 1U << 31U;

  float low[3][width];
  float high[3][width];
  /// A node, an item with `item_flag`, or `no_index` under an empty box.
  std::uint32_t child[width];
  /// The parent node × width + the lane in it.
  std::uint32_t parent_place;

  explicit BoxNode(std::uint32_t parent);
  [[nodiscard]] Aabb box(std::uint32_t lane) const;
  [[nodiscard]] Aabb bounds() const;
  void set_box(std::uint32_t lane, const Aabb& box);
};

/// Finds which of many boxes a box or a ray meets. The tree's structure decides only how fast that is, never the
/// answer, so it is no part of a world's state.
class BoxTree {
 public:
  struct Item {
    Aabb box;
    std::uint32_t id;
  };

  /// No path from the root is longer.
  static constexpr std::uint32_t max_depth = 24;

  explicit BoxTree(const SimdTarget& simd);
  /// A shape's tree, which never changes and belongs to no world.
  explicit BoxTree(std::span<const Item> items);

  [[nodiscard]] bool contains(std::uint32_t id) const { return id < places_.size() && places_[id] != no_index; }
  /// Adds the items that are new and moves the others, then rebuilds the tree if it has grown slow.
  void update(std::span<const Item> items);
  void remove(std::uint32_t id);
  void clear();

  /// Appends the ids of all boxes that `box` overlaps, in no particular order.
  void find_overlaps(const Aabb& box, std::vector<std::uint32_t>& ids) const;
  /// Calls `visit(id)` for each box that `wanted` accepts, and looks only within such boxes.
  void walk(FunctionRef<bool(const Aabb&)> wanted, FunctionRef<void(std::uint32_t)> visit) const;
  /// Calls `visit(id)` for boxes that the ray meets within `range`. It returns the range that is still of interest.
  void trace(const Vec3d& origin, const Vec3d& direction, double range, FunctionRef<double(std::uint32_t)> visit) const;

 private:
  using OverlapKernel = void (*)(const BoxNode* nodes, const Aabb& box, std::vector<std::uint32_t>& ids);
  static OverlapKernel overlap_kernel(const SimdTarget& simd);

  [[nodiscard]] bool insert(const Item& item);
  void put(std::uint32_t place, const Item& item);
  void enlarge_ancestors(std::uint32_t place, const Aabb& box);
  [[nodiscard]] double refit();
  void rebuild(std::span<const Item> additions);
  void build_node(std::uint32_t node, std::span<Item> items);

  OverlapKernel find_overlaps_;
  /// The root is first, and a child comes after its parent.
  std::vector<BoxNode> nodes_;
  /// By id: node × width + lane.
  std::vector<std::uint32_t> places_;
  std::vector<Item> scratch_;
  std::uint32_t count_ = 0;
  std::size_t changes_since_refit_ = 0;
  std::size_t additions_since_build_ = 0;
  double cost_when_built_ = 0;
};

}  // namespace visviva::detail
