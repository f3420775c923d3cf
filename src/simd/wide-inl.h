// Wide numbers: as many floats as the instruction set has lanes, under the same names as scalar ones.
// Only operations that round alike everywhere are offered, so no fused multiply-add and no approximations.
// Declare a struct of them with braces, as in `Quad quad{};`: g++ cannot compile its implicit constructor for NEON.
#if defined(VISVIVA_SIMD_WIDE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_SIMD_WIDE_INL_H_
#undef VISVIVA_SIMD_WIDE_INL_H_
#else
#define VISVIVA_SIMD_WIDE_INL_H_
#endif

#include <hwy/highway.h>

#include "simd/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, block_size>;
using Wide = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
inline constexpr auto lane_count = static_cast<std::uint32_t>(hn::MaxLanes(Tag()));

VISVIVA_INLINE Wide wide(float x) { return hn::Set(Tag(), x); }
VISVIVA_INLINE Wide zero() { return hn::Zero(Tag()); }
VISVIVA_INLINE Wide operator-(Wide a) { return hn::Neg(a); }
VISVIVA_INLINE Wide square_root(Wide a) { return hn::Sqrt(a); }
VISVIVA_INLINE Wide select(Mask mask, Wide yes, Wide no) { return hn::IfThenElse(mask, yes, no); }
VISVIVA_INLINE Mask both(Mask a, Mask b) { return hn::And(a, b); }
VISVIVA_INLINE Mask either(Mask a, Mask b) { return hn::Or(a, b); }
VISVIVA_INLINE bool any(Mask mask) { return !hn::AllFalse(Tag(), mask); }

// Both give `b` for equal zeros or a NaN. That is what x86's instructions do; ARM's do not.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
VISVIVA_INLINE Wide min(Wide a, Wide b) { return hn::Min(a, b); }
VISVIVA_INLINE Wide max(Wide a, Wide b) { return hn::Max(a, b); }
#else
VISVIVA_INLINE Wide min(Wide a, Wide b) { return select(a < b, a, b); }
VISVIVA_INLINE Wide max(Wide a, Wide b) { return select(a > b, a, b); }
#endif

/// 1 / a, or zero where `a` is not positive, which makes a row with nothing to move inert.
VISVIVA_INLINE Wide reciprocal_or_zero(Wide a) { return select(a > zero(), wide(1) / a, zero()); }

/// Adding 1.5 × 2²³ leaves no bits for a fraction.
VISVIVA_INLINE Wide nearest_whole(Wide a) { return (a + wide(12582912.0F)) - wide(12582912.0F); }

/// atan2, to about 1e-6.
VISVIVA_INLINE Wide angle_of(Wide y, Wide x) {
  const Wide large = max(hn::Abs(x), hn::Abs(y));
  const Wide small = min(hn::Abs(x), hn::Abs(y));
  // Taking off π/4 where the tangent is above √2 − 1 leaves one for which the series soon ends.
  const Mask shifted = small > large * wide(0.41421356F);
  const Wide t = select(shifted, small - large, small) * reciprocal_or_zero(select(shifted, small + large, large));
  Wide series = wide(1.0F / 13);
  for (const float term : {-1.0F / 11, 1.0F / 9, -1.0F / 7, 1.0F / 5, -1.0F / 3, 1.0F})
    series = series * (t * t) + wide(term);
  Wide angle = series * t + select(shifted, wide(0.78539816F), zero());
  angle = select(hn::Abs(y) > hn::Abs(x), wide(1.57079633F) - angle, angle);
  angle = select(x < zero(), wide(3.14159265F) - angle, angle);
  return select(y < zero(), -angle, angle);
}

#include "base/linear-inl.h"

using Vec3w = V3<Wide>;
using Quatw = Quat<Wide>;

VISVIVA_INLINE Vec3w zero_vector() { return {zero(), zero(), zero()}; }

VISVIVA_INLINE Vec3w select(Mask mask, const Vec3w& yes, const Vec3w& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

/// `a`, shortened to `limit` if it is longer.
VISVIVA_INLINE Vec3w clamp_length(const Vec3w& a, Wide limit) {
  const Wide size = length(a);
  return a * select(size > limit, limit / size, wide(1));
}

/// The rotation by `angle` about the unit vector `axis`, up to the quaternion's sign.
VISVIVA_INLINE Quatw rotation_about(const Vec3w& axis, Wide angle) {
  // This brings the half angle within ±π/2, where these Taylor series are good to float precision.
  const Wide turns = nearest_whole(angle * wide(0.159154943F));
  const Wide x = angle * wide(0.5F) - turns * wide(3.14159265F);
  const Wide xx = x * x;
  Wide sine = wide(-1.0F / 39916800);
  for (const float term : {1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1.0F}) sine = sine * xx + wide(term);
  Wide cosine = wide(1.0F / 479001600);
  for (const float term : {-1.0F / 3628800, 1.0F / 40320, -1.0F / 720, 1.0F / 24, -0.5F, 1.0F})
    cosine = cosine * xx + wide(term);
  return {axis * (sine * x), cosine};
}

/// The rotation about `turn` by its length in radians.
VISVIVA_INLINE Quatw rotation_by(const Vec3w& turn) {
  const Wide angle = length(turn);
  return rotation_about(turn * reciprocal_or_zero(angle), angle);
}

// Reading and writing the lanes of a block, from `lane` on.

VISVIVA_INLINE Wide load(const Lanes& from, std::uint32_t lane) { return hn::Load(Tag(), from.at + lane); }

VISVIVA_INLINE Vec3w load(const detail::V3<Lanes>& from, std::uint32_t lane) {
  return {load(from.x, lane), load(from.y, lane), load(from.z, lane)};
}

VISVIVA_INLINE Quatw load(const detail::Quat<Lanes>& from, std::uint32_t lane) {
  return {load(from.v, lane), load(from.w, lane)};
}

VISVIVA_INLINE Sym3<Wide> load(const detail::Sym3<Lanes>& from, std::uint32_t lane) {
  return {load(from.diagonal, lane), load(from.mixed, lane)};
}

VISVIVA_INLINE void store(Lanes& to, std::uint32_t lane, Wide value) { hn::Store(value, Tag(), to.at + lane); }

VISVIVA_INLINE void store(detail::V3<Lanes>& to, std::uint32_t lane, const Vec3w& value) {
  store(to.x, lane, value.x);
  store(to.y, lane, value.y);
  store(to.z, lane, value.z);
}

VISVIVA_INLINE void store(detail::Quat<Lanes>& to, std::uint32_t lane, const Quatw& value) {
  store(to.v, lane, value.v);
  store(to.w, lane, value.w);
}

VISVIVA_INLINE void store(detail::Sym3<Lanes>& to, std::uint32_t lane, const Sym3<Wide>& value) {
  store(to.diagonal, lane, value.diagonal);
  store(to.mixed, lane, value.mixed);
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
