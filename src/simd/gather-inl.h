// Moves data between records and lanes, four floats of each record at a time, by 128-bit moves and transposes.
// That is several times faster than the processors' own gather and scatter instructions.
#if defined(VISVIVA_SIMD_GATHER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_SIMD_GATHER_INL_H_
#undef VISVIVA_SIMD_GATHER_INL_H_
#else
#define VISVIVA_SIMD_GATHER_INL_H_
#endif

#include <cstddef>
#include <cstring>

#include "simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

/// Four neighboring floats of a record, in every lane.
struct Quad {
  Vec3w xyz;
  Wide w;

  VISVIVA_INLINE Wide operator[](int i) const {
    const Wide all[] = {xyz.x, xyz.y, xyz.z, w};
    return all[i];
  }
};

#if HWY_TARGET != HWY_SCALAR

/// Swaps rows and columns within each 128-bit part.
VISVIVA_INLINE Quad transpose(const Quad& rows) {
  const Tag d;
  const hn::Repartition<std::uint64_t, Tag> pairs;
  const auto low01 = hn::BitCast(pairs, hn::InterleaveLower(d, rows.xyz.x, rows.xyz.y));
  const auto low23 = hn::BitCast(pairs, hn::InterleaveLower(d, rows.xyz.z, rows.w));
  const auto high01 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows.xyz.x, rows.xyz.y));
  const auto high23 = hn::BitCast(pairs, hn::InterleaveUpper(d, rows.xyz.z, rows.w));
  return {{hn::BitCast(d, hn::InterleaveLower(pairs, low01, low23)),
           hn::BitCast(d, hn::InterleaveUpper(pairs, low01, low23)),
           hn::BitCast(d, hn::InterleaveLower(pairs, high01, high23))},
          hn::BitCast(d, hn::InterleaveUpper(pairs, high01, high23))};
}

/// Fills each 128-bit part of a vector from the record of every fourth lane.
template <class D, class Address>
VISVIVA_INLINE hn::Vec<D> load_parts(D d, const Address& address, std::uint32_t lane) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    return hn::LoadU(d, address(lane));
  } else {
    const hn::Half<D> half;
    constexpr auto half_count = static_cast<std::uint32_t>(hn::MaxLanes(hn::Half<D>()));
    return hn::Combine(d, load_parts(half, address, lane + half_count), load_parts(half, address, lane));
  }
}

template <class D, class Address>
VISVIVA_INLINE void store_parts(D d, hn::Vec<D> parts, const Address& address, std::uint32_t lane) {
  if constexpr (hn::MaxLanes(D()) == 4) {
    hn::StoreU(parts, d, address(lane));
  } else {
    const hn::Half<D> half;
    constexpr auto half_count = static_cast<std::uint32_t>(hn::MaxLanes(hn::Half<D>()));
    store_parts(half, hn::LowerHalf(half, parts), address, lane);
    store_parts(half, hn::UpperHalf(half, parts), address, lane + half_count);
  }
}

#endif

/// One record for each lane: `records[index[lane]]`, or `records[lane]` if there is no index.
template <class Record, bool Indexed = true>
class Records {
 public:
  VISVIVA_INLINE explicit Records(Record* records, const std::uint32_t* index = nullptr)
      : records_(records), index_(index) {}

  /// The four floats that start `offset` bytes into each record.
  [[nodiscard]] VISVIVA_INLINE Quad gather(std::size_t offset) const {
    const Address address{*this, offset};
#if HWY_TARGET == HWY_SCALAR
    float at[4];
    std::memcpy(at, address(0), sizeof at);
    return {{wide(at[0]), wide(at[1]), wide(at[2])}, wide(at[3])};
#else
    return transpose({{load_parts(Tag(), address, 0), load_parts(Tag(), address, 1), load_parts(Tag(), address, 2)},
                      load_parts(Tag(), address, 3)});
#endif
  }

  VISVIVA_INLINE void scatter(std::size_t offset, const Quad& values) const {
    const Address address{*this, offset};
#if HWY_TARGET == HWY_SCALAR
    const float at[] = {hn::GetLane(values.xyz.x), hn::GetLane(values.xyz.y), hn::GetLane(values.xyz.z),
                        hn::GetLane(values.w)};
    std::memcpy(address(0), at, sizeof at);
#else
    const Quad rows = transpose(values);
    store_parts(Tag(), rows.xyz.x, address, 0);
    store_parts(Tag(), rows.xyz.y, address, 1);
    store_parts(Tag(), rows.xyz.z, address, 2);
    store_parts(Tag(), rows.w, address, 3);
#endif
  }

 private:
  using Float = std::conditional_t<std::is_const_v<Record>, const float, float>;

  struct Address {
    const Records& all;
    std::size_t offset;

    VISVIVA_INLINE Float* operator()(std::uint32_t lane) const {
      return reinterpret_cast<Float*>(all.records_ + (Indexed ? all.index_[lane] : lane)) + offset / sizeof(float);
    }
  };

  Record* records_;
  const std::uint32_t* index_;
};

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
