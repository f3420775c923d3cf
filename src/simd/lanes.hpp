#pragma once

#include <cstdint>

#include "base/linear.hpp"

namespace visviva::detail {

/// Wide data is stored in blocks of this many items on every machine. Narrower vectors cross a block in several
/// strides.
inline constexpr std::uint32_t block_size = 16;

constexpr std::uint32_t blocks_for(std::uint32_t items) { return (items + block_size - 1) / block_size; }

/// One value for each item of a block.
template <class T>
struct alignas(block_size * sizeof(T)) LanesOf {
  T at[block_size];
};
using Lanes = LanesOf<float>;
using IndexLanes = LanesOf<std::uint32_t>;

inline void set_lane(V3<Lanes>& lanes, std::uint32_t lane, const Vec3f& value) {
  lanes.x.at[lane] = value.x;
  lanes.y.at[lane] = value.y;
  lanes.z.at[lane] = value.z;
}

inline void set_lane(Quat<Lanes>& lanes, std::uint32_t lane, const Quatd& rotation) {
  set_lane(lanes.v, lane, to_float(rotation.v));
  lanes.w.at[lane] = static_cast<float>(rotation.w);
}

inline Vec3f get_lane(const V3<Lanes>& lanes, std::uint32_t lane) {
  return {lanes.x.at[lane], lanes.y.at[lane], lanes.z.at[lane]};
}

}  // namespace visviva::detail
