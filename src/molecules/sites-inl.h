// Sites in the lanes of vectors.
#if defined(VISVIVA_MOLECULES_SITES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_MOLECULES_SITES_INL_H_
#undef VISVIVA_MOLECULES_SITES_INL_H_
#else
#define VISVIVA_MOLECULES_SITES_INL_H_
#endif

#include "molecules/site_grid.hpp"
#include "simd/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

using WholeTag = hn::RebindToUnsigned<Tag>;
using WideWhole = hn::Vec<WholeTag>;

VISVIVA_INLINE WideWhole whole(std::uint32_t x) { return hn::Set(WholeTag(), x); }
VISVIVA_INLINE V3<WideWhole> whole(const detail::V3<std::uint32_t>& a) { return {whole(a.x), whole(a.y), whole(a.z)}; }
VISVIVA_INLINE Vec3w wide(const Vec3f& a) { return {wide(a.x), wide(a.y), wide(a.z)}; }

struct WideSites {
  V3<WideWhole> at;
  WideWhole species;
};

template <bool Indexed>
VISVIVA_INLINE WideSites load(const Records<const Site, Indexed>& sites) {
  const Quad bits = sites.gather(0);
  const WholeTag d;
  return {{hn::BitCast(d, bits.xyz.x), hn::BitCast(d, bits.xyz.y), hn::BitCast(d, bits.xyz.z)}, hn::BitCast(d, bits.w)};
}

VISVIVA_INLINE Wide as_signed(WideWhole a) { return hn::ConvertTo(Tag(), hn::BitCast(hn::RebindToSigned<Tag>(), a)); }

/// From the nearest image of `from`, given the length of 1 in each coordinate.
VISVIVA_INLINE Vec3w separation(const V3<WideWhole>& to, const V3<WideWhole>& from, const Vec3w& resolution) {
  return scale({as_signed(to.x - from.x), as_signed(to.y - from.y), as_signed(to.z - from.z)}, resolution);
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
