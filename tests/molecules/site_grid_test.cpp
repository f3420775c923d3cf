#include "molecules/site_grid.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/linear.hpp"
#include "base/team.hpp"
#include "molecules/neighbor_search.hpp"
#include "molecules/periodic_box.hpp"
#include "simd/lanes.hpp"
#include "simd/target.hpp"

namespace visviva::detail {
namespace {

double mean_neighbors(const std::vector<Vec3d>& positions, const PeriodicBox& box, double reach) {
  SiteGrid grid(box, reach, size_of(positions));
  Team alone;
  const std::span<const std::uint32_t> order = grid.sort(positions, alone);
  for (std::uint32_t site = 0; site < grid.size(); ++site) grid.place(site, positions[order[site]], 0);
  const SimdTarget simd("");
  NeighborSearch search;
  std::size_t count = 0;
  for (std::uint32_t block = 0; block < blocks_for(grid.size()); ++block) {
    search.search(simd, grid, block);
    for (std::uint32_t lane = 0; lane < block_size; ++lane) count += search.neighbors(lane).size();
  }
  return static_cast<double>(count) / grid.size();
}

// If it did, the search would take a time in the square of the atoms.
TEST(SiteGrid, DoesNotFoldALatticeOntoItself) {
  for (const int side : {15, 16, 21}) {
    std::vector<Vec3d> positions;
    positions.reserve(static_cast<std::size_t>(side) * side * side);
    for (int i = 0; i < side * side * side; ++i) {
      const V3<int> cell{i % side, i / side % side, i / side / side};
      positions.push_back({1.6 * cell.x, 1.6 * cell.y, 1.6 * cell.z});
    }
    const Vec3d size = uniform(1.6 * side);
    for (const double reach : {0.1, 0.01, 1e-9}) {
      EXPECT_LT(mean_neighbors(positions, PeriodicBox({}, size, size), reach), 100) << side << ", " << reach;
      EXPECT_LT(mean_neighbors(positions, PeriodicBox(), reach), 100) << side << ", " << reach;
    }
  }
}

}  // namespace
}  // namespace visviva::detail
