// Sums the elastic forces on each point, and moves it.
#include "soft/elastic_job.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "soft/motion_kernels.cpp"
#include <hwy/foreach_target.h>

#include "soft/access-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

using soft::ElasticJob;

VISVIVA_INLINE Vec3w solid_force(const ElasticJob& job, std::uint32_t index, std::uint32_t lane) {
  const soft::Elements& elements = *job.elements;
  const std::uint32_t stride = elements.strain.block_count * block_size;
  Vec3w force = zero_vector();
  Vec3w own_gradient = zero_vector();
  for (std::uint32_t row = elements.strain.first_row[index]; row < elements.strain.first_row[index + 1]; ++row) {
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

VISVIVA_INLINE Vec3w sum_of_slots(const soft::SlotTable& table, const Padded* slots, std::uint32_t index,
                                  std::uint32_t lane) {
#if HWY_TARGET == HWY_SCALAR
  Vec3w force = zero_vector();
  for (std::uint32_t row = table.first_row[index]; row < table.first_row[index + 1]; ++row)
    force += gather(slots, table.rows[row], lane);
  return force;
#else
  // Adding whole slots leaves one transpose to do.
  Quad sums{zero_vector(), zero()};
  for (std::uint32_t row = table.first_row[index]; row < table.first_row[index + 1]; ++row) {
    const auto address = [slots, at = table.rows[row].at + lane](std::uint32_t i) { return &slots[at[i]].value.x; };
    sums.xyz += Vec3w{load_parts(Tag(), address, 0), load_parts(Tag(), address, 1), load_parts(Tag(), address, 2)};
    sums.w = sums.w + load_parts(Tag(), address, 3);
  }
  return transpose(sums).xyz;
#endif
}

VISVIVA_INLINE Vec3w force_on(const ElasticJob& job, std::uint32_t point) {
  const soft::Elements& elements = *job.elements;
  const std::uint32_t index = point / block_size;
  const std::uint32_t lane = point % block_size;
  if (elements.form == soft::Form::Solid) return solid_force(job, index, lane);
  Vec3w force = job.probes != nullptr ? sum_of_slots(elements.strain, job.slots, index, lane) : zero_vector();
  std::size_t row = point;
  for (const soft::Band& band : elements.bands)
    for (const std::uint32_t offset : band.offsets) {
      force += load_rows(job.force_rows + row - offset, job.stride) - load_rows(job.force_rows + row, job.stride);
      row += 3 * job.stride;
    }
  if (job.bend_forces == nullptr) return force;
  if (job.renews_bending)
    store(job.bend_forces[index], lane, sum_of_slots(elements.bending, job.bend_slots, index, lane));
  return force + load(job.bend_forces[index], lane);
}

/// Returns the velocity that is left to a point at `place`, whose inverse mass is the w of `motion`.
VISVIVA_INLINE Vec3w meet(const soft::Wall& wall, std::uint32_t point, const Vec3w& place, const Quad& motion,
                          float substep) {
  const Vec3w& velocity = motion.xyz;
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
  const Wide lacking = least - dot(normal, velocity);
  const Wide strongest = max(-dot(normal, velocity), wide(soft::hardest_parting * substep));
  const Mask buried = gap < wide(-wall.burial);
  const Wide pressing = select(buried, min(lacking, strongest), lacking);
  const Mask pressed = both(both(near, motion.w > zero()), pressing > zero());
  if (!any(pressed)) return velocity;
  const Vec3w slip = reject(velocity, normal);
  const Wide slip_speed = length(slip);
  const Wide held = select(slip_speed > pressing * wide(wall.friction.sticking),
                           pressing * wide(wall.friction.sliding) * per(slip_speed), wide(1));
  const Vec3w kick = normal * pressing - slip * select(buried, zero(), held);
  detail::V3<Lanes>& kicks = wall.kicks[point / block_size];
  store(kicks, point % block_size, load(kicks, point % block_size) + select(pressed, kick, zero_vector()));
  return select(pressed, velocity + kick, velocity);
}

template <bool Kicks, bool Moves>
VISVIVA_INLINE void advance(const ElasticJob& shared, std::uint32_t first, std::uint32_t end) {
  const ElasticJob job = shared;  // A copy, which no store can alias.
  const Vec3w time{wide(job.substep), wide(job.substep), wide(job.substep * job.freedom_z)};
  for (std::uint32_t point = first * block_size; point < end * block_size; point += lane_count) {
    const Records<soft::Node, false> nodes(job.nodes + point);
    Quad velocity = nodes.gather(offsetof(soft::Node, velocity));
    if constexpr (Kicks) {
      const Vec3w push = nodes.gather(offsetof(soft::Node, push)).xyz;
      velocity.xyz += (force_on(job, point) * (velocity.w * wide(job.stiffness_share)) + push) * wide(job.substep);
    }
    if constexpr (Moves) {
      const Vec3w start = nodes.gather(offsetof(soft::Node, start)).xyz;
      Vec3w shift = nodes.gather(offsetof(soft::Node, shift)).xyz;
      for (std::uint32_t wall = 0; wall < job.wall_count; ++wall)
        velocity.xyz = meet(job.walls[wall], point, start + shift, velocity, job.substep);
      const Vec3w way = scale(velocity.xyz, time);
      shift += way;
      nodes.scatter(offsetof(soft::Node, shift), {shift, zero()});
      const Vec3w probe = start + (shift + way * wide(soft::force_lead));
      if (job.probes != nullptr) put(job.probes + point, probe);
      if (job.probe_rows != nullptr) store_rows(job.probe_rows + point, job.stride, probe);
      if (job.foresight != 0) put(job.foreseen + point, start + (shift + way * wide(job.foresight)));
    }
    if (Kicks || job.wall_count != 0) nodes.scatter(offsetof(soft::Node, velocity), velocity);
  }
}

void kick_points(const ElasticJob& job, std::uint32_t first, std::uint32_t end) {
  advance<true, false>(job, first, end);
}
void move_points(const ElasticJob& job, std::uint32_t first, std::uint32_t end) {
  advance<false, true>(job, first, end);
}
void kick_and_move_points(const ElasticJob& job, std::uint32_t first, std::uint32_t end) {
  advance<true, true>(job, first, end);
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(kick_points);
HWY_EXPORT(move_points);
HWY_EXPORT(kick_and_move_points);

soft::MotionKernels soft::MotionKernels::for_target(const SimdTarget& simd) {
  return {simd.pick(HWY_DISPATCH_TABLE(kick_points)), simd.pick(HWY_DISPATCH_TABLE(move_points)),
          simd.pick(HWY_DISPATCH_TABLE(kick_and_move_points))};
}

}  // namespace visviva::detail
#endif
