#include "molecules/neighbor_list.hpp"

#include <algorithm>
#include <numeric>

namespace visviva::detail {
namespace {

using Neighbors = std::span<std::uint32_t>;

template <class Unwanted>
Neighbors without(Neighbors neighbors, const Unwanted& unwanted) {
  return {neighbors.begin(), std::remove_if(neighbors.begin(), neighbors.end(), unwanted)};
}

/// Writes a list for each lane into rows from `first_row` on, and returns the row after them.
std::uint32_t interleave(const std::array<Neighbors, block_size>& lists, std::uint32_t first_slot,
                         std::uint32_t first_row, std::vector<IndexLanes>& rows) {
  std::size_t longest = 0;
  for (const Neighbors& list : lists) longest = std::max(longest, list.size());
  if (rows.size() < first_row + longest) rows.resize(2 * (first_row + longest));
  IndexLanes* const to = rows.data() + first_row;
  IndexLanes selves;
  std::iota(std::begin(selves.at), std::end(selves.at), first_slot);
  std::fill_n(to, longest, selves);
  for (std::uint32_t lane = 0; lane < block_size; ++lane) {
    const Neighbors list = lists[lane];
    for (std::size_t k = 0; k < list.size(); ++k) to[k].at[lane] = list[k];
  }
  return static_cast<std::uint32_t>(first_row + longest);
}

}  // namespace

void NeighborList::build(const SimdTarget& simd, const SiteGrid& grid, const ForceField& field, const Atoms& atoms,
                         std::span<const std::uint32_t> slot_of, Team& team) {
  const auto true_neighbors = [&](Neighbors near, std::uint32_t slot) {
    if (grid.folded()) {
      near = without(near, [&](std::uint32_t other) {
        const Vec3d apart = field.box.shortest(atoms.listed_at[other] - atoms.listed_at[slot]);
        return dot(apart, apart) > square(2 * grid.reach());
      });
    }
    for (const BondEnd& bond : field.bonds_of(atoms.id[slot]))
      near = without(near, [partner = slot_of[bond.other]](std::uint32_t other) { return other == partner; });
    return near;
  };

  parts_.resize(chunks_for(atoms.size()));
  scratch_.fit(team);
  for_chunks(team, atoms.size(), [&](const Chunk& chunk) {
    auto& [search, rows] = scratch_[chunk.worker];
    Part& part = parts_[chunk.index];
    std::uint32_t row_count = 0;
    for (std::uint32_t first = chunk.first; first < chunk.end; first += block_size) {
      search.search(simd, grid, first / block_size);
      std::array<Neighbors, block_size> lists;
      for (std::uint32_t lane = 0; lane < std::min(block_size, chunk.end - first); ++lane)
        lists[lane] = true_neighbors(search.neighbors(lane), first + lane);
      row_count = interleave(lists, first, row_count, rows);
      part.first_row[(first - chunk.first) / block_size + 1] = row_count;
    }
    part.rows.clear();
    if (part.rows.capacity() < row_count) part.rows.reserve(row_count + row_count / 8);
    part.rows.assign(rows.begin(), rows.begin() + row_count);
  });
}

}  // namespace visviva::detail
