#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "molecules/force_field.hpp"
#include "molecules/neighbor_list.hpp"
#include "molecules/site_grid.hpp"
#include "simd/lanes.hpp"
#include "simd/target.hpp"

namespace visviva::detail {

/// The wide pair loop. It works in floats, in units of the longest cutoff and the deepest well.
class PairForces {
 public:
  /// A `PairLaw` in those units.
  struct Law {
    float cutoff_squared;
    /// Lennard-Jones: sigma² and 48 epsilon / sigma². Morse: the rest length and 2 alpha epsilon.
    float size;
    float strength;
    float alpha;
    float force_shift;
    float padding[3];

    bool operator==(const Law&) const = default;
  };

  struct Job {
    const Site* sites;
    std::uint32_t first_site;
    std::span<const IndexLanes> neighbors;
    /// Those of the next block, to bring into the cache.
    std::span<const IndexLanes> upcoming;
    const Law* laws;
    std::uint32_t species_count;
    Vec3f resolution;
  };

  PairForces() = default;
  /// The field has a potential.
  PairForces(const SimdTarget& simd, const ForceField& field);

  /// Sets `forces`, which are those of the first sites of the block or all of them.
  void compute(const SiteGrid& grid, const NeighborList& neighbors, std::uint32_t block, std::span<Vec3d> forces) const;

 private:
  void (*kernel_)(const Job& job, V3<Lanes>& forces) = nullptr;
  std::vector<Law> laws_;
  std::uint32_t species_count_ = 0;
  double per_length_ = 0;
  double force_unit_ = 0;
};

}  // namespace visviva::detail
