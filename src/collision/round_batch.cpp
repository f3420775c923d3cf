#include "collision/round_batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/round_batch.cpp"
#include <hwy/foreach_target.h>

#include "simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

VISVIVA_INLINE Wide within(Wide value, Wide limit) { return max(min(value, limit), -limit); }

// The cores are s u and offset + t v, with s and t within the half lengths.
void collide_round(RoundBatch::Numbers& numbers, std::uint32_t count) {
  for (std::uint32_t lane = 0; lane < count; lane += lane_count) {
    const Vec3w along_y{zero(), wide(1), zero()};
    const Vec3w u = rotate(load(numbers.rotation_a, lane), along_y);
    const Vec3w v = rotate(load(numbers.rotation_b, lane), along_y);
    const Vec3w offset = load(numbers.offset, lane);
    const Wide half_a = load(numbers.half_length_a, lane);
    const Wide half_b = load(numbers.half_length_b, lane);
    const Wide cosine = dot(u, v);
    const Wide between_lines =
        (dot(offset, u) - cosine * dot(offset, v)) * reciprocal_or_zero(wide(1) - cosine * cosine);
    const Vec3w on_b = offset + v * within(within(between_lines, half_a) * cosine - dot(offset, v), half_b);
    const Vec3w apart = on_b - u * within(dot(on_b, u), half_a);

    const Wide radius_b = load(numbers.radius_b, lane);
    const Wide radii = load(numbers.radius_a, lane) + radius_b;
    const Wide distance = length(apart);
    const Wide gap = distance - radii;
    const Vec3w normal = apart * reciprocal_or_zero(distance);
    store(numbers.normal, lane, normal);
    store(numbers.point, lane, on_b - normal * radius_b);
    store(numbers.gap, lane, gap);

    const Wide margin = load(numbers.margin, lane);
    const Wide closing = max(-dot(normal, load(numbers.shift, lane)), zero());
    const Mask side_by_side = both(min(half_a, half_b) > zero(), hn::Abs(cosine) > wide(0.998F));
    const Mask hits_later = both(both(gap > zero(), gap < closing), closing + closing >= margin);
    // Floats give no sound normal where the cores are close beside their lengths.
    const Mask rough = distance < (half_a + half_b + radii) * wide(0.02F);
    const Wide touches = select(gap > margin + closing, zero(), wide(1));
    store(numbers.touches, lane, select(either(either(side_by_side, hits_later), rough), wide(-1), touches));
  }
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {
namespace {

void set_rotation(Quat<Lanes>& lanes, std::uint32_t lane, const Quatd& rotation) {
  set_lane(lanes.v, lane, to_float(rotation.v));
  lanes.w.at[lane] = static_cast<float>(rotation.w);
}

}  // namespace

HWY_EXPORT(collide_round);

RoundBatch::RoundBatch(const SimdTarget& simd) : kernel_(simd.pick(HWY_DISPATCH_TABLE(collide_round))) {}

void RoundBatch::set(std::uint32_t lane, const Collider& a, const Collider& b, const Approach& approach) {
  set_rotation(numbers_.rotation_a, lane, a.pose.rotation);
  set_rotation(numbers_.rotation_b, lane, b.pose.rotation);
  numbers_.half_length_a.at[lane] = static_cast<float>(a.shape.convex.half_size.y);
  numbers_.half_length_b.at[lane] = static_cast<float>(b.shape.convex.half_size.y);
  numbers_.radius_a.at[lane] = static_cast<float>(a.shape.convex.radius);
  numbers_.radius_b.at[lane] = static_cast<float>(b.shape.convex.radius);
  set_lane(numbers_.offset, lane, to_float(b.pose.position - a.pose.position));
  set_lane(numbers_.shift, lane, to_float(approach.shift));
  numbers_.margin.at[lane] = static_cast<float>(approach.margin);
}

bool RoundBatch::read(std::uint32_t lane, Encounter& encounter) const {
  if (numbers_.touches.at[lane] < 0) return false;
  encounter.axis = encounter.patch.normal = to_double(get_lane(numbers_.normal, lane));
  encounter.gap = numbers_.gap.at[lane];
  encounter.patch.count = numbers_.touches.at[lane] > 0 ? 1 : 0;
  encounter.patch.points[0] = {to_double(get_lane(numbers_.point, lane)), encounter.gap};
  encounter.time = 0;
  encounter.rolling_radius = std::min(numbers_.radius_a.at[lane], numbers_.radius_b.at[lane]);
  encounter.materials = {no_index, no_index};
  return true;
}

}  // namespace visviva::detail
#endif
