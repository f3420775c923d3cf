#pragma once

#include <array>
#include <cstdint>

#include "base/pool.hpp"
#include "simd/lanes.hpp"

namespace visviva::detail {

using DoubleLanes = LanesOf<double>;

inline void set_lane(V3<DoubleLanes>& lanes, std::uint32_t lane, const Vec3d& value) {
  lanes.x.at[lane] = value.x;
  lanes.y.at[lane] = value.y;
  lanes.z.at[lane] = value.z;
}

inline Vec3d get_lane(const V3<DoubleLanes>& lanes, std::uint32_t lane) {
  return {lanes.x.at[lane], lanes.y.at[lane], lanes.z.at[lane]};
}

/// Rays that lie close together, and the nearest hit of each so far. Every lane holds a ray, if need be a repeated one.
struct RayBlock {
  V3<DoubleLanes> direction;
  /// From the packet's apex to the ray's origin, and the share of the last step at which it fires. Only if `timed`.
  V3<DoubleLanes> offset;
  DoubleLanes share;

  DoubleLanes distance;
  /// Whole numbers, which break ties: the body, or `no_index`, and what `piece_rank` gives.
  DoubleLanes body;
  DoubleLanes piece;
  V3<DoubleLanes> normal;
  /// No less than `distance`, for tests of boxes.
  Lanes reach;
};

/// Orders the pieces of a shape. Exact for up to 2²¹ parts.
inline double piece_rank(std::uint32_t part, std::uint32_t triangle) { return part * 0x1p32 + triangle; }

/// Covers the rounding of a distance that is worked out in `float`.
inline constexpr float reach_margin = 1 + 0x1p-20F;

/// A bit for each block of a packet.
using BlockSet = std::uint32_t;

/// Rays that search the trees together. Its layout is the same on every machine.
struct RayPacket {
  static constexpr std::uint32_t capacity = 16;

  /// Leaves the blocks as they are, since clearing them would cost as much as some tracing does.
  RayPacket(const Vec3d& start, double longest) : apex(start), range(longest) {}

  Vec3d apex;
  double range;
  /// Each ray has its own origin and time. Otherwise all start from the apex, now.
  bool timed = false;
  /// No offset is longer.
  double spread = 0;
  std::uint32_t count = 0;
  std::array<RayBlock, capacity> blocks;

  [[nodiscard]] Vec3d origin(std::uint32_t block, std::uint32_t lane) const {
    return timed ? apex + get_lane(blocks[block].offset, lane) : apex;
  }
};

}  // namespace visviva::detail
