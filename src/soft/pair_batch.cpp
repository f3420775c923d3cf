#include "soft/pair_batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "soft/pair_batch.cpp"
#include <hwy/foreach_target.h>

#include "simd/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

VISVIVA_INLINE Wide share_of(Wide part, Wide whole) {
  return max(min(part / max(whole, wide(1e-30F)), wide(1)), zero());
}

/// Along `edge`, to the place that is nearest to `offset` from its start.
VISVIVA_INLINE Wide share_along(const Vec3w& edge, const Vec3w& offset) {
  return share_of(dot(offset, edge), dot(edge, edge));
}

/// The first edge is from the origin to `b`. Returns the weights of b, c and d.
VISVIVA_INLINE Vec3w between_edges(const Vec3w& b, const Vec3w& c, const Vec3w& d) {
  const Vec3w area = cross(b, d - c);
  const Wide second = share_along(d - c, b * share_of(dot(cross(c, d - c), area), dot(area, area)) - c);
  return {share_along(b, c + (d - c) * second), second - wide(1), -second};
}

/// The point is at the origin. Returns the weights of the corners.
VISVIVA_INLINE Vec3w to_face(const Vec3w& b, const Vec3w& c, const Vec3w& d) {
  Vec3w best = zero_vector();
  Wide least = wide(1e30F);
  const auto offer = [&](const Vec3w& weights) HWY_ATTR {
    const Vec3w place = b * weights.x + c * weights.y + d * weights.z;
    best = select(dot(place, place) < least, weights, best);
    least = min(dot(place, place), least);
  };
  const Vec3w shares{share_along(c - b, -b), share_along(d - c, -c), share_along(b - d, -d)};
  offer({wide(1) - shares.x, shares.x, zero()});
  offer({zero(), wide(1) - shares.y, shares.y});
  offer({shares.z, zero(), wide(1) - shares.z});
  const Vec3w area = cross(c - b, d - b);
  const Vec3w lever = cross(b, area);
  const Wide per_square = wide(1) / max(dot(area, area), wide(1e-30F));
  const Wide second = dot(lever, d - b) * per_square;
  const Wide third = dot(lever, b - c) * per_square;
  const Wide first = wide(1) - second - third;
  return -select(min(min(first, second), third) > zero(), Vec3w{first, second, third}, best);
}

void measure_pairs(soft::PairBatch& batch, const soft::Node* all, bool edges, float time) {
  // Lanes that are not in use must name some node.
  for (std::uint32_t lane = batch.count; lane % lane_count != 0; ++lane)
    for (IndexLanes& nodes : batch.nodes) nodes.at[lane] = 0;
  for (std::uint32_t lane = 0; lane < batch.count; lane += lane_count) {
    const auto field = [&](int i, std::size_t offset) HWY_ATTR {
      return Records<const soft::Node>(all, batch.nodes[i].at + lane).gather(offset).xyz;
    };
    const auto place = [&](int i) HWY_ATTR {
      return field(i, offsetof(soft::Node, start)) + field(i, offsetof(soft::Node, shift));
    };
    const Vec3w a = place(0);
    const Vec3w b = place(1) - a;
    const Vec3w c = place(2) - a;
    const Vec3w d = place(3) - a;
    const Vec3w weights = edges ? between_edges(b, c, d) : to_face(b, c, d);
    const Vec3w apart = b * weights.x + c * weights.y + d * weights.z;
    store(batch.weights[0], lane, edges ? wide(1) - weights.x : wide(1));
    store(batch.weights[1], lane, weights.x);
    store(batch.weights[2], lane, weights.y);
    store(batch.weights[3], lane, weights.z);
    store(batch.apart, lane, apart);

    // While all corners of the first part lead all of the second along the normal, they have not met.
    const Wide distance = length(apart);
    const Vec3w normal = apart * (wide(1) / max(distance, wide(1e-18F)));
    const std::size_t offset = offsetof(soft::Node, velocity);
    const Vec3w velocities[] = {field(0, offset), field(1, offset), field(2, offset), field(3, offset)};
    const Wide rates[] = {dot(velocities[1] - velocities[0], normal), dot(velocities[2] - velocities[0], normal),
                          dot(velocities[3] - velocities[0], normal)};
    const Wide parting = rates[0] * weights.x + rates[1] * weights.y + rates[2] * weights.z;
    const Wide speed = square_root(max(dot(velocities[0], velocities[0]), dot(velocities[3], velocities[3])));
    store(batch.distance, lane, distance);
    store(batch.haste, lane, speed - min(parting, zero()));
    const Wide second = dot(b, normal) + rates[0] * wide(time);
    const Wide last = max(dot(c, normal) + rates[1] * wide(time), dot(d, normal) + rates[2] * wide(time));
    store(batch.least, lane, min(distance, edges ? min(second, zero()) - last : -max(second, last)));
  }
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(measure_pairs);

soft::PairBatch::Kernel soft::PairBatch::kernel_for(const SimdTarget& simd) {
  return simd.pick(HWY_DISPATCH_TABLE(measure_pairs));
}

}  // namespace visviva::detail
#endif
