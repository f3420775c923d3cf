#include "soft/statics.hpp"

#include "base/random.hpp"

namespace visviva::detail::soft {
namespace {

/// An object at rest in some position.
struct Bench {
  Bench(const Elements& elements, std::span<const Vec3d> positions, Rotations start)
      : rotations(std::move(start)), job(memory.job_for(elements, false)) {
    job.rotations = rotations.data();
    job.renews_bending = true;
    for (std::uint32_t i = 0; i < size_of(positions); ++i) job.set_probes(i, to_float(positions[i] - positions[0]), {});
  }

  void find_forces(const ElasticKernels& kernels, Forces forces) const {
    const Elements& elements = *job.elements;
    kernels.bend(job, 0, elements.bending.block_count);
    if (forces == Forces::Bending) return;
    kernels.strain(job, 0, elements.strain.block_count);
    kernels.bands(job, 0, elements.point_blocks());
  }

  ElasticMemory memory;
  Rotations rotations;
  ElasticJob job;
};

}  // namespace

Rotations rotations_at(const Elements& elements, std::span<const Vec3d> positions, const ElasticKernels& kernels) {
  if (elements.form != Form::Solid) return {};
  // The search would stall half a turn from its goal, so it starts from an angle that nobody would choose.
  const Quatd odd = normalized(Quatd{{0.013, 0.029, 0.047}, 1});
  Quat<Lanes> start{};
  for (std::uint32_t lane = 0; lane < block_size; ++lane) {
    set_lane(start.v, lane, to_float(odd.v));
    start.w.at[lane] = static_cast<float>(odd.w);
  }
  Bench bench(elements, positions, Rotations(elements.point_blocks(), start));
  bench.job.turns = 40;
  bench.find_forces(kernels, Forces::All);
  return std::move(bench.rotations);
}

double strain_energy(const Elements& elements, std::span<const Vec3d> positions, const Rotations& rotations,
                     const ElasticKernels& kernels) {
  Bench bench(elements, positions, rotations);
  std::vector<Lanes> energies(
      std::max({elements.point_blocks(), elements.strain.block_count, elements.bending.block_count}));
  bench.job.energies = energies.data();
  bench.find_forces(kernels, Forces::All);
  double sum = 0;
  for (const Lanes& block : energies)
    for (const float energy : block.at) sum += energy;
  return std::max(sum, 0.0);
}

// Power iteration, on the difference between the forces at two opposite displacements.
double highest_frequency(const Elements& elements, std::span<const Vec3d> rest, std::span<const double> masses,
                         double shortest, Forces forces, const ElasticKernels& kernels) {
  constexpr int rounds = 40;
  Bench bench(elements, rest, rotations_at(elements, rest, kernels));
  std::vector<Node> nodes(std::size_t{elements.point_blocks()} * block_size);
  bench.job.nodes = nodes.data();
  bench.job.turns = 4;
  RandomStream random(1);
  std::vector<Vec3d> mode(rest.size());
  for (Vec3d& shift : mode) shift = {random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)};

  double square = 0;
  for (int round = 0; round < rounds; ++round) {
    double largest = 0;
    for (const Vec3d& shift : mode) largest = std::max(largest, length(shift));
    if (!(largest > 0)) break;
    const double amount = 0.02 * shortest / largest;
    for (std::size_t i = 0; i < rest.size(); ++i) nodes[i].velocity = {{}, static_cast<float>(1 / masses[i])};
    for (const double sign : {1.0, -1.0}) {
      for (std::uint32_t i = 0; i < size_of(rest); ++i)
        bench.job.set_probes(i, to_float(rest[i] - rest[0] + mode[i] * (sign * amount)), {});
      bench.job.substep = static_cast<float>(sign);
      bench.find_forces(kernels, forces);
      kernels.kick(bench.job, 0, elements.point_blocks());
    }
    double before = 0;
    double after = 0;
    for (std::size_t i = 0; i < rest.size(); ++i) {
      before += masses[i] * dot(mode[i], mode[i]) * (4 * amount * amount);
      mode[i] = to_double(nodes[i].velocity.value);
      after += masses[i] * dot(mode[i], mode[i]);
    }
    square = std::sqrt(after / before);
  }
  return std::sqrt(square);
}

}  // namespace visviva::detail::soft
