// The forces of elastic elements.
#include "soft/elastic_job.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "soft/strain_kernels.cpp"
#include <hwy/foreach_target.h>

#include "soft/access-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

using soft::ElasticJob;

VISVIVA_INLINE void add_energy(const ElasticJob& job, std::uint32_t index, std::uint32_t lane, Wide doubled) {
  store(job.energies[index], lane, load(job.energies[index], lane) + wide(0.5F) * doubled);
}

// The energy is ½ EA l (strain)² + ½ (EI / l) |change of tangent|².
VISVIVA_INLINE void strain_rope(const ElasticJob& job, std::uint32_t index, std::uint32_t lane) {
  const soft::RopeBlock& block = job.elements->segments[index];
  const Vec3w middle = gather(job.probes, block.points[1], lane);
  const Wide inverse_before = load(block.inverse_length[0], lane);
  const Wide inverse_own = load(block.inverse_length[1], lane);
  const Vec3w tangent = (gather(job.probes, block.points[2], lane) - middle) * inverse_own;
  const Vec3w fold = tangent - (middle - gather(job.probes, block.points[0], lane)) * inverse_before;
  const Vec3w moment = fold * load(block.bend_stiffness, lane);
  const Wide stretch = length(tangent);
  const Wide tension = load(block.stretch_stiffness, lane) * (stretch - wide(1));
  const Vec3w on_before = -(moment * inverse_before);
  const Vec3w on_end = -(moment * inverse_own + tangent * (tension * per(stretch)));
  Padded* slots = job.slots + index * 3 * block_size + lane;
  put(slots, on_before);
  put(slots + block_size, -(on_before + on_end));
  put(slots + 2 * block_size, on_end);
  if (job.energies != nullptr)
    add_energy(job, index, lane, tension * (stretch - wide(1)) * per(inverse_own) + dot(moment, fold));
}

VISVIVA_INLINE void bend(const ElasticJob& job, std::uint32_t index, std::uint32_t lane) {
  const soft::BendBlock& block = job.elements->bends[index];
  const Vec3w x[3] = {gather(job.foreseen, block.corners[0], lane), gather(job.foreseen, block.corners[1], lane),
                      gather(job.foreseen, block.corners[2], lane)};
  Padded* slots = job.bend_slots + index * 6 * block_size + lane;
  const bool curved = job.elements->curved;
  Wide per_cross = zero();
  Vec3w normal = zero_vector();
  if (curved) {
    normal = cross(x[1] - x[0], x[2] - x[0]);
    per_cross = per(max(length(normal), load(block.least_cross, lane)));
    normal = normal * per_cross;
  }
  const auto fold_at = [&](int i, const Vec3w& corner, const Vec3w& start, const Vec3w& end) HWY_ATTR {
    const Vec3w fold = gather(job.foreseen, block.wings[i], lane) - start - (end - start) * load(block.along[i], lane) -
                       (corner - start) * load(block.across[i], lane);
    return curved ? fold - normal * load(block.lift[i], lane) : fold;
  };
  const Vec3w folds[3] = {fold_at(0, x[0], x[1], x[2]), fold_at(1, x[1], x[2], x[0]), fold_at(2, x[2], x[0], x[1])};
  const Sym3<Wide> k = load(block.stiffness, lane);
  const Vec3w moments[3] = {folds[0] * k.diagonal.x + folds[1] * k.mixed.z + folds[2] * k.mixed.y,
                            folds[0] * k.mixed.z + folds[1] * k.diagonal.y + folds[2] * k.mixed.x,
                            folds[0] * k.mixed.y + folds[1] * k.mixed.x + folds[2] * k.diagonal.z};
  Vec3w forces[3] = {zero_vector(), zero_vector(), zero_vector()};
  Vec3w on_normal = zero_vector();
  HWY_UNROLL(3)
  for (int i = 0; i < 3; ++i) {
    const Vec3w on_end = moments[i] * load(block.along[i], lane);
    const Vec3w on_corner = moments[i] * load(block.across[i], lane);
    put(slots + (3 + i) * block_size, -moments[i]);
    forces[i] += on_corner;
    forces[(i + 1) % 3] += moments[i] - on_end - on_corner;
    forces[(i + 2) % 3] += on_end;
    if (curved) on_normal += moments[i] * load(block.lift[i], lane);
  }
  if (curved) {
    const Vec3w on_cross = reject(on_normal, normal) * per_cross;
    forces[0] += cross(x[1] - x[2], on_cross);
    forces[1] += cross(x[2] - x[0], on_cross);
    forces[2] += cross(x[0] - x[1], on_cross);
  }
  put(slots, forces[0]);
  put(slots + block_size, forces[1]);
  put(slots + 2 * block_size, forces[2]);
  if (job.energies != nullptr)
    add_energy(job, index, lane, dot(folds[0], moments[0]) + dot(folds[1], moments[1]) + dot(folds[2], moments[2]));
}

/// The forces on a triangle's second and third corners. That on its first balances them.
struct Pulls {
  Vec3w second, third;
};

// With u and v the threads, the energy per area is ½ k (|u| − 1)² + ½ k (|v| − 1)² + ½ G γ². The shear γ is taken from
// the diagonals, as (|u + v| − |u − v|) / √2, whose stiffness stays bounded when a triangle is crushed.
VISVIVA_INLINE Pulls stretch(const ElasticJob& job, const soft::Weave& block, std::uint32_t index, std::uint32_t lane,
                             const Vec3w& to_second, const Vec3w& to_third) {
  const soft::Elements& elements = *job.elements;
  const Vec3w u = to_second * load(block.warp[0], lane) + to_third * load(block.warp[1], lane);
  const Vec3w v = to_second * load(block.weft[0], lane) + to_third * load(block.weft[1], lane);
  const Wide length_u = length(u);
  const Wide length_v = length(v);
  const Wide long_diagonal = length(u + v);
  const Wide short_diagonal = length(u - v);
  const Wide area = load(block.area, lane);
  const Wide stiffness = area * wide(elements.stretch_stiffness);
  const Wide shear = area * wide(elements.shear_stiffness / 2) * (long_diagonal - short_diagonal);
  const Wide per_threads = stiffness * per(length_u * length_v);
  const Wide per_diagonals = shear * per(long_diagonal * short_diagonal);
  const Wide own = per_diagonals * (long_diagonal - short_diagonal) - stiffness;
  const Wide other = per_diagonals * (long_diagonal + short_diagonal);
  const Vec3w on_u = u * (own + per_threads * length_v) - v * other;
  const Vec3w on_v = v * (own + per_threads * length_u) - u * other;
  if (job.energies != nullptr) {
    const Wide strains = (length_u - wide(1)) * (length_u - wide(1)) + (length_v - wide(1)) * (length_v - wide(1));
    add_energy(job, index, lane, stiffness * strains + shear * (long_diagonal - short_diagonal));
  }
  return {on_u * load(block.warp[0], lane) + on_v * load(block.weft[0], lane),
          on_u * load(block.warp[1], lane) + on_v * load(block.weft[1], lane)};
}

VISVIVA_INLINE void strain_triangles(const ElasticJob& job, std::uint32_t index, std::uint32_t lane) {
  const soft::TriangleBlock& block = job.elements->triangles[index];
  const Vec3w first = gather(job.probes, block.corners[0], lane);
  const Pulls pulls = stretch(job, block.weave, index, lane, gather(job.probes, block.corners[1], lane) - first,
                              gather(job.probes, block.corners[2], lane) - first);
  Padded* slots = job.slots + index * 3 * block_size + lane;
  put(slots, -(pulls.second + pulls.third));
  put(slots + block_size, pulls.second);
  put(slots + 2 * block_size, pulls.third);
}

VISVIVA_INLINE Wide contract(const Matrix& a, const Matrix& b) { return dot(a.x, b.x) + dot(a.y, b.y) + dot(a.z, b.z); }
VISVIVA_INLINE Matrix minus(const Matrix& a, const Matrix& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }

VISVIVA_INLINE Matrix matrix_of(const Quatw& q) {
  const Sym3<Wide> m = outer(q.v, wide(2));
  const Vec3w w = q.v * (q.w + q.w);
  return {{wide(1) - m.diagonal.y - m.diagonal.z, m.mixed.z + w.z, m.mixed.y - w.y},
          {m.mixed.z - w.z, wide(1) - m.diagonal.z - m.diagonal.x, m.mixed.x + w.x},
          {m.mixed.y + w.y, m.mixed.x - w.x, wide(1) - m.diagonal.x - m.diagonal.y}};
}

// Turns toward the rotation nearest to `f` (Müller and others, 2016). That is never a reflection, so material that is
// inside out pushes back.
VISVIVA_INLINE Quatw turn_toward(Quatw q, const Matrix& f, int turns) {
  const Wide rate = wide(0.5F) * per(square_root(contract(f, f) * wide(4.0F / 3)));
  for (int turn = 0; turn < turns; ++turn) {
    const Matrix r = matrix_of(q);
    q = Quatw{(cross(r.x, f.x) + cross(r.y, f.y) + cross(r.z, f.z)) * rate, wide(1)} * q;
    const Wide factor = per(square_root(dot(q.v, q.v) + q.w * q.w));
    q = {q.v * factor, q.w * factor};
  }
  return q;
}

/// A bound on the largest eigenvalue of mᵀm.
VISVIVA_INLINE Wide greatest_gain(const Matrix& m) {
  const Wide mean = contract(m, m) * wide(1.0F / 3);
  const Vec3w diagonal{dot(m.x, m.x) - mean, dot(m.y, m.y) - mean, dot(m.z, m.z) - mean};
  const Vec3w mixed{dot(m.y, m.z), dot(m.z, m.x), dot(m.x, m.y)};
  return mean + square_root((dot(diagonal, diagonal) + wide(2) * dot(mixed, mixed)) * wide(2.0F / 3));
}

// The energy per volume is μ |F − R|² + ½ λ (det F − 1)² at the point, plus ½ s |F' − F|² for each tetrahedron's own
// F'. The last term sums to a Laplacian less ½ s |F|². The slots take the stress by columns, and the Laplacian's force.
VISVIVA_INLINE void strain_solid(const ElasticJob& job, std::uint32_t index, std::uint32_t lane) {
  const soft::Elements& elements = *job.elements;
  const Vec3w own = Records<const Padded, false>(job.probes + index * block_size + lane).gather(0).xyz;
  Matrix f{zero_vector(), zero_vector(), zero_vector()};
  Vec3w pull = zero_vector();
  Wide scatter = zero();
  for (std::uint32_t row = elements.strain.first_row[index]; row < elements.strain.first_row[index + 1]; ++row) {
    const soft::NeighborRow& neighbor = elements.neighbors[row];
    const Vec3w offset = gather(job.probes, neighbor.point, lane) - own;
    const Vec3w gradient = load(neighbor.gradient, lane);
    f = {f.x + offset * gradient.x, f.y + offset * gradient.y, f.z + offset * gradient.z};
    pull += offset * load(neighbor.laplacian, lane);
    if (job.energies != nullptr) scatter = scatter + dot(offset, offset) * load(neighbor.laplacian, lane);
  }
  const Wide volume = load(elements.volumes[index], lane);
  const Wide per_volume = reciprocal_or_zero(volume);
  f = {f.x * per_volume, f.y * per_volume, f.z * per_volume};
  const Quatw rotation = turn_toward(load(job.rotations[index], lane), f, job.turns);
  store(job.rotations[index], lane, rotation);

  const Matrix strain = minus(f, matrix_of(rotation));
  const Matrix cofactor{cross(f.y, f.z), cross(f.z, f.x), cross(f.x, f.y)};
  const Wide swelling = dot(f.x, cofactor.x) - wide(1);
  // Material that is spread thin would vibrate too fast for the substep, so it resists changes of volume less.
  const Wide relief =
      min(wide(1.7F) * per(greatest_gain(cofactor) + hn::Abs(swelling) * square_root(contract(f, f))), wide(1));
  const Wide tension = wide(elements.lambda) * relief * swelling;
  const Wide twice_mu = wide(2 * elements.mu);
  const Wide s = wide(elements.stabilizer);
  const Records<Padded, false> slots[3] = {
      Records<Padded, false>(job.slots + index * block_size + lane),
      Records<Padded, false>(job.slots + (elements.strain.block_count + index) * block_size + lane),
      Records<Padded, false>(job.slots + (2 * elements.strain.block_count + index) * block_size + lane)};
  slots[0].scatter(0, {strain.x * twice_mu + cofactor.x * tension - f.x * s, pull.x * s});
  slots[1].scatter(0, {strain.y * twice_mu + cofactor.y * tension - f.y * s, pull.y * s});
  slots[2].scatter(0, {strain.z * twice_mu + cofactor.z * tension - f.z * s, pull.z * s});
  if (job.energies == nullptr) return;
  const Wide density = twice_mu * contract(strain, strain) + tension * swelling - s * contract(f, f);
  add_energy(job, index, lane, volume * density + wide(0.5F) * s * scatter);
}

void strain_elements(const ElasticJob& job, std::uint32_t first, std::uint32_t end) {
  const soft::Form form = job.elements->form;
  for (std::uint32_t index = first; index < end; ++index)
    for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
      if (form == soft::Form::Solid) {
        strain_solid(job, index, lane);
      } else if (form == soft::Form::Rope) {
        strain_rope(job, index, lane);
      } else {
        strain_triangles(job, index, lane);
      }
    }
}

void strain_bands(const ElasticJob& shared, std::uint32_t first, std::uint32_t end) {
  const ElasticJob job = shared;  // A copy, which no store can alias.
  float* forces = job.force_rows;
  for (const soft::Band& band : job.elements->bands) {
    const auto [second, third] = band.offsets;
    const soft::Weave* weaves = band.weaves.data();
    for (std::uint32_t point = first * block_size; point < end * block_size; point += lane_count) {
      const float* probes = job.probe_rows + point;
      const Vec3w own = load_rows(probes, job.stride);
      const Pulls pulls =
          stretch(job, weaves[point / block_size], point / block_size, point % block_size,
                  load_rows(probes + second, job.stride) - own, load_rows(probes + third, job.stride) - own);
      store_rows(forces + point, job.stride, pulls.second);
      store_rows(forces + 3 * job.stride + point, job.stride, pulls.third);
    }
    forces += 6 * job.stride;
  }
}

void bend_triangles(const ElasticJob& job, std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t index = first; index < end; ++index)
    for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) bend(job, index, lane);
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(strain_elements);
HWY_EXPORT(strain_bands);
HWY_EXPORT(bend_triangles);

soft::StrainKernels soft::StrainKernels::for_target(const SimdTarget& simd) {
  return {simd.pick(HWY_DISPATCH_TABLE(strain_elements)), simd.pick(HWY_DISPATCH_TABLE(strain_bands)),
          simd.pick(HWY_DISPATCH_TABLE(bend_triangles))};
}

}  // namespace visviva::detail
#endif
