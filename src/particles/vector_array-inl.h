#if defined(VISVIVA_PARTICLES_VECTOR_ARRAY_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_PARTICLES_VECTOR_ARRAY_INL_H_
#undef VISVIVA_PARTICLES_VECTOR_ARRAY_INL_H_
#else
#define VISVIVA_PARTICLES_VECTOR_ARRAY_INL_H_
#endif

#include "particles/vector_array.hpp"
#include "simd/wide_double-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

VISVIVA_INLINE Vec3wd load(const VectorArray& from, std::uint32_t first) {
  return {load(&from.axes[0][first]), load(&from.axes[1][first]), load(&from.axes[2][first])};
}

VISVIVA_INLINE void store(VectorArray& to, std::uint32_t first, const Vec3wd& value) {
  store(&to.axes[0][first], value.x);
  store(&to.axes[1][first], value.y);
  store(&to.axes[2][first], value.z);
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
