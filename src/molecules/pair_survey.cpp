#include "molecules/pair_survey.hpp"

#include <algorithm>
#include <string>

#include "molecules/molecules_fields.hpp"
#include "molecules/neighbor_search.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

class Survey {
 public:
  Survey(const SimdTarget& simd, const PeriodicBox& box, const Atoms& atoms, double reach)
      : simd_(simd), box_(box), atoms_(atoms), grid_(box, reach, atoms.size()) {
    Team alone;
    slots_ = grid_.sort(atoms.position, alone);
    for (std::uint32_t site = 0; site < atoms.size(); ++site) grid_.place(site, atoms.position[slots_[site]], 0);
  }

  /// Calls `visit(slot, other_slot, distance)` for each pair within reach, of every `stride`-th block of atoms.
  template <class Visit>
  void for_each_pair(const Visit& visit, std::uint32_t stride = 1) {
    for (std::uint32_t block = 0; block < blocks_for(grid_.size()); block += stride) {
      search_.search(simd_, grid_, block);
      for (std::uint32_t lane = 0; lane < block_size; ++lane) {
        const std::uint32_t site = block * block_size + lane;
        for (const std::uint32_t other : search_.neighbors(lane)) {
          if (other <= site) continue;
          const double distance = length(box_.shortest(atoms_.position[slots_[site]] - atoms_.position[slots_[other]]));
          if (distance < grid_.reach()) visit(slots_[site], slots_[other], distance);
        }
      }
    }
  }

 private:
  const SimdTarget& simd_;
  const PeriodicBox& box_;
  const Atoms& atoms_;
  SiteGrid grid_;
  std::span<const std::uint32_t> slots_;
  NeighborSearch search_;
};

/// With no potential to give atoms a size, only rounding counts.
double least_distance(const ForceField& field, const Atoms& atoms) {
  if (!field.laws.empty()) return PairLaw::least_distance * std::ranges::min(field.laws, {}, &PairLaw::size).size;
  double largest = std::max(range::atom_length.low, length(field.box.size()));
  for (const Vec3d& position : atoms.position) largest = std::max(largest, length(position));
  return 1e-12 * largest;
}

double usual_range(const ForceField& field, const Atoms& atoms, bool flat) {
  const Vec3d& size = field.box.size();
  const double spacing =
      flat ? std::sqrt(size.x * size.y / atoms.size()) : portable::cbrt(field.box.volume() / atoms.size());
  return std::min(field.box.half_width(), field.laws.empty() ? 4 * spacing : 2 * field.cutoff);
}

}  // namespace

void check_spacing(const SimdTarget& simd, const ForceField& field, const Atoms& atoms) {
  const bool reduced = field.def.reduced_units;
  Survey(simd, field.box, atoms, least_distance(field, atoms))
      .for_each_pair([&](std::uint32_t a, std::uint32_t b, double distance) {
        const auto [first, second] = std::minmax(atoms.id[a], atoms.id[b]);
        const bool imaged = length(atoms.position[a] - atoms.position[b]) > field.box.half_width();
        throw Error("atoms " + std::to_string(first) + " and " + std::to_string(second) + " coincide" +
                        (imaged ? " through the sides of the box" : "") +
                        (distance > 0 ? ": they are only " + length_text(distance, reduced) + " apart" : "") +
                        "; remove one, or check the units",
                    "atoms");
      });

  constexpr double most_pairs = 1e9;
  if (field.laws.empty() || square(static_cast<double>(atoms.size())) < 2 * most_pairs) return;
  const std::uint32_t stride = blocks_for(atoms.size()) / 32;
  double pairs = 0;
  Survey(simd, field.box, atoms, field.cutoff + field.skin)
      .for_each_pair([&](std::uint32_t, std::uint32_t, double) { pairs += stride; }, stride);
  if (pairs > most_pairs) {
    throw Error("potential.cutoff = " + length_text(field.cutoff, reduced) +
                    " reaches more than a billion pairs of atoms, which is too many to list",
                "potential.cutoff");
  }
}

std::vector<RadialBin> radial_distribution(const SimdTarget& simd, const ForceField& field, const Atoms& atoms,
                                           bool flat, const RadialDistributionDef& def) {
  validate(def);
  if (!field.box.exists()) throw Error("a radial distribution needs a box, which gives the mean density", "box");
  const double range = def.range ? to_si(*def.range) : usual_range(field, atoms, flat);
  if (!field.box.allows(range))
    throw Error("range must be at most half the box, " + length_text(field.box.half_width(), field.def.reduced_units),
                "range");

  const auto pairs_among = [](double count) { return count * (count - 1) / 2; };
  double pairs = pairs_among(atoms.size());
  std::array<std::uint32_t, 2> kinds{};
  if (def.between) {
    kinds = {field.species_called((*def.between)[0], "between"), field.species_called((*def.between)[1], "between")};
    const double first = field.populations[kinds[0]];
    pairs = kinds[0] == kinds[1] ? pairs_among(first) : first * field.populations[kinds[1]];
  }

  std::vector<RadialBin> bins(def.bins);
  const double width = range / def.bins;
  Survey(simd, field.box, atoms, range).for_each_pair([&](std::uint32_t a, std::uint32_t b, double distance) {
    if (def.between && std::minmax(atoms.species[a], atoms.species[b]) != std::minmax(kinds[0], kinds[1])) return;
    ++bins[std::min(static_cast<std::size_t>(distance / width), bins.size() - 1)].g;
  });
  // The share of the box that is within some distance of an atom.
  const auto within = [&](double distance) {
    return half_turn * square(distance) * (flat ? field.box.size().z : 4 * distance / 3) / field.box.volume();
  };
  for (int i = 0; i < def.bins; ++i) {
    bins[i].distance = from_si<Length>((i + 0.5) * width);
    if (pairs > 0) bins[i].g /= pairs * (within((i + 1) * width) - within(i * width));
  }
  return bins;
}

}  // namespace visviva::detail
