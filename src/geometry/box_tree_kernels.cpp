#include <bit>
#include <cstddef>

#include "base/prefetch.hpp"
#include "geometry/box_tree.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/box_tree_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

using NodeTag = hn::CappedTag<float, BoxNode::width>;

VISVIVA_INLINE std::uint32_t bits_of(hn::Mask<NodeTag> mask) {
  std::uint8_t bits[8] = {};
  hn::StoreMaskBits(NodeTag(), mask, bits);
  return bits[0];
}

/// A bit for each of the node's boxes that `box` overlaps.
VISVIVA_INLINE std::uint32_t overlapping_lanes(const BoxNode& node, const Aabb& box) {
  const NodeTag d;
  std::uint32_t apart = 0;
  for (std::size_t lane = 0; lane < BoxNode::width; lane += hn::Lanes(d)) {
    const auto x = hn::Or(hn::Load(d, node.low[0] + lane) > hn::Set(d, box.high.x),
                          hn::Load(d, node.high[0] + lane) < hn::Set(d, box.low.x));
    const auto y = hn::Or(hn::Load(d, node.low[1] + lane) > hn::Set(d, box.high.y),
                          hn::Load(d, node.high[1] + lane) < hn::Set(d, box.low.y));
    const auto z = hn::Or(hn::Load(d, node.low[2] + lane) > hn::Set(d, box.high.z),
                          hn::Load(d, node.high[2] + lane) < hn::Set(d, box.low.z));
    apart |= bits_of(hn::Or(hn::Or(x, y), z)) << lane;
  }
  return ~apart & ((1U << BoxNode::width) - 1);
}

/// Appends the node's items that `box` overlaps, and calls `enter(child)` for its nodes that it does.
template <class Enter>
VISVIVA_INLINE void look_into(const BoxNode& node, const Aabb& box, std::vector<std::uint32_t>& ids,
                              const Enter& enter) {
  for (std::uint32_t lanes = overlapping_lanes(node, box); lanes != 0; lanes &= lanes - 1) {
    const std::uint32_t child = node.child[std::countr_zero(lanes)];
    if ((child & BoxNode::item_flag) != 0) {
      BoxNode::for_each_item(child, [&](std::uint32_t id) { ids.push_back(id); });
    } else {
      enter(child);
    }
  }
}

void find_overlaps(const BoxNode* nodes, const Aabb& box, std::vector<std::uint32_t>& ids) {
  const Aabb query = box;
  std::uint32_t stack[BoxTree::max_depth * BoxNode::width];
  stack[0] = 0;
  for (std::uint32_t waiting = 1; waiting != 0;)
    look_into(nodes[stack[--waiting]], query, ids, [&](std::uint32_t child) { stack[waiting++] = child; });
}

void find_overlaps_together(std::span<const BoxQuery> queries, std::vector<BoxQuery::Step>& queue) {
  queue.clear();
  for (std::uint32_t query = 0; query < size_of(queries); ++query) queue.push_back({query, 0});
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const BoxQuery::Step step = queue[next];
    const BoxQuery& query = queries[step.query];
    const BoxNode* nodes = query.tree->nodes();
    look_into(nodes[step.node], query.box, *query.ids, [&](std::uint32_t child) {
      prefetch(nodes[child]);
      queue.push_back({step.query, child});
    });
  }
}

/// Covers the rounding of a time that is worked out in `float`.
constexpr float lateness = 1 + 0x1p-20F;

/// The slab test of Kay and Kajiya, on all of a node's boxes.
class Slabs {
 public:
  VISVIVA_INLINE explicit Slabs(const BoxRay& ray) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      front_[axis] = hn::Set(NodeTag(), ray.front[axis]);
      back_[axis] = hn::Set(NodeTag(), ray.back[axis]);
      pace_[axis] = hn::Set(NodeTag(), ray.pace[axis]);
      late_pace_[axis] = hn::Set(NodeTag(), ray.pace[axis] * lateness);
      const std::size_t low = offsetof(BoxNode, low) + axis * sizeof(BoxNode::low[0]);
      const std::size_t high = offsetof(BoxNode, high) + axis * sizeof(BoxNode::high[0]);
      const std::size_t turn = (high - low) * (std::bit_cast<std::uint32_t>(ray.pace[axis]) >> 31U);
      near_side_[axis] = low + turn;
      far_side_[axis] = high - turn;
    }
  }

  /// A bit for each box that the ray meets within `range`. Writes when it enters each.
  VISVIVA_INLINE std::uint32_t meet(const BoxNode& node, float range, float* entries) const {
    const NodeTag d;
    std::uint32_t met = 0;
    for (std::size_t lane = 0; lane < BoxNode::width; lane += hn::Lanes(d)) {
      const auto entry = hn::Max(hn::Max(entering(node, 0, lane), entering(node, 1, lane)),
                                 hn::Max(entering(node, 2, lane), hn::Zero(d)));
      const auto exit = hn::Min(hn::Min(leaving(node, 0, lane), leaving(node, 1, lane)),
                                hn::Min(leaving(node, 2, lane), hn::Set(d, range)));
      hn::Store(entry, d, entries + lane);
      met |= bits_of(entry <= exit) << lane;
    }
    return met;
  }

 private:
  static VISVIVA_INLINE hn::Vec<NodeTag> side(const BoxNode& node, std::size_t offset, std::size_t lane) {
    return hn::Load(NodeTag(), reinterpret_cast<const float*>(reinterpret_cast<const char*>(&node) + offset) + lane);
  }
  [[nodiscard]] VISVIVA_INLINE hn::Vec<NodeTag> entering(const BoxNode& node, int axis, std::size_t lane) const {
    return (side(node, near_side_[axis], lane) - front_[axis]) * pace_[axis];
  }
  [[nodiscard]] VISVIVA_INLINE hn::Vec<NodeTag> leaving(const BoxNode& node, int axis, std::size_t lane) const {
    return (side(node, far_side_[axis], lane) - back_[axis]) * late_pace_[axis];
  }

  hn::Vec<NodeTag> front_[3]{}, back_[3]{}, pace_[3]{}, late_pace_[3]{};
  /// Where in a node the sides lie that the ray comes to first and last, in bytes.
  std::size_t near_side_[3]{}, far_side_[3]{};
};

struct Waiting {
  std::uint32_t child;
  float entry;
};

/// Returns the nearest of a node's children in `lanes`, and stacks the others so that the nearest of them is on top.
VISVIVA_INLINE std::uint32_t take_nearest(const BoxNode* nodes, const BoxNode& node, std::uint32_t lanes,
                                          const float* entries, Waiting*& top) {
  Waiting nearest{node.child[std::countr_zero(lanes)], entries[std::countr_zero(lanes)]};
  const Waiting* const bottom = top;
  while ((lanes &= lanes - 1) != 0) {
    Waiting other{node.child[std::countr_zero(lanes)], entries[std::countr_zero(lanes)]};
    if (other.entry < nearest.entry) std::swap(other, nearest);
    if ((other.child & BoxNode::item_flag) == 0) prefetch(nodes[other.child]);
    Waiting* place = top++;
    for (; place != bottom && place[-1].entry < other.entry; --place) *place = place[-1];
    *place = other;
  }
  return nearest.child;
}

void trace(const BoxNode* nodes, const BoxRay& ray, double range, FunctionRef<double(std::uint32_t)> visit) {
  const Slabs slabs(ray);
  float reach = static_cast<float>(range) * lateness;
  Waiting stack[BoxTree::max_depth * BoxNode::width];
  Waiting* top = stack;
  for (std::uint32_t next = 0;;) {
    if ((next & BoxNode::item_flag) != 0) {
      BoxNode::for_each_item(next, [&](std::uint32_t id) { range = visit(id); });
      reach = static_cast<float>(range) * lateness;
    } else {
      const BoxNode& node = nodes[next];
      hwy::Prefetch(node.child);
      alignas(32) float entries[BoxNode::width];
      if (const std::uint32_t lanes = slabs.meet(node, reach, entries); lanes != 0) {
        next = take_nearest(nodes, node, lanes, entries, top);
        continue;
      }
    }
    do {
      if (top == stack) return;
    } while ((--top)->entry > reach);
    next = top->child;
  }
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(find_overlaps);
HWY_EXPORT(find_overlaps_together);
HWY_EXPORT(trace);

BoxTree::Kernels BoxTree::kernels_for(const SimdTarget& simd) {
  return {simd.pick(HWY_DISPATCH_TABLE(find_overlaps)), simd.pick(HWY_DISPATCH_TABLE(find_overlaps_together)),
          simd.pick(HWY_DISPATCH_TABLE(trace))};
}

}  // namespace visviva::detail
#endif
