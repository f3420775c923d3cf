#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "molecules/site_grid.hpp"
#include "simd/lanes.hpp"
#include "simd/target.hpp"

namespace visviva::detail {

/// Finds the sites within reach of each site of a block, in an order that the grid alone decides.
/// A site is among its own neighbors.
class NeighborSearch {
 public:
  void search(const SimdTarget& simd, const SiteGrid& grid, std::uint32_t block);

  /// Valid until the next search. Empty for a lane beyond the last site.
  [[nodiscard]] std::span<std::uint32_t> neighbors(std::uint32_t lane) {
    return {found_.data() + first_found_[lane], found_.data() + first_found_[lane + 1]};
  }

  struct Range {
    std::uint32_t first, end;
  };

  /// Sites of one row of cells, and the candidates for their neighbors.
  struct Run {
    const Site* sites;
    Range members;
    /// The members' bounding box. Lengths are in reaches.
    V3<std::uint32_t> center;
    Vec3f half_size;
    Vec3f resolution;
    /// Each of nine rows gives two ranges if the run is near its end.
    std::array<Range, 18> ranges;
    std::uint32_t range_count;
    /// Of those in `ranges`, the ones that are near the box.
    V3<std::uint32_t*> candidate_at;
    std::uint32_t* candidates;
    std::uint32_t candidate_count;
  };

 private:
  std::vector<std::uint32_t> candidates_;
  std::vector<std::uint32_t> found_;
  std::array<std::size_t, block_size + 1> first_found_{};
};

}  // namespace visviva::detail
