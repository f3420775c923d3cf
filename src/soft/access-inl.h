// How the kernels of cloth and soft bodies read and write points.
#if defined(VISVIVA_SOFT_ACCESS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_SOFT_ACCESS_INL_H_
#undef VISVIVA_SOFT_ACCESS_INL_H_
#else
#define VISVIVA_SOFT_ACCESS_INL_H_
#endif

#include "simd/gather-inl.h"
#include "soft/elastic_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

VISVIVA_INLINE Vec3w gather(const Padded* values, const IndexLanes& index, std::uint32_t lane) {
  return Records<const Padded>(values, index.at + lane).gather(0).xyz;
}

VISVIVA_INLINE void put(Padded* values, const Vec3w& value) {
  Records<Padded, false>(values).scatter(0, {value, zero()});
}

/// 1 / a, for a length that may be zero.
VISVIVA_INLINE Wide per(Wide a) { return wide(1) / max(a, wide(1e-12F)); }

/// From three rows of x, y and z.
VISVIVA_INLINE Vec3w load_rows(const float* x, std::size_t stride) {
  return {hn::LoadU(Tag(), x), hn::LoadU(Tag(), x + stride), hn::LoadU(Tag(), x + 2 * stride)};
}

VISVIVA_INLINE void store_rows(float* x, std::size_t stride, const Vec3w& value) {
  hn::Store(value.x, Tag(), x);
  hn::Store(value.y, Tag(), x + stride);
  hn::Store(value.z, Tag(), x + 2 * stride);
}

VISVIVA_INLINE Vec3w spread(const Vec3f& a) { return {wide(a.x), wide(a.y), wide(a.z)}; }

/// By columns.
struct Matrix {
  Vec3w x, y, z;
};

VISVIVA_INLINE Vec3w apply(const Matrix& m, const Vec3w& a) { return m.x * a.x + m.y * a.y + m.z * a.z; }

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
