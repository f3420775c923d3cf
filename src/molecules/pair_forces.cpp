#include "molecules/pair_forces.hpp"

#include <algorithm>
#include <cstddef>

#include "base/prefetch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "molecules/pair_forces.cpp"
#include <hwy/foreach_target.h>

#include "molecules/sites-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

using Law = PairForces::Law;

struct WideLaw {
  Wide cutoff_squared, size, strength, alpha, force_shift;
};

VISVIVA_INLINE WideLaw wide_law(const Law& law) {
  return {wide(law.cutoff_squared), wide(law.size), wide(law.strength), wide(law.alpha), wide(law.force_shift)};
}

VISVIVA_INLINE WideLaw gather_laws(const Law* laws, const IndexLanes& index) {
  const Records<const Law> records(laws, index.at);
  const Quad first = records.gather(0);
  return {first.xyz.x, first.xyz.y, first.xyz.z, first.w, records.gather(offsetof(Law, force_shift))[0]};
}

/// To about 1e-7, for x below 88.
VISVIVA_INLINE Wide exponential(Wide x) {
  // x = n ln 2 + rest. The first part of ln 2 has so few digits that its product is exact.
  const Wide bounded = max(x, wide(-40));
  const Wide n = nearest_whole(bounded * wide(1.44269504F));
  const Wide rest = (bounded - n * wide(0.693359375F)) + n * wide(2.12194440e-4F);
  Wide series = wide(1.0F / 5040);
  for (const float term : {1.0F / 720, 1.0F / 120, 1.0F / 24, 1.0F / 6, 0.5F, 1.0F, 1.0F})
    series = series * rest + wide(term);
  const hn::RebindToSigned<Tag> d;
  return series * hn::BitCast(Tag(), hn::ShiftLeft<23>(hn::ConvertTo(d, n) + hn::Set(d, 127)));
}

/// The force over the distance. It stays finite at zero, so an atom has no effect on itself.
template <PotentialType Type, bool Shifted>
VISVIVA_INLINE Wide repulsion(const WideLaw& law, Wide distance_squared) {
  const Wide distance = max(square_root(distance_squared), wide(1e-3F));
  if constexpr (Type == PotentialType::LennardJones) {
    constexpr auto most = static_cast<float>(1 / square(PairLaw::least_distance));
    const Wide second = min(law.size / distance_squared, wide(most));
    const Wide sixth = second * second * second;
    const Wide plain = (law.strength * second) * (sixth * (sixth - wide(0.5F)));
    return Shifted ? plain - law.force_shift / distance : plain;
  } else {
    const Wide e = exponential(law.alpha * (law.size - distance));
    return (law.strength * e * (e - wide(1)) - law.force_shift) / distance;
  }
}

/// Plain arrays, since GCC copies a struct of vectors in pieces.
struct alignas(sizeof(float) * lane_count) PairLanes {
  float x[lane_count], y[lane_count], z[lane_count], distance_squared[lane_count];
};

// One loop over a whole pair is too long a chain for the processor to overlap with the next, so there are two.
template <PotentialType Type, bool Shifted, bool Mixed>
void sum_forces(const PairForces::Job& job, detail::V3<Lanes>& forces) {
  constexpr std::size_t batch = 64;
  const Vec3w resolution = wide(job.resolution);
  const WideLaw only_law = wide_law(job.laws[0]);
  const Site* const sites = job.sites;
  const std::span<const IndexLanes> upcoming = job.upcoming;
  const Tag d;
  PairLanes pairs[batch];
  IndexLanes laws[Mixed ? batch : 1];
  for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
    const WideSites own = load(Records<const Site, false>(sites + job.first_site + lane));
    const WideWhole first_law = own.species * whole(job.species_count);
    Vec3w sum = zero_vector();
    for (std::size_t first = 0; first < job.neighbors.size(); first += batch) {
      const IndexLanes* const rows = &job.neighbors[first];
      const std::size_t count = std::min(batch, job.neighbors.size() - first);
      for (std::size_t k = 0; k < count; ++k) {
        const WideSites other = load(Records<const Site>(sites, rows[k].at + lane));
        const Vec3w apart = separation(own.at, other.at, resolution);
        hn::Store(apart.x, d, pairs[k].x);
        hn::Store(apart.y, d, pairs[k].y);
        hn::Store(apart.z, d, pairs[k].z);
        hn::Store(dot(apart, apart), d, pairs[k].distance_squared);
        if constexpr (Mixed) hn::Store(first_law + other.species, WholeTag(), laws[k].at);
      }
      for (std::size_t k = 0; k < count; ++k) {
        if (first + k < upcoming.size()) prefetch(upcoming[first + k]);
        const WideLaw law = Mixed ? gather_laws(job.laws, laws[k]) : only_law;
        const Vec3w apart{hn::Load(d, pairs[k].x), hn::Load(d, pairs[k].y), hn::Load(d, pairs[k].z)};
        const Wide distance_squared = hn::Load(d, pairs[k].distance_squared);
        sum += apart * hn::IfThenElseZero(distance_squared < law.cutoff_squared,
                                          repulsion<Type, Shifted>(law, distance_squared));
      }
    }
    store(forces, lane, sum);
  }
}

auto choose_kernel(const PotentialDef& potential, bool mixed) {
  using enum PotentialType;
  if (potential.type == Morse) return mixed ? sum_forces<Morse, true, true> : sum_forces<Morse, true, false>;
  if (potential.force_shift)
    return mixed ? sum_forces<LennardJones, true, true> : sum_forces<LennardJones, true, false>;
  return mixed ? sum_forces<LennardJones, false, true> : sum_forces<LennardJones, false, false>;
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(choose_kernel);

PairForces::PairForces(const SimdTarget& simd, const ForceField& field)
    : species_count_(field.species_count()), per_length_(1 / field.cutoff) {
  const double deepest = std::ranges::max(field.laws, {}, &PairLaw::epsilon).epsilon;
  const double energy_unit = deepest > 0 ? deepest : 1;
  force_unit_ = energy_unit * per_length_;
  laws_.reserve(field.laws.size());
  for (const PairLaw& law : field.laws) {
    const bool morse = law.type == PotentialType::Morse;
    const double epsilon = law.epsilon / energy_unit;
    const double size = law.size * per_length_;
    const double alpha = law.alpha * field.cutoff;
    laws_.push_back({.cutoff_squared = static_cast<float>(square(law.cutoff * per_length_)),
                     .size = static_cast<float>(morse ? size : square(size)),
                     .strength = static_cast<float>(morse ? 2 * alpha * epsilon : 48 * epsilon / square(size)),
                     .alpha = static_cast<float>(alpha),
                     .force_shift = static_cast<float>(law.force_shift / force_unit_)});
  }
  const bool mixed = std::ranges::any_of(laws_, [&](const Law& law) { return law != laws_.front(); });
  kernel_ = simd.pick(HWY_DISPATCH_TABLE(choose_kernel))(field.def.potential.value_or(PotentialDef{}), mixed);
}

void PairForces::compute(const SiteGrid& grid, const NeighborList& neighbors, std::uint32_t block,
                         std::span<Vec3d> forces) const {
  V3<Lanes> lanes;
  const std::uint32_t next = std::min(block + 1, blocks_for(grid.size()) - 1);
  kernel_({grid.sites(), block * block_size, neighbors.rows(block), neighbors.rows(next), laws_.data(), species_count_,
           to_float(grid.resolution() * per_length_)},
          lanes);
  for (std::uint32_t lane = 0; lane < forces.size(); ++lane)
    forces[lane] = to_double(get_lane(lanes, lane)) * force_unit_;
}

}  // namespace visviva::detail
#endif
