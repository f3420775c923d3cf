#include "molecules/neighbor_search.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "molecules/neighbor_search.cpp"
#include <hwy/foreach_target.h>

#include "molecules/sites-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_NEON
/// For each mask, the lanes that it has set. GCC copies Highway's own table to the stack at every use.
alignas(64) constexpr auto lanes_of_mask = [] {
  std::array<std::array<std::uint32_t, lane_count>, 1U << lane_count> table{};
  for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
    for (std::uint32_t lane = 0, count = 0; lane < lane_count; ++lane)
      if ((mask >> lane & 1U) != 0) table[mask][count++] = lane;
  }
  return table;
}();

/// Writes the chosen lanes, and up to a vector's worth of others after them.
VISVIVA_INLINE std::size_t append(std::uint32_t* to, WideWhole values, Mask chosen) {
  const WholeTag d;
  std::uint8_t bits[8];
  hn::StoreMaskBits(Tag(), chosen, bits);
  hn::StoreU(hn::TableLookupLanes(values, hn::SetTableIndices(d, lanes_of_mask[bits[0]].data())), d, to);
  return hn::CountTrue(Tag(), chosen);
}
#else
VISVIVA_INLINE std::size_t append(std::uint32_t* to, WideWhole values, Mask chosen) {
  return hn::CompressStore(values, hn::RebindMask(WholeTag(), chosen), WholeTag(), to);
}
#endif

VISVIVA_INLINE Wide beyond(Wide offset, float half_size) { return max(hn::Abs(offset) - wide(half_size), zero()); }

void choose_candidates(NeighborSearch::Run& run) {
  const V3<WideWhole> center = whole(run.center);
  const Vec3w resolution = wide(run.resolution);
  const NeighborSearch::Run fixed = run;  // which the stores cannot be thought to change
  const Vec3f& half = fixed.half_size;
  std::size_t count = 0;
  for (const auto [first, end] : std::span(fixed.ranges).first(fixed.range_count)) {
    for (std::uint32_t site = first; site < end; site += lane_count) {
      const V3<WideWhole> at = load(Records<const Site, false>(fixed.sites + site)).at;
      const Vec3w offset = separation(at, center, resolution);
      const Vec3w gap{beyond(offset.x, half.x), beyond(offset.y, half.y), beyond(offset.z, half.z)};
      const Mask near = both(dot(gap, gap) < wide(1), hn::FirstN(Tag(), std::min(end - site, lane_count)));
      append(fixed.candidate_at.x + count, at.x, near);
      append(fixed.candidate_at.y + count, at.y, near);
      append(fixed.candidate_at.z + count, at.z, near);
      count += append(fixed.candidates + count, whole(site) + hn::Iota(WholeTag(), 0), near);
    }
  }
  run.candidate_count = static_cast<std::uint32_t>(count);
}

/// Returns how many it wrote.
std::size_t choose_neighbors(const NeighborSearch::Run& run, std::uint32_t site, std::uint32_t* found) {
  const WholeTag d;
  const V3<WideWhole> own = whole(run.sites[site].at);
  const Vec3w resolution = wide(run.resolution);
  const auto [x, y, z] = run.candidate_at;
  const std::uint32_t* candidates = run.candidates;
  const std::size_t end = run.candidate_count;
  std::size_t count = 0;
  for (std::size_t i = 0; i < end; i += lane_count) {
    const Vec3w apart = separation({hn::LoadU(d, x + i), hn::LoadU(d, y + i), hn::LoadU(d, z + i)}, own, resolution);
    Mask near = dot(apart, apart) < wide(1);
    if (HWY_UNLIKELY(i + lane_count > end)) near = both(near, hn::FirstN(Tag(), end - i));
    count += append(found + count, hn::LoadU(d, candidates + i), near);
  }
  return count;
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(choose_candidates);
HWY_EXPORT(choose_neighbors);

namespace {

using Run = NeighborSearch::Run;
using Coordinates = V3<std::uint32_t>;

/// Adds the cells along x that are within reach of `low` to `high`, in the rows around `row`.
void find_ranges(const SiteGrid& grid, std::uint32_t row, std::uint32_t low, std::uint32_t high, Run& run) {
  const Coordinates& counts = grid.cell_counts();
  const double reach = std::min(grid.reach() / grid.resolution().x, 0x1p32);
  const auto cell = [&](double coordinate) { return (static_cast<std::int64_t>(coordinate) * counts.x) >> 32U; };
  const std::int64_t from = cell(low - reach);
  const auto width = static_cast<std::uint32_t>(std::min<std::int64_t>(cell(high + reach) + 1 - from, counts.x));
  const auto first_x = static_cast<std::uint32_t>(from < 0 ? from + counts.x : from);
  const std::uint32_t end_x = first_x + width;
  // With fewer than three cells along an axis, the ones before and after are the same.
  const auto around = [](std::uint32_t middle, std::uint32_t step, std::uint32_t count) {
    const std::uint32_t index = middle + step == 0 ? count - 1 : middle + step - 1;
    return index == count ? 0 : index;
  };
  const std::uint32_t row_y = row % counts.y;
  const std::uint32_t row_z = row / counts.y;
  for (std::uint32_t z = 0; z < std::min(3U, counts.z); ++z) {
    for (std::uint32_t y = 0; y < std::min(3U, counts.y); ++y) {
      const std::uint32_t other = around(row_z, z, counts.z) * counts.y + around(row_y, y, counts.y);
      run.ranges[run.range_count++] = {grid.first_site(other, first_x),
                                       grid.first_site(other, std::min(end_x, counts.x))};
      if (end_x > counts.x)
        run.ranges[run.range_count++] = {grid.first_site(other, 0), grid.first_site(other, end_x - counts.x)};
    }
  }
}

/// The sites from `first` on that share its row, up to `end`.
Run begin_run(const SiteGrid& grid, std::uint32_t first, std::uint32_t end) {
  const Site* sites = grid.sites();
  const std::uint32_t row = grid.row_of(sites[first].at);
  Run run{.sites = sites, .members = {first, std::min(end, grid.first_site(row + 1, 0))}};
  Coordinates low = sites[first].at;
  Coordinates high = low;
  for (std::uint32_t site = first; site < run.members.end; ++site) {
    low = lower(low, sites[site].at);
    high = upper(high, sites[site].at);
  }
  const Coordinates half{(high.x - low.x) / 2, (high.y - low.y) / 2, (high.z - low.z) / 2};
  // A little is added to the reach and the box, so that rounding loses no neighbor.
  const Vec3d resolution = grid.resolution() * (0.9999 / grid.reach());
  run.center = low + half;
  run.half_size = to_float(scale({half.x + 1.0, half.y + 1.0, half.z + 1.0}, resolution));
  run.resolution = to_float(resolution);
  find_ranges(grid, row, low.x, high.x, run);
  return run;
}

void make_room(std::vector<std::uint32_t>& buffer, std::size_t size) {
  if (buffer.size() < size) buffer.resize(2 * size);
}

}  // namespace

void NeighborSearch::search(const SimdTarget& simd, const SiteGrid& grid, std::uint32_t block) {
  const auto narrow = simd.pick(HWY_DISPATCH_TABLE(choose_candidates));
  const auto choose = simd.pick(HWY_DISPATCH_TABLE(choose_neighbors));
  const std::uint32_t first = block * block_size;
  const std::uint32_t end = std::min(first + block_size, grid.size());
  std::size_t count = 0;
  for (std::uint32_t site = first; site < end;) {
    Run run = begin_run(grid, site, end);
    std::size_t room = block_size;
    for (const Range& range : std::span(run.ranges).first(run.range_count)) room += range.end - range.first;
    make_room(candidates_, 4 * room);
    run.candidates = candidates_.data();
    run.candidate_at = {run.candidates + room, run.candidates + 2 * room, run.candidates + 3 * room};
    narrow(run);
    for (; site < run.members.end; ++site) {
      make_room(found_, count + run.candidate_count + block_size);
      count += choose(run, site, found_.data() + count);
      first_found_[site - first + 1] = count;
    }
  }
  std::fill(first_found_.begin() + (end - first + 1), first_found_.end(), count);
}

}  // namespace visviva::detail
#endif
