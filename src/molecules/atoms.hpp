#pragma once

#include <cstdint>
#include <vector>

#include "base/linear.hpp"
#include "base/pool.hpp"
#include "base/team.hpp"
#include "simd/lanes.hpp"

namespace visviva::detail {

/// The atoms of a set by slot, which is their order in space when their neighbors were last listed.
struct Atoms {
  /// The index in the definition.
  std::vector<std::uint32_t> id;
  std::vector<std::uint32_t> species;
  std::vector<Vec3d> position;
  std::vector<Vec3d> velocity;
  /// Where it was then.
  std::vector<Vec3d> listed_at;

  [[nodiscard]] std::uint32_t size() const { return size_of(id); }
};

/// Threads take whole chunks of slots. Sums go by chunk, and so do not depend on who took which.
inline constexpr std::uint32_t chunk_size = 16 * block_size;

constexpr std::uint32_t chunks_for(std::uint32_t atoms) { return (atoms + chunk_size - 1) / chunk_size; }

struct Chunk {
  std::uint32_t index;
  std::uint32_t first;
  std::uint32_t end;
  std::uint32_t worker;
};

template <class Visit>
void for_chunks(Team& team, std::uint32_t atoms, const Visit& visit) {
  team.for_ranges(chunks_for(atoms), 1, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (std::uint32_t i = first; i < end; ++i)
      visit(Chunk{i, i * chunk_size, std::min(atoms, (i + 1) * chunk_size), worker});
  });
}

}  // namespace visviva::detail
