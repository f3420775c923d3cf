#include "soft/elements.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "soft/elastic_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

using soft::ElasticJob;

VISVIVA_INLINE Vec3w gather(const Padded* values, const IndexLanes& index, std::uint32_t lane) {
  return Records<const Padded>(values, index.at + lane).gather(0).xyz;
}

VISVIVA_INLINE void put(Padded* values, const Vec3w& value) {
  Records<Padded, false>(values).scatter(0, {value, zero()});
}

/// 1 / a, for a length that may be zero.
VISVIVA_INLINE Wide per(Wide a) { return wide(1) / max(a, wide(1e-12F)); }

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
    store(job.energies[index], lane,
          wide(0.5F) * (tension * (stretch - wide(1)) * per(inverse_own) + dot(moment, fold)));
}

/// Adds to the forces on the corners, writes those on the wings, and returns twice the energy.
VISVIVA_INLINE Wide bend(const ElasticJob& job, const soft::BendBlock& block, std::uint32_t lane, const Vec3w (&x)[3],
                         Vec3w (&forces)[3], Padded* wing_slots) {
  const bool curved = job.elements->curved;
  Wide per_cross = zero();
  Vec3w normal = zero_vector();
  if (curved) {
    normal = cross(x[1] - x[0], x[2] - x[0]);
    per_cross = per(max(length(normal), load(block.least_cross, lane)));
    normal = normal * per_cross;
  }
  const auto fold_at = [&](int i, const Vec3w& corner, const Vec3w& start, const Vec3w& end) HWY_ATTR {
    const Vec3w fold = gather(job.probes, block.wings[i], lane) - start - (end - start) * load(block.along[i], lane) -
                       (corner - start) * load(block.across[i], lane);
    return curved ? fold - normal * load(block.lift[i], lane) : fold;
  };
  const Vec3w folds[3] = {fold_at(0, x[0], x[1], x[2]), fold_at(1, x[1], x[2], x[0]), fold_at(2, x[2], x[0], x[1])};
  const Sym3<Wide> k = load(block.stiffness, lane);
  const Vec3w moments[3] = {folds[0] * k.diagonal.x + folds[1] * k.mixed.z + folds[2] * k.mixed.y,
                            folds[0] * k.mixed.z + folds[1] * k.diagonal.y + folds[2] * k.mixed.x,
                            folds[0] * k.mixed.y + folds[1] * k.mixed.x + folds[2] * k.diagonal.z};
  Vec3w on_normal = zero_vector();
  HWY_UNROLL(3)
  for (int i = 0; i < 3; ++i) {
    const Vec3w on_end = moments[i] * load(block.along[i], lane);
    const Vec3w on_corner = moments[i] * load(block.across[i], lane);
    put(wing_slots + i * block_size, -moments[i]);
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
  if (job.energies == nullptr) return zero();
  return dot(folds[0], moments[0]) + dot(folds[1], moments[1]) + dot(folds[2], moments[2]);
}

// With u and v the threads, the energy per area is ½ k (|u| − 1)² + ½ k (|v| − 1)² + ½ G γ². The shear γ is taken from
// the diagonals, as (|u + v| − |u − v|) / √2, whose stiffness stays bounded when a triangle is crushed.
template <bool Bends>
VISVIVA_INLINE void strain_sheet(const ElasticJob& job, std::uint32_t index, std::uint32_t lane) {
  const soft::Elements& elements = *job.elements;
  const soft::TriangleBlock& block = elements.triangles[index];
  const Vec3w x[3] = {gather(job.probes, block.corners[0], lane), gather(job.probes, block.corners[1], lane),
                      gather(job.probes, block.corners[2], lane)};
  const Vec3w u = (x[1] - x[0]) * load(block.warp[0], lane) + (x[2] - x[0]) * load(block.warp[1], lane);
  const Vec3w v = (x[1] - x[0]) * load(block.weft[0], lane) + (x[2] - x[0]) * load(block.weft[1], lane);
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

  Vec3w forces[3] = {zero_vector(), on_u * load(block.warp[0], lane) + on_v * load(block.weft[0], lane),
                     on_u * load(block.warp[1], lane) + on_v * load(block.weft[1], lane)};
  forces[0] = -(forces[1] + forces[2]);
  Padded* slots = job.slots + index * (Bends ? 6 : 3) * block_size + lane;
  Wide energy = zero();
  if constexpr (Bends) energy = bend(job, elements.bends[index], lane, x, forces, slots + 3 * block_size);
  put(slots, forces[0]);
  put(slots + block_size, forces[1]);
  put(slots + 2 * block_size, forces[2]);
  if (job.energies == nullptr) return;
  const Wide strains = (length_u - wide(1)) * (length_u - wide(1)) + (length_v - wide(1)) * (length_v - wide(1));
  store(job.energies[index], lane,
        wide(0.5F) * (energy + stiffness * strains + shear * (long_diagonal - short_diagonal)));
}

/// By columns.
struct Matrix {
  Vec3w x, y, z;
};

VISVIVA_INLINE Wide contract(const Matrix& a, const Matrix& b) { return dot(a.x, b.x) + dot(a.y, b.y) + dot(a.z, b.z); }
VISVIVA_INLINE Vec3w apply(const Matrix& m, const Vec3w& a) { return m.x * a.x + m.y * a.y + m.z * a.z; }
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
  Wide spread = zero();
  for (std::uint32_t row = elements.first_row[index]; row < elements.first_row[index + 1]; ++row) {
    const soft::NeighborRow& neighbor = elements.neighbors[row];
    const Vec3w offset = gather(job.probes, neighbor.point, lane) - own;
    const Vec3w gradient = load(neighbor.gradient, lane);
    f = {f.x + offset * gradient.x, f.y + offset * gradient.y, f.z + offset * gradient.z};
    pull += offset * load(neighbor.laplacian, lane);
    if (job.energies != nullptr) spread = spread + dot(offset, offset) * load(neighbor.laplacian, lane);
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
      Records<Padded, false>(job.slots + (elements.block_count + index) * block_size + lane),
      Records<Padded, false>(job.slots + (2 * elements.block_count + index) * block_size + lane)};
  slots[0].scatter(0, {strain.x * twice_mu + cofactor.x * tension - f.x * s, pull.x * s});
  slots[1].scatter(0, {strain.y * twice_mu + cofactor.y * tension - f.y * s, pull.y * s});
  slots[2].scatter(0, {strain.z * twice_mu + cofactor.z * tension - f.z * s, pull.z * s});
  if (job.energies == nullptr) return;
  const Wide density = twice_mu * contract(strain, strain) + tension * swelling - s * contract(f, f);
  store(job.energies[index], lane, wide(0.5F) * (volume * density + wide(0.5F) * s * spread));
}

VISVIVA_INLINE Vec3w solid_force(const ElasticJob& job, std::uint32_t index, std::uint32_t lane) {
  const soft::Elements& elements = *job.elements;
  const std::uint32_t stride = elements.block_count * block_size;
  Vec3w force = zero_vector();
  Vec3w own_gradient = zero_vector();
  for (std::uint32_t row = elements.first_row[index]; row < elements.first_row[index + 1]; ++row) {
    const soft::NeighborRow& neighbor = elements.neighbors[row];
    const Vec3w reverse = load(elements.reverse_gradients[row], lane);
    force -= gather(job.slots, neighbor.point, lane) * reverse.x;
    force -= gather(job.slots + stride, neighbor.point, lane) * reverse.y;
    force -= gather(job.slots + 2 * stride, neighbor.point, lane) * reverse.z;
    own_gradient += load(neighbor.gradient, lane);
  }
  const Padded* own = job.slots + index * block_size + lane;
  const Quad x = Records<const Padded, false>(own).gather(0);
  const Quad y = Records<const Padded, false>(own + stride).gather(0);
  const Quad z = Records<const Padded, false>(own + 2 * stride).gather(0);
  return force + apply({x.xyz, y.xyz, z.xyz}, own_gradient) + Vec3w{x.w, y.w, z.w};
}

VISVIVA_INLINE Vec3w summed_force(const ElasticJob& job, std::uint32_t index, std::uint32_t lane) {
  const soft::Elements& elements = *job.elements;
#if HWY_TARGET == HWY_SCALAR
  Vec3w force = zero_vector();
  for (std::uint32_t row = elements.first_row[index]; row < elements.first_row[index + 1]; ++row)
    force += gather(job.slots, elements.slots[row], lane);
  return force;
#else
  // Adding whole slots leaves one transpose to do.
  Quad sums{zero_vector(), zero()};
  for (std::uint32_t row = elements.first_row[index]; row < elements.first_row[index + 1]; ++row) {
    const auto address = [slots = job.slots, at = elements.slots[row].at + lane](std::uint32_t i) {
      return &slots[at[i]].value.x;
    };
    sums.xyz += Vec3w{load_parts(Tag(), address, 0), load_parts(Tag(), address, 1), load_parts(Tag(), address, 2)};
    sums.w = sums.w + load_parts(Tag(), address, 3);
  }
  return transpose(sums).xyz;
#endif
}

void strain_elements(const ElasticJob& job, std::uint32_t first, std::uint32_t end) {
  const soft::Form form = job.elements->form;
  const bool bends = !job.elements->bends.empty();
  for (std::uint32_t index = first; index < end; ++index)
    for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
      if (form == soft::Form::Solid) {
        strain_solid(job, index, lane);
      } else if (form == soft::Form::Rope) {
        strain_rope(job, index, lane);
      } else if (bends) {
        strain_sheet<true>(job, index, lane);
      } else {
        strain_sheet<false>(job, index, lane);
      }
    }
}

void kick_points(const ElasticJob& job, std::uint32_t first, std::uint32_t end) {
  const bool solid = job.elements->form == soft::Form::Solid;
  for (std::uint32_t index = first; index < end; ++index)
    for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
      const Vec3w force = solid ? solid_force(job, index, lane) : summed_force(job, index, lane);
      const Records<soft::Node, false> nodes(job.nodes + index * block_size + lane);
      Quad velocity = nodes.gather(offsetof(soft::Node, velocity));
      const Vec3w push = nodes.gather(offsetof(soft::Node, push)).xyz;
      velocity.xyz += (force * (velocity.w * wide(job.stiffness_share)) + push) * wide(job.substep);
      nodes.scatter(offsetof(soft::Node, velocity), velocity);
    }
}

/// Returns the velocity that is left to a point at `place`.
VISVIVA_INLINE Vec3w meet(const soft::Wall& wall, const Vec3w& place, const Vec3w& velocity, float substep) {
  const auto spread = [](const Vec3f& a) HWY_ATTR { return Vec3w{wide(a.x), wide(a.y), wide(a.z)}; };
  const Matrix axes{spread(wall.axes[0]), spread(wall.axes[1]), spread(wall.axes[2])};
  const Vec3w offset = place - spread(wall.center);
  const Vec3w local{dot(offset, axes.x), dot(offset, axes.y), dot(offset, axes.z)};
  const Vec3w above = local - spread(wall.high);
  const Vec3w below = spread(wall.low) - local;
  const Vec3w beyond{max(above.x, below.x), max(above.y, below.y), max(above.z, below.z)};
  const Wide most = max(max(beyond.x, beyond.y), beyond.z);
  const Wide speed = hn::Abs(velocity.x) + hn::Abs(velocity.y) + hn::Abs(velocity.z);
  const Mask near = most < wide(wall.radius) + speed * wide(substep);
  if (!any(near)) return velocity;

  // From within the box, the way out is through the nearest face.
  const Mask outside = most > zero();
  const auto part = [&](Wide own, Wide up) HWY_ATTR {
    const Wide size = select(outside, max(own, zero()), select(own == most, wide(1), zero()));
    return select(up == own, size, -size);
  };
  const Vec3w away{part(beyond.x, above.x), part(beyond.y, above.y), part(beyond.z, above.z)};
  const Wide distance = length(away);
  const Vec3w normal = apply(axes, away * per(distance));
  const Wide gap = select(outside, distance, most) - wide(wall.radius);
  const Wide least =
      select(gap > zero(), gap * wide(-1 / substep), min(gap * wide(-soft::gentle_rate), wide(soft::fastest_parting)));
  const Wide pressing = least - dot(normal, velocity);
  const Mask pressed = both(near, pressing > zero());
  if (!any(pressed)) return velocity;
  const Vec3w slip = reject(velocity, normal);
  const Wide slip_speed = length(slip);
  const Wide held = select(slip_speed > pressing * wide(wall.friction.sticking),
                           pressing * wide(wall.friction.sliding) * per(slip_speed), wide(1));
  return select(pressed, velocity + normal * pressing - slip * held, velocity);
}

void move_points(const ElasticJob& job, std::uint32_t first, std::uint32_t end) {
  const Vec3w time{wide(job.substep), wide(job.substep), wide(job.substep * job.freedom_z)};
  for (std::uint32_t point = first * block_size; point < end * block_size; point += lane_count) {
    const Records<soft::Node, false> nodes(job.nodes + point);
    const Vec3w start = nodes.gather(offsetof(soft::Node, start)).xyz;
    Vec3w shift = nodes.gather(offsetof(soft::Node, shift)).xyz;
    Quad velocity = nodes.gather(offsetof(soft::Node, velocity));
    for (std::uint32_t wall = 0; wall < job.wall_count; ++wall)
      velocity.xyz =
          select(velocity.w > zero(), meet(job.walls[wall], start + shift, velocity.xyz, job.substep), velocity.xyz);
    if (job.wall_count != 0) nodes.scatter(offsetof(soft::Node, velocity), velocity);
    const Vec3w way = scale(velocity.xyz, time);
    shift += way;
    nodes.scatter(offsetof(soft::Node, shift), {shift, zero()});
    put(job.probes + point, start + (shift + way * wide(soft::force_lead)));
  }
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(strain_elements);
HWY_EXPORT(kick_points);
HWY_EXPORT(move_points);

soft::ElasticKernels soft::ElasticKernels::for_target(const SimdTarget& simd) {
  return {simd.pick(HWY_DISPATCH_TABLE(strain_elements)), simd.pick(HWY_DISPATCH_TABLE(kick_points)),
          simd.pick(HWY_DISPATCH_TABLE(move_points))};
}

}  // namespace visviva::detail
#endif
