// Traces packets of rays, after Wald, Boulos and Shirley. Boxes are tested in `float`, and never miss what exact tests
// would meet. Surfaces are tested in `double`, and ties go to lower ids. So a ray's hit depends on nothing but the ray.
#include <bit>
#include <limits>

#include "sensors/sensor_view.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sensors/packet_kernels.cpp"
#include <hwy/foreach_target.h>

#include "sensors/packet_search-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// A convex shape or a surface, as the rays of one packet meet it.
struct Obstacle {
  RayFrame frame;
  double body;
  std::uint32_t part;
};

/// Keeps those hits of `met` that come before the nearest so far. `normal` is in the obstacle's frame.
VISVIVA_INLINE void keep_hits(RayBlock& rays, std::uint32_t lane, DoubleMask met, WideDouble distance,
                              const Vec3wd& normal, const Obstacle& obstacle, std::uint32_t triangle) {
  const WideDouble old = load(rays.distance, lane);
  const WideDouble body = wide_double(obstacle.body);
  const WideDouble old_body = load(rays.body, lane);
  const WideDouble piece = wide_double(piece_rank(obstacle.part, triangle));
  const WideDouble old_piece = load(rays.piece, lane);
  const DoubleMask lower_id = either(body < old_body, both(body == old_body, piece < old_piece));
  const DoubleMask nearer = both(met, either(distance < old, both(distance == old, lower_id)));
  const WideDouble nearest = select(nearer, distance, old);
  store(rays.distance, lane, nearest);
  store(rays.body, lane, select(nearer, body, old_body));
  store(rays.piece, lane, select(nearer, piece, old_piece));
  store(rays.normal, lane, select(nearer, obstacle.frame.out_of(normal), load(rays.normal, lane)));
  store_narrow(rays.reach, lane, nearest * wide_double(reach_margin));
}

struct WideRay {
  Vec3wd origin, direction;
};

VISVIVA_INLINE void meet_sphere(double radius, const WideRay& ray, RayBlock& rays, std::uint32_t lane,
                                const Obstacle& obstacle) {
  // Going by the point of closest approach keeps the digits when the ball is small and far.
  const WideDouble closest = -dot(ray.origin, ray.direction);
  const Vec3wd miss = ray.origin + ray.direction * closest;
  const WideDouble chord_squared = wide_double(radius * radius) - dot(miss, miss);
  const DoubleMask crosses = both(chord_squared >= zero_double(), closest >= zero_double());
  if (!any(crosses)) return;
  const WideDouble half_chord = square_root(max(chord_squared, zero_double()));
  const WideDouble distance = closest - half_chord;
  keep_hits(rays, lane, both(crosses, distance >= wide_double(-obstacle.frame.slack)), max(distance, zero_double()),
            (miss - ray.direction * half_chord) * wide_double(1 / radius), obstacle, 0);
}

/// The stretch of each ray that lies behind every plane so far.
struct Clipping {
  WideDouble entry, exit;
  Vec3wd normal;

  VISVIVA_INLINE void keep_behind(const Vec3d& plane_normal, double offset, const WideRay& ray, double slack) {
    // A ray that nears a plane more slowly than this is parallel to it, but for rounding.
    const WideDouble least_rate = wide_double(0x1p-48);
    const Vec3wd outward = wide_double(plane_normal);
    const WideDouble rate = dot(outward, ray.direction);
    const WideDouble depth = wide_double(offset) - dot(outward, ray.origin);
    const DoubleMask enters = rate < -least_rate;
    const DoubleMask leaves = rate > least_rate;
    const WideDouble room = depth + wide_double(slack);
    const WideDouble crossing = select(enters, depth, room) / select(either(enters, leaves), rate, wide_double(1));
    const DoubleMask later = both(enters, crossing > entry);
    entry = select(later, crossing, entry);
    normal = select(later, outward, normal);
    exit = select(leaves, min(crossing, exit), exit);
    exit = select(hn::AndNot(enters, room < zero_double()), wide_double(-never), exit);
  }
};

/// For a plane, a box or a hull.
VISVIVA_INLINE void meet_faces(const Convex& shape, const WideRay& ray, RayBlock& rays, std::uint32_t lane,
                               const Obstacle& obstacle) {
  const double slack = obstacle.frame.slack;
  Clipping inside{wide_double(std::numeric_limits<double>::lowest()), load(rays.distance, lane), wide_double(Vec3d{})};
  if (shape.kind == ShapeKind::Plane) {
    inside.keep_behind({0, 1, 0}, 0, ray, slack);
  } else {
    for (const Polytope::Face& face : shape.polytope->faces) {
      inside.keep_behind(face.normal, shape.offset_of(face), ray, slack);
      if (!any(inside.entry <= inside.exit)) return;
    }
  }
  const DoubleMask met = both(inside.entry <= inside.exit, inside.entry >= wide_double(-slack));
  if (any(met)) keep_hits(rays, lane, met, max(inside.entry, zero_double()), inside.normal, obstacle, 0);
}

void trace_convex(const Convex& shape, const Obstacle& obstacle, RayPacket& packet, BlockSet blocks) {
  const RayFrame& frame = obstacle.frame;
  for (; blocks != 0; blocks &= blocks - 1) {
    RayBlock& rays = packet.blocks[std::countr_zero(blocks)];
    for (std::uint32_t lane = 0; lane < block_size; lane += double_lane_count) {
      WideRay ray{wide_double(frame.apex), frame.into(load(rays.direction, lane))};
      if (packet.timed) ray.origin += frame.into(load(rays.offset, lane));
      if (shape.kind == ShapeKind::Sphere) {
        meet_sphere(shape.radius, ray, rays, lane, obstacle);
      } else {
        meet_faces(shape, ray, rays, lane, obstacle);
      }
    }
  }
}

/// Meets the triangles in the leaves of a surface's tree.
class SurfaceTracer {
 public:
  SurfaceTracer(const TriangleSurface& surface, const Obstacle& obstacle, RayPacket& packet, BlockSet blocks)
      : surface_(surface), obstacle_(obstacle), packet_(packet) {
    for (; blocks != 0; blocks &= blocks - 1) {
      const std::uint32_t block = std::countr_zero(blocks);
      const RayBlock& rays = packet.blocks[block];
      for (std::uint32_t lane = 0; lane < block_size; lane += double_lane_count) {
        store(directions_[block], lane, obstacle.frame.into(load(rays.direction, lane)));
        if (packet.timed) store(offsets_[block], lane, obstacle.frame.into(load(rays.offset, lane)));
      }
    }
  }

  void expect(std::span<const std::uint32_t> items) const { surface_.prefetch_items(items); }

  void visit(std::uint32_t item, BlockSet blocks) {
    TriangleSurface::Room room;  // NOLINT(*-member-init): filled as far as it is read
    for (const std::uint32_t index : surface_.triangles_in(item, room)) meet(index, blocks);
  }

 private:
  // A ray passes through a triangle if it turns the same way about all three edges. Neighbors get exactly opposite
  // numbers for the edge that they share, so no ray slips between them.
  VISVIVA_INLINE void meet(std::uint32_t index, BlockSet blocks) {
    const Triangle triangle = surface_.triangle(index);
    const Vec3d a = triangle.corner[0] - obstacle_.frame.apex;
    const Vec3d b = triangle.corner[1] - obstacle_.frame.apex;
    const Vec3d c = triangle.corner[2] - obstacle_.frame.apex;
    const Vec3wd moments[] = {wide_double(cross(b, c)), wide_double(cross(c, a)), wide_double(cross(a, b))};
    const Vec3d area = triangle.doubled_area();
    const Vec3d unit = area * (1 / std::sqrt(dot(area, area)));
    const Vec3wd normal = wide_double(unit);
    const WideDouble least_rate = wide_double(0x1p-40);
    const WideDouble most_rate = wide_double(surface_.enclosure() == Enclosure::Ground ? 0 : never);
    const std::uint32_t source = surface_.source_of(index).triangle;

    for (; blocks != 0; blocks &= blocks - 1) {
      const std::uint32_t block = std::countr_zero(blocks);
      for (std::uint32_t lane = 0; lane < block_size; lane += double_lane_count) {
        const Vec3wd direction = load(directions_[block], lane);
        Vec3wd turns{dot(direction, moments[0]), dot(direction, moments[1]), dot(direction, moments[2])};
        WideDouble height = wide_double(dot(unit, a));
        if (packet_.timed) {
          const Vec3wd offset = load(offsets_[block], lane);
          const Vec3wd moment = cross(direction, offset);
          turns += {dot(moment, wide_double(b - c)), dot(moment, wide_double(c - a)), dot(moment, wide_double(a - b))};
          height = height - dot(normal, offset);
        }
        const DoubleMask within = either(hn::Min(hn::Min(turns.x, turns.y), turns.z) >= zero_double(),
                                         hn::Max(hn::Max(turns.x, turns.y), turns.z) <= zero_double());
        if (!any(within)) continue;
        const WideDouble rate = dot(direction, normal);
        const WideDouble distance = height / rate;
        const DoubleMask faces = both(hn::Abs(rate) > least_rate, rate < most_rate);
        keep_hits(packet_.blocks[block], lane, both(both(within, faces), distance > zero_double()), distance,
                  select(rate < zero_double(), normal, -normal), obstacle_, source);
      }
    }
  }

  const TriangleSurface& surface_;
  const Obstacle& obstacle_;
  RayPacket& packet_;
  /// By block, in the surface's frame.
  detail::V3<DoubleLanes> directions_[RayPacket::capacity];
  detail::V3<DoubleLanes> offsets_[RayPacket::capacity];
};

void trace_shape(const ShapeData& shape, const Transform& pose, std::uint32_t body, std::uint32_t part,
                 RayPacket& packet, BlockSet blocks);

struct PartTracer {
  const ShapeData& compound;
  const Transform& pose;
  std::uint32_t body;
  RayPacket& packet;

  void visit(std::uint32_t item, BlockSet blocks) const {
    const ShapePart& part = compound.parts[item];
    trace_shape(*part.shape, pose * part.pose, body, part.index, packet, blocks);
  }
};

void trace_shape(const ShapeData& shape, const Transform& pose, std::uint32_t body, std::uint32_t part,
                 RayPacket& packet, BlockSet blocks) {
  if (shape.convex.kind == ShapeKind::Capsule || shape.convex.has_rim()) {
    trace_singly(shape, pose, body, part, packet, blocks);
    return;
  }
  const Obstacle obstacle{RayFrame(pose, packet.apex, shape.core_radius), static_cast<double>(body), part};
  if (!shape.composite()) {
    trace_convex(shape.convex, obstacle, packet, blocks);
  } else if (shape.surface) {
    SurfaceTracer tracer(*shape.surface, obstacle, packet, blocks);
    PacketSearch(obstacle.frame, packet, blocks).run(shape.surface->tree(), tracer);
  } else {
    PartTracer tracer{shape, pose, body, packet};
    for (std::uint32_t index = shape.bounded_parts; index < size_of(shape.parts); ++index) tracer.visit(index, blocks);
    PacketSearch(obstacle.frame, packet, blocks).run(*shape.part_tree, tracer);
  }
}

struct BodyTracer {
  const SensorView& view;
  const QueryFilter& filter;
  RayPacket& packet;

  void visit(std::uint32_t body, BlockSet blocks) const {
    if (!view.sees(body, filter)) return;
    if (packet.timed && view.moved(body)) {
      view.trace_moving(body, packet, blocks);
    } else {
      trace_shape(*data_of(view.bodies().shape[body]), view.bodies().shape_pose[body], body, 0, packet, blocks);
    }
  }
};

void trace_packet(const SensorView& view, const QueryFilter& filter, RayPacket& packet) {
  for (std::uint32_t block = 0; block < packet.count; ++block) {
    RayBlock& rays = packet.blocks[block];
    for (std::uint32_t lane = 0; lane < block_size; lane += double_lane_count) {
      store(rays.distance, lane, wide_double(packet.range));
      store(rays.body, lane, wide_double(static_cast<double>(no_index)));
      store(rays.piece, lane, zero_double());
      store(rays.normal, lane, wide_double(Vec3d{}));
      store_narrow(rays.reach, lane, wide_double(packet.range * reach_margin));
    }
  }
  const BlockSet blocks = (1U << packet.count) - 1;
  BodyTracer tracer{view, filter, packet};
  for (const std::uint32_t body : view.unbounded()) tracer.visit(body, blocks);
  PacketSearch(RayFrame({}, packet.apex, 0), packet, blocks).run(view.tree(), tracer);
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(trace_packet);

SensorView::Kernel SensorView::kernel_for(const SimdTarget& simd) {
  return simd.pick(HWY_DISPATCH_TABLE(trace_packet));
}

}  // namespace visviva::detail
#endif
