// Wide doubles: half as many lanes as `Wide` has, or one, under the same names and the same rules.
#if defined(VISVIVA_SIMD_WIDE_DOUBLE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_SIMD_WIDE_DOUBLE_INL_H_
#undef VISVIVA_SIMD_WIDE_DOUBLE_INL_H_
#else
#define VISVIVA_SIMD_WIDE_DOUBLE_INL_H_
#endif

#include "simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

using DoubleTag = hn::CappedTag<double, block_size>;
using WideDouble = hn::Vec<DoubleTag>;
using DoubleMask = hn::Mask<DoubleTag>;
inline constexpr auto double_lane_count = static_cast<std::uint32_t>(hn::MaxLanes(DoubleTag()));

VISVIVA_INLINE WideDouble wide_double(double x) { return hn::Set(DoubleTag(), x); }
VISVIVA_INLINE WideDouble zero_double() { return hn::Zero(DoubleTag()); }
VISVIVA_INLINE WideDouble operator-(WideDouble a) { return hn::Neg(a); }
VISVIVA_INLINE WideDouble square_root(WideDouble a) { return hn::Sqrt(a); }
VISVIVA_INLINE WideDouble select(DoubleMask mask, WideDouble yes, WideDouble no) {
  return hn::IfThenElse(mask, yes, no);
}
VISVIVA_INLINE DoubleMask both(DoubleMask a, DoubleMask b) { return hn::And(a, b); }
VISVIVA_INLINE DoubleMask either(DoubleMask a, DoubleMask b) { return hn::Or(a, b); }
VISVIVA_INLINE bool any(DoubleMask mask) { return !hn::AllFalse(DoubleTag(), mask); }
VISVIVA_INLINE bool all(DoubleMask mask) { return hn::AllTrue(DoubleTag(), mask); }

// Both give `b` for equal zeros or a NaN.
VISVIVA_INLINE WideDouble min(WideDouble a, WideDouble b) { return select(a < b, a, b); }
VISVIVA_INLINE WideDouble max(WideDouble a, WideDouble b) { return select(a > b, a, b); }

/// 1 / a, or zero where `a` is not positive.
VISVIVA_INLINE WideDouble reciprocal_or_zero(WideDouble a) {
  return select(a > zero_double(), wide_double(1) / a, zero_double());
}

using Vec3wd = V3<WideDouble>;

VISVIVA_INLINE Vec3wd wide_double(const Vec3d& a) { return {wide_double(a.x), wide_double(a.y), wide_double(a.z)}; }

// The templates of these two were defined before the functions that they would need here.
VISVIVA_INLINE Vec3wd operator-(const Vec3wd& a) { return {-a.x, -a.y, -a.z}; }
VISVIVA_INLINE WideDouble length(const Vec3wd& a) { return square_root(dot(a, a)); }

VISVIVA_INLINE Vec3wd select(DoubleMask mask, const Vec3wd& yes, const Vec3wd& no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

// Reading and writing `double_lane_count` neighbors in an array, which needs no alignment.

VISVIVA_INLINE WideDouble load(const double* from) { return hn::LoadU(DoubleTag(), from); }
VISVIVA_INLINE void store(double* to, WideDouble value) { hn::StoreU(value, DoubleTag(), to); }

// Reading and writing the lanes of a block, from `lane` on.

VISVIVA_INLINE WideDouble load(const LanesOf<double>& from, std::uint32_t lane) {
  return hn::Load(DoubleTag(), from.at + lane);
}

VISVIVA_INLINE Vec3wd load(const detail::V3<LanesOf<double>>& from, std::uint32_t lane) {
  return {load(from.x, lane), load(from.y, lane), load(from.z, lane)};
}

VISVIVA_INLINE void store(LanesOf<double>& to, std::uint32_t lane, WideDouble value) {
  hn::Store(value, DoubleTag(), to.at + lane);
}

VISVIVA_INLINE void store(detail::V3<LanesOf<double>>& to, std::uint32_t lane, const Vec3wd& value) {
  store(to.x, lane, value.x);
  store(to.y, lane, value.y);
  store(to.z, lane, value.z);
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
