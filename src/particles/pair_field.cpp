#include "particles/pair_field.hpp"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/pair_field.cpp"
#include <hwy/foreach_target.h>

#include "particles/vector_array-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

void sum_field(const PairField::Sources& sources, std::uint32_t block, VectorArray& field) {
  const WideDouble softening = wide_double(sources.softening * sources.softening);
  const std::uint32_t end = std::min((block + 1) * block_size, sources.count);
  for (std::uint32_t first = block * block_size; first < end; first += double_lane_count) {
    const Vec3wd place = load(sources.positions, first);
    Vec3wd sum = wide_double(Vec3d{});
    WideDouble coinciding = zero_double();
    for (std::uint32_t source = 0; source < sources.count; ++source) {
      if (sources.strengths[source] == 0) continue;
      const Vec3wd toward = wide_double(sources.positions[source]) - place;
      const WideDouble square = dot(toward, toward) + softening;
      const DoubleMask apart = square > zero_double();
      sum += toward *
             select(apart, wide_double(sources.strengths[source]) / (square * square_root(square)), zero_double());
      coinciding = coinciding + select(apart, zero_double(), wide_double(1));
    }
    // Each coincides with itself.
    const Vec3wd undefined = wide_double(uniform(std::numeric_limits<double>::quiet_NaN()));
    store(field, first, select(coinciding > wide_double(1), undefined, sum));
  }
}

/// For each place, Σ strength / |r| over the sources before it.
void sum_potential(const PairField::Sources& sources, std::uint32_t block, double* sums) {
  const WideDouble softening = wide_double(sources.softening * sources.softening);
  for (std::uint32_t lane = 0; lane < block_size; lane += double_lane_count) {
    const std::uint32_t first = block * block_size + lane;
    const Vec3wd place = load(sources.positions, first);
    const WideDouble index = hn::Iota(DoubleTag(), static_cast<double>(first));
    WideDouble sum = zero_double();
    for (std::uint32_t source = 0; source < std::min(first + double_lane_count, sources.count); ++source) {
      const Vec3wd toward = wide_double(sources.positions[source]) - place;
      const WideDouble distance = square_root(dot(toward, toward) + softening);
      const DoubleMask counts = both(distance > zero_double(), wide_double(source) < index);
      sum = sum + select(counts, wide_double(sources.strengths[source]) / distance, zero_double());
    }
    store(sums + lane, sum);
  }
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(sum_field);
HWY_EXPORT(sum_potential);

PairField::PairField(const SimdTarget& simd)
    : sum_field_(simd.pick(HWY_DISPATCH_TABLE(sum_field))),
      sum_potential_(simd.pick(HWY_DISPATCH_TABLE(sum_potential))) {}

void PairField::resize(std::uint32_t count, double softening) {
  sources_.count = count;
  sources_.softening = softening;
  sources_.positions.fit(count);
  sources_.strengths.resize(count);
  field_.fit(count);
  stale_ = true;
}

void PairField::set(std::uint32_t source, const Vec3d& position, double strength) {
  const bool sane = is_sane(position);
  const Vec3d place = sane ? position : Vec3d{};
  const double counted = sane ? strength : 0;
  stale_ |= !(sources_.positions[source] == place) || sources_.strengths[source] != counted;
  sources_.positions.set(source, place);
  sources_.strengths[source] = counted;
}

void PairField::update(Team& team) {
  constexpr std::uint32_t pairs_in_a_task = 8192;
  if (!stale_ || sources_.count == 0) return;
  const std::uint32_t grain = 1 + pairs_in_a_task / block_size / sources_.count;
  team.for_ranges(blocks_for(sources_.count), grain, [&](std::uint32_t first, std::uint32_t end, std::uint32_t) {
    for (std::uint32_t block = first; block < end; ++block) sum_field_(sources_, block, field_);
  });
  stale_ = false;
}

double PairField::pair_sum() const {
  double total = 0;
  std::array<double, block_size> sums{};
  for (std::uint32_t source = 0; source < sources_.count; ++source) {
    if (source % block_size == 0) sum_potential_(sources_, source / block_size, sums.data());
    total += sums[source % block_size] * sources_.strengths[source];
  }
  return total;
}

}  // namespace visviva::detail
#endif
