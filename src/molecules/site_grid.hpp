#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "base/pool.hpp"
#include "base/team.hpp"
#include "molecules/periodic_box.hpp"

namespace visviva::detail {

/// An atom for the wide loops. A coordinate is a fraction of the grid's period, in 32 bits. So a difference is exact,
/// equally fine everywhere, and overflows to the nearest image by itself.
struct alignas(16) Site {
  V3<std::uint32_t> at;
  std::uint32_t species;
};

/// Atoms in the order of the cells of a periodic grid, x running fastest.
///
/// Space that is open or thinly filled is folded onto a shorter period, so that memory and precision do not depend on
/// how far the atoms have spread. Sites that are near each other may then belong to atoms that are not.
class SiteGrid {
 public:
  SiteGrid() = default;
  /// For `count` atoms whose neighbors are within `reach`.
  SiteGrid(const PeriodicBox& box, double reach, std::uint32_t count);

  /// Returns the index in `positions` of each site. Those of one cell keep their order.
  /// Until `place` is called for each, the sites are stale.
  std::span<const std::uint32_t> sort(std::span<const Vec3d> positions, Team& team);
  void place(std::uint32_t site, const Vec3d& position, std::uint32_t species) {
    sites_[site] = {coordinates_of(position), species};
  }

  [[nodiscard]] std::uint32_t size() const { return size_of(order_); }
  /// A block's worth of padding follows them.
  [[nodiscard]] const Site* sites() const { return sites_.data(); }
  [[nodiscard]] double reach() const { return reach_; }
  [[nodiscard]] bool folded() const { return folded_; }
  /// The length of 1 in each coordinate.
  [[nodiscard]] Vec3d resolution() const { return period_ * 0x1p-32; }
  /// Along y and z a cell is at least as wide as the reach.
  [[nodiscard]] const V3<std::uint32_t>& cell_counts() const { return cell_counts_; }
  /// A row is the cells along x. Either number may be one past the last.
  [[nodiscard]] std::uint32_t first_site(std::uint32_t row, std::uint32_t x) const {
    return first_site_[row * cell_counts_.x + x];
  }
  [[nodiscard]] std::uint32_t row_of(const V3<std::uint32_t>& at) const {
    return cell_of(at.z, cell_counts_.z) * cell_counts_.y + cell_of(at.y, cell_counts_.y);
  }
  static std::uint32_t cell_of(std::uint32_t coordinate, std::uint32_t count) {
    return static_cast<std::uint32_t>((std::uint64_t{coordinate} * count) >> 32U);
  }

 private:
  [[nodiscard]] V3<std::uint32_t> coordinates_of(const Vec3d& position) const {
    // Adding 1.5 × 2²⁰ leaves the fraction in the lowest 32 bits.
    const auto fraction = [](double turns) {
      return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>((turns - nearest_whole(turns)) + 0x1.8p20));
    };
    const Vec3d turns = scale(position, per_period_);
    return {fraction(turns.x), fraction(turns.y), fraction(turns.z)};
  }

  double reach_ = 0;
  bool folded_ = false;
  Vec3d period_{};
  Vec3d per_period_{};
  V3<std::uint32_t> cell_counts_{};
  std::vector<Site> sites_;
  std::vector<std::uint32_t> first_site_;
  std::vector<std::uint32_t> cells_;
  std::vector<std::uint32_t> order_;
};

}  // namespace visviva::detail
