#pragma once

#include <array>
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
  /// In a shape's tree, the item with the next id shares the box.
  static constexpr std::uint32_t twin_flag = 1U << 30U;

  /// Calls `visit(id)` for the one or two items of a child that is no node.
  template <class Visit>
  static VISVIVA_INLINE void for_each_item(std::uint32_t child, const Visit& visit) {
    const std::uint32_t id = child & ~(item_flag | twin_flag);
    visit(id);
    if ((child & twin_flag) != 0) visit(id + 1);
  }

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

/// A ray, or a box that moves along one, made ready for tests in `float` that never miss what exact ones would meet.
struct BoxRay {
  /// `half_size` is that of the moving box. The origin must be within the range of `float`.
  BoxRay(const Vec3d& origin, const Vec3d& direction, const Vec3d& half_size = {}) {
    set_axis(0, origin.x, direction.x, half_size.x);
    set_axis(1, origin.y, direction.y, half_size.y);
    set_axis(2, origin.z, direction.z, half_size.z);
  }

  /// By axis: where the moving box's leading and trailing sides start, and the time that a unit of way takes.
  float front[3], back[3], pace[3];

 private:
  VISVIVA_INLINE void set_axis(int axis, double origin, double rate, double half_size) {
    const double lead = std::copysign(half_size + (std::abs(origin) + half_size) * 0x1p-22 + 1e-12, rate);
    front[axis] = static_cast<float>(origin + lead);
    back[axis] = static_cast<float>(origin - lead);
    pace[axis] = 1 / static_cast<float>(rate + std::copysign(1e-30, rate));
  }
};

class BoxTree;

/// One of several searches that are made together.
struct BoxQuery {
  /// A node that a query has yet to look into.
  struct Step {
    std::uint32_t query, node;
  };

  const BoxTree* tree;
  Aabb box;
  std::vector<std::uint32_t>* ids;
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
  /// A shape's tree, which never changes and belongs to no world. Items with consecutive ids and nearly equal boxes,
  /// such as the halves of a quad, share one box and are found together.
  explicit BoxTree(std::vector<Item> items);

  [[nodiscard]] bool contains(std::uint32_t id) const { return id < places_.size() && places_[id] != no_index; }
  /// Adds the items that are new and moves the others, then rebuilds the tree if it has grown slow.
  void update(std::span<const Item> items);
  void remove(std::uint32_t id);
  void clear();

  /// Appends the ids of all boxes that `box` overlaps, in no particular order.
  void find_overlaps(const Aabb& box, std::vector<std::uint32_t>& ids) const;
  /// The same for several trees, none empty, level by level: one query goes on while memory serves another.
  static void find_overlaps(std::span<const BoxQuery> queries, std::vector<BoxQuery::Step>& queue) {
    if (!queries.empty()) queries.front().tree->kernels_.find_overlaps_together(queries, queue);
  }
  /// The root is first.
  [[nodiscard]] const BoxNode* nodes() const { return nodes_.data(); }
  /// Calls `visit(id)` for each box that `wanted` accepts, and looks only within such boxes.
  void walk(FunctionRef<bool(const Aabb&)> wanted, FunctionRef<void(std::uint32_t)> visit) const;
  /// Calls `visit(id)` for boxes that the ray meets within `range`, near ones first as a rule. It returns the range
  /// that is still of interest, which is negative if none is.
  void trace(const BoxRay& ray, double range, FunctionRef<double(std::uint32_t)> visit) const {
    if (count_ != 0) kernels_.trace(nodes_.data(), ray, range, visit);
  }

 private:
  struct Kernels {
    void (*find_overlaps)(const BoxNode* nodes, const Aabb& box, std::vector<std::uint32_t>& ids);
    void (*find_overlaps_together)(std::span<const BoxQuery> queries, std::vector<BoxQuery::Step>& queue);
    void (*trace)(const BoxNode* nodes, const BoxRay& ray, double range, FunctionRef<double(std::uint32_t)> visit);
  };
  static Kernels kernels_for(const SimdTarget& simd);

  [[nodiscard]] bool insert(const Item& item);
  void put(std::uint32_t place, const Item& item);
  void note_place(std::uint32_t id, std::uint32_t place);
  void enlarge_ancestors(std::uint32_t place, const Aabb& box);
  [[nodiscard]] double refit();
  void rebuild(std::span<const Item> additions);
  void build_node(std::uint32_t node, std::span<Item> items, int careful_levels);

  Kernels kernels_;
  /// The root is first, and a child comes after its parent.
  std::vector<BoxNode> nodes_;
  /// By id: node × width + lane. A shape's tree has none.
  std::vector<std::uint32_t> places_;
  std::vector<Item> scratch_;
  std::uint32_t count_ = 0;
  std::size_t changes_since_refit_ = 0;
  std::size_t additions_since_build_ = 0;
  double cost_when_built_ = 0;
};

}  // namespace visviva::detail
