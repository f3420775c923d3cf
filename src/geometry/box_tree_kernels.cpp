#include <bit>

#include "geometry/box_tree.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/box_tree_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

/// A bit for each of the node's boxes that `box` overlaps.
VISVIVA_INLINE std::uint32_t overlapping_lanes(const BoxNode& node, const Aabb& box) {
  const hn::CappedTag<float, BoxNode::width> d;
  std::uint32_t apart = 0;
  for (std::size_t lane = 0; lane < BoxNode::width; lane += hn::Lanes(d)) {
    const auto x = hn::Or(hn::Load(d, node.low[0] + lane) > hn::Set(d, box.high.x),
                          hn::Load(d, node.high[0] + lane) < hn::Set(d, box.low.x));
    const auto y = hn::Or(hn::Load(d, node.low[1] + lane) > hn::Set(d, box.high.y),
                          hn::Load(d, node.high[1] + lane) < hn::Set(d, box.low.y));
    const auto z = hn::Or(hn::Load(d, node.low[2] + lane) > hn::Set(d, box.high.z),
                          hn::Load(d, node.high[2] + lane) < hn::Set(d, box.low.z));
    std::uint8_t bits[8] = {};
    hn::StoreMaskBits(d, hn::Or(hn::Or(x, y), z), bits);
    apart |= std::uint32_t{bits[0]} << lane;
  }
  return ~apart & ((1U << BoxNode::width) - 1);
}

void find_overlaps(const BoxNode* nodes, const Aabb& box, std::vector<std::uint32_t>& ids) {
  const Aabb query = box;
  std::uint32_t stack[BoxTree::max_depth * BoxNode::width];
  stack[0] = 0;
  for (std::uint32_t waiting = 1; waiting != 0;) {
    const BoxNode& node = nodes[stack[--waiting]];
    for (std::uint32_t lanes = overlapping_lanes(node, query); lanes != 0; lanes &= lanes - 1) {
      const std::uint32_t child = node.child[std::countr_zero(lanes)];
      if ((child & BoxNode::item_flag) != 0) {
        ids.push_back(child & ~BoxNode::item_flag);
      } else {
        stack[waiting++] = child;
      }
    }
  }
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(find_overlaps);

BoxTree::OverlapKernel BoxTree::overlap_kernel(const SimdTarget& simd) {
  return simd.pick(HWY_DISPATCH_TABLE(find_overlaps));
}

}  // namespace visviva::detail
#endif
