#include "molecules/site_grid.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <numbers>
#include <numeric>

#include "simd/lanes.hpp"

namespace visviva::detail {
namespace {

// In reaches. At the longest period a coordinate is about as fine as a float. At the shortest, listed neighbors stay
// within half of it.
constexpr double longest_period = 256;
constexpr double shortest_period = 4;

/// Short cells keep the atoms of a block close together.
constexpr double cells_per_reach_along_x = 4;

/// A lattice would fold onto itself if the folds shared a factor with its planes, which divide twice its atoms.
/// Returns a number without one that is more than half of `folds`, if there is any.
double unlike_a_lattice(double folds, std::uint32_t atoms) {
  if (folds > 0x1p52) return folds;
  for (auto fewer = static_cast<std::uint64_t>(folds); 2 * static_cast<double>(fewer) > folds; --fewer)
    if (std::gcd(fewer, 2 * std::uint64_t{atoms}) == 1) return static_cast<double>(fewer);
  return folds;
}

}  // namespace

SiteGrid::SiteGrid(const PeriodicBox& box, double reach, std::uint32_t count)
    : reach_(reach), sites_(count + block_size), cells_(count), order_(count) {
  const std::array unfolded{box.period().x, box.period().y, box.period().z};
  std::array period = unfolded;
  // The period of open space is no round number, which a lattice might fit.
  for (double& along : period)
    if (along == 0) along = longest_period * reach * std::numbers::ln2;
  const double most_cells = 4.0 * count;
  for (;;) {
    double& longest = *std::ranges::max_element(period);
    const double cells = cells_per_reach_along_x * (period[0] / reach) * (period[1] / reach) * (period[2] / reach);
    if (longest <= longest_period * reach && (cells <= most_cells || longest < 2 * shortest_period * reach)) break;
    longest /= 2;
  }
  for (std::size_t axis = 0; axis < 3; ++axis)
    if (unfolded[axis] > 0) period[axis] = unfolded[axis] / unlike_a_lattice(unfolded[axis] / period[axis], count);
  period_ = {period[0], period[1], period[2]};
  per_period_ = {1 / period_.x, 1 / period_.y, 1 / period_.z};
  folded_ = !(period_ == box.period());
  const auto cells_in = [&](double along) { return std::max(1U, static_cast<std::uint32_t>(along / reach)); };
  cell_counts_ = {cells_in(cells_per_reach_along_x * period_.x), cells_in(period_.y), cells_in(period_.z)};
  first_site_.resize(std::size_t{cell_counts_.x} * cell_counts_.y * cell_counts_.z + 1);
}

std::span<const std::uint32_t> SiteGrid::sort(std::span<const Vec3d> positions, Team& team) {
  team.for_ranges(size(), 4096, [&](std::uint32_t first, std::uint32_t end, std::uint32_t /*worker*/) {
    for (std::uint32_t i = first; i < end; ++i) {
      const V3<std::uint32_t> at = coordinates_of(positions[i]);
      cells_[i] = row_of(at) * cell_counts_.x + cell_of(at.x, cell_counts_.x);
    }
  });
  std::ranges::fill(first_site_, 0);
  for (const std::uint32_t cell : cells_) ++first_site_[cell];
  std::partial_sum(first_site_.begin(), first_site_.end(), first_site_.begin());
  for (std::uint32_t i = size(); i-- > 0;) order_[--first_site_[cells_[i]]] = i;
  return order_;
}

}  // namespace visviva::detail
