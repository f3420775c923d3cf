// Takes a packet of rays through a tree of boxes. A node's boxes are first tested against the packet as a whole, by
// interval arithmetic, and those that are left against each block that has come so far.
#if defined(VISVIVA_SENSORS_PACKET_SEARCH_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_SENSORS_PACKET_SEARCH_INL_H_
#undef VISVIVA_SENSORS_PACKET_SEARCH_INL_H_
#else
#define VISVIVA_SENSORS_PACKET_SEARCH_INL_H_
#endif

#include <bit>

#include "base/prefetch.hpp"
#include "geometry/box_tree.hpp"
#include "sensors/ray_packet.hpp"
#include "simd/wide_double-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

VISVIVA_INLINE void store_narrow(Lanes& to, std::uint32_t lane, WideDouble value) {
  const hn::Rebind<float, DoubleTag> narrow;
  hn::StoreU(hn::DemoteTo(narrow, value), narrow, to.at + lane);
}

/// A shape's core frame, as a packet enters it.
struct RayFrame {
  /// `size` bounds the numbers that the shape was made from.
  RayFrame(const Transform& pose, const Vec3d& world_apex, double size)
      : axes(pose.rotation),
        turned(!is_zero(pose.rotation.v)),
        apex(axes.unrotate(world_apex - pose.position)),
        slack(0x1p-48 * (dot(absolute(world_apex) + absolute(pose.position), uniform(1)) + size)) {}

  [[nodiscard]] VISVIVA_INLINE Vec3wd into(const Vec3wd& a) const {
    if (!turned) return a;
    return {dot(wide_double(axes.x), a), dot(wide_double(axes.y), a), dot(wide_double(axes.z), a)};
  }
  [[nodiscard]] VISVIVA_INLINE Vec3wd out_of(const Vec3wd& a) const {
    if (!turned) return a;
    return wide_double(axes.x) * a.x + wide_double(axes.y) * a.y + wide_double(axes.z) * a.z;
  }

  Basis axes;
  bool turned;
  Vec3d apex;
  /// How far rounding may have moved a ray from where it was aimed. It hits what it misses by less.
  double slack;
};

class PacketSearch {
 public:
  PacketSearch(const RayFrame& frame, const RayPacket& packet, BlockSet blocks) : packet_(packet), blocks_(blocks) {
    for (BlockSet left = blocks; left != 0; left &= left - 1) {
      const std::uint32_t block = std::countr_zero(left);
      for (std::uint32_t lane = 0; lane < block_size; lane += double_lane_count) {
        const Vec3wd direction = frame.into(load(packet.blocks[block].direction, lane));
        store_narrow(paces_[block][0], lane, direction.x);
        store_narrow(paces_[block][1], lane, direction.y);
        store_narrow(paces_[block][2], lane, direction.z);
      }
    }
    for (int axis = 0; axis < 3; ++axis) {
      invert_rates(axis);
      // With boxes grown by the spread, all rays can start from the apex.
      const double start = component(frame.apex, axis);
      const double padding = (std::abs(start) + packet.spread) * 0x1p-22 + packet.spread + frame.slack + 1e-12;
      front_[axis] = static_cast<float>(start + padding);
      back_[axis] = static_cast<float>(start - padding);
    }
  }

  /// Calls `tracer.visit(item, blocks)` for the boxes that rays meet within their reach, near ones first as a rule.
  template <class Tracer>
  void run(const BoxTree& tree, Tracer& tracer) const {
    descend(tree.nodes(), 0, blocks_, tracer);
  }

 private:
  using NodeTag = hn::CappedTag<float, BoxNode::width>;

  /// The boxes of a node, from the apex.
  struct alignas(32) Children {
    float low[3][BoxNode::width];
    float high[3][BoxNode::width];
    /// The square of the distance. Negative if the packet passes by.
    float nearness[BoxNode::width];
  };

  /// Turns the rates along an axis into the time that a unit of way takes, and finds the bounds of that.
  VISVIVA_INLINE void invert_rates(int axis) {
    Wide least = wide(Aabb::infinity);
    Wide most = -least;
    for (BlockSet left = blocks_; left != 0; left &= left - 1) {
      Lanes& lanes = paces_[std::countr_zero(left)][axis];
      for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
        const Wide rate = load(lanes, lane);
        const Wide pace = wide(1) / (rate + hn::CopySign(wide(1e-24F), rate));
        store(lanes, lane, pace);
        least = min(least, pace);
        most = max(most, pace);
      }
    }
    least_pace_[axis] = hn::GetLane(hn::MinOfLanes(Tag(), least));
    most_pace_[axis] = hn::GetLane(hn::MaxOfLanes(Tag(), most));
  }

  VISVIVA_INLINE void survey(const BoxNode& node, Children& children) const {
    const NodeTag d;
    for (std::size_t lane = 0; lane < BoxNode::width; lane += hn::Lanes(d)) {
      auto entry = hn::Zero(d);
      auto exit = hn::Set(d, Aabb::infinity);
      auto nearness = hn::Zero(d);
      for (int axis = 0; axis < 3; ++axis) {
        const auto low = hn::Load(d, node.low[axis] + lane) - hn::Set(d, front_[axis]);
        const auto high = hn::Load(d, node.high[axis] + lane) - hn::Set(d, back_[axis]);
        hn::Store(low, d, children.low[axis] + lane);
        hn::Store(high, d, children.high[axis] + lane);
        const auto first = low * hn::Set(d, least_pace_[axis]);
        const auto second = low * hn::Set(d, most_pace_[axis]);
        const auto third = high * hn::Set(d, least_pace_[axis]);
        const auto fourth = high * hn::Set(d, most_pace_[axis]);
        entry = hn::Max(entry, hn::Min(hn::Min(first, second), hn::Min(third, fourth)));
        exit = hn::Min(exit, hn::Max(hn::Max(first, second), hn::Max(third, fourth)));
        const auto gap = hn::Max(hn::Max(low, hn::Neg(high)), hn::Zero(d));
        nearness = nearness + gap * gap;
      }
      const auto filled = hn::Load(d, node.low[0] + lane) <= hn::Load(d, node.high[0] + lane);
      const auto met = hn::And(filled, entry <= exit * hn::Set(d, reach_margin));
      hn::Store(hn::IfThenElse(met, nearness, hn::Set(d, -1.0F)), d, children.nearness + lane);
    }
  }

  /// The slab test of Kay and Kajiya, for each ray.
  [[nodiscard]] VISVIVA_INLINE BlockSet blocks_meeting(const Children& children, std::uint32_t child,
                                                       BlockSet blocks) const {
    const Vec3w low{wide(children.low[0][child]), wide(children.low[1][child]), wide(children.low[2][child])};
    const Vec3w high{wide(children.high[0][child]), wide(children.high[1][child]), wide(children.high[2][child])};
    BlockSet meeting = 0;
    for (; blocks != 0; blocks &= blocks - 1) {
      const std::uint32_t block = std::countr_zero(blocks);
      Mask met = zero() < zero();  // NOLINT(misc-redundant-expression): a mask of no lanes
      for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
        const Vec3w pace{load(paces_[block][0], lane), load(paces_[block][1], lane), load(paces_[block][2], lane)};
        const Vec3w a = scale(low, pace);
        const Vec3w b = scale(high, pace);
        const Wide entry = max(max(min(a.x, b.x), min(a.y, b.y)), max(min(a.z, b.z), zero()));
        const Wide exit =
            min(min(max(a.x, b.x), max(a.y, b.y)), min(max(a.z, b.z), load(packet_.blocks[block].reach, lane)));
        met = either(met, entry <= exit * wide(reach_margin));
      }
      meeting |= static_cast<BlockSet>(any(met)) << block;
    }
    return meeting;
  }

  template <class Tracer>
  void descend(const BoxNode* nodes, std::uint32_t index, BlockSet blocks, Tracer& tracer) const {
    const BoxNode& node = nodes[index];
    Children children;  // NOLINT(*-member-init): filled next
    survey(node, children);
    // Positive floats are in the order of their bits, the last of which make way for the lane.
    constexpr std::uint32_t lane_bits = BoxNode::width - 1;
    std::uint32_t order[BoxNode::width];
    std::uint32_t count = 0;
    for (std::uint32_t lane = 0; lane < BoxNode::width; ++lane) {
      const auto bits = std::bit_cast<std::uint32_t>(children.nearness[lane]);
      order[count] = (bits & ~lane_bits) | lane;
      count += 1 - (bits >> 31U);
    }
    std::uint32_t items[BoxNode::width];
    std::uint32_t item_count = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t child = node.child[order[i] & lane_bits];
      if ((child & BoxNode::item_flag) == 0) {
        prefetch(nodes[child]);
      } else {
        items[item_count++] = child & ~(BoxNode::item_flag | BoxNode::twin_flag);
      }
    }
    if constexpr (requires { tracer.expect({}); }) {
      if (item_count != 0) tracer.expect({items, item_count});
    }
    for (; count != 0; --count) {
      for (std::uint32_t i = 0; i + 1 < count; ++i) {
        const std::uint32_t nearer = std::min(order[i], order[count - 1]);
        order[i] = std::max(order[i], order[count - 1]);
        order[count - 1] = nearer;
      }
      const std::uint32_t lane = order[count - 1] & lane_bits;
      const BlockSet meeting = blocks_meeting(children, lane, blocks);
      if (meeting == 0) continue;
      const std::uint32_t child = node.child[lane];
      if ((child & BoxNode::item_flag) == 0) {
        descend(nodes, child, meeting, tracer);
      } else {
        BoxNode::for_each_item(child, [&](std::uint32_t item) { tracer.visit(item, meeting); });
      }
    }
  }

  const RayPacket& packet_;
  BlockSet blocks_;
  /// By axis: the apex, moved to either side by the padding, and the bounds of all paces.
  float front_[3]{}, back_[3]{}, least_pace_[3]{}, most_pace_[3]{};
  Lanes paces_[RayPacket::capacity][3];
};

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
