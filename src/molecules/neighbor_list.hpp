#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "molecules/atoms.hpp"
#include "molecules/force_field.hpp"
#include "molecules/neighbor_search.hpp"

namespace visviva::detail {

/// For each atom, those that the potential may come to reach before any has moved half the skin.
///
/// Both atoms of a pair list each other. That doubles the arithmetic, but each atom then sums its own forces in its
/// own lane: nothing is scattered, no two threads write to one place, and the order is the same on any machine.
class NeighborList {
 public:
  /// The grid's sites are at `atoms.listed_at`. `slot_of` is by id, and needed only if there are bonds.
  void build(const SimdTarget& simd, const SiteGrid& grid, const ForceField& field, const Atoms& atoms,
             std::span<const std::uint32_t> slot_of, Team& team);

  /// Row k has the k-th neighbor of each atom of the block. An atom is also its own neighbor, as often as it takes.
  [[nodiscard]] std::span<const IndexLanes> rows(std::uint32_t block) const {
    const Part& part = parts_[block / blocks_in_chunk];
    const std::uint32_t* first = &part.first_row[block % blocks_in_chunk];
    return {part.rows.data() + first[0], part.rows.data() + first[1]};
  }

 private:
  static constexpr std::uint32_t blocks_in_chunk = chunk_size / block_size;

  struct Part {
    std::vector<IndexLanes> rows;
    std::array<std::uint32_t, blocks_in_chunk + 1> first_row{};
  };
  struct Scratch {
    NeighborSearch search;
    std::vector<IndexLanes> rows;
  };

  std::vector<Part> parts_;
  PerWorker<Scratch> scratch_;
};

}  // namespace visviva::detail
