#include "collision/surface_kernels.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/surface_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

// These are shares of the body's size.

/// Features overlap by this much, so that rounding leaves no crack between them.
constexpr float overlap = 2e-4F;
/// A feature that the body has yet to reach counts unless the body is behind it by this much, as it is before a ridge.
constexpr float hidden_depth = 0.005F;
/// A body that comes faster than this in a step must be followed to where it lands.
constexpr float steep_closing = 0.08F;

VISVIVA_INLINE Vec3w spread(const Vec3f& a) { return {wide(a.x), wide(a.y), wide(a.z)}; }
VISVIVA_INLINE Wide max3(Wide a, Wide b, Wide c) { return max(max(a, b), c); }

struct Found {
  Mask mask;
  const Vec3w& normal;
  Vec3w position;
  Wide separation;
};

VISVIVA_INLINE void add_spots(const Found& found, std::uint32_t first, std::uint32_t feature,
                              std::vector<Spot>& spots) {
  if (!any(found.mask)) return;
  detail::V3<Lanes> normal;    // NOLINT(*-member-init): these are filled as far as they are read
  detail::V3<Lanes> position;  // NOLINT(*-member-init)
  Lanes separation;            // NOLINT(*-member-init)
  store(normal, 0, found.normal);
  store(position, 0, found.position);
  store(separation, 0, found.separation);
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(Tag(), found.mask, bytes);
  for (std::uint32_t lanes = bytes[0] | std::uint32_t{bytes[1]} << 8U; lanes != 0; lanes &= lanes - 1) {
    const auto lane = static_cast<std::uint32_t>(std::countr_zero(lanes));
    spots.push_back({get_lane(normal, lane), get_lane(position, lane), separation.at[lane], first + lane, feature});
  }
}

struct Plane {
  Vec3w normal;
  Wide offset;

  [[nodiscard]] VISVIVA_INLINE Wide height_of(const Vec3w& point) const { return dot(normal, point) - offset; }
};

/// The space over a triangle, on the side of the body's center.
struct Prism {
  Plane floor;
  /// Their normals point out.
  Plane walls[3];
  Mask front;
  /// Floats give it no sound plane.
  Mask rough;

  [[nodiscard]] VISVIVA_INLINE Wide beside(const Vec3w& point) const {
    return max3(walls[0].height_of(point), walls[1].height_of(point), walls[2].height_of(point));
  }
  /// A lower bound, for the straight way between two points.
  [[nodiscard]] VISVIVA_INLINE Wide beside(const Vec3w& from, const Vec3w& to) const {
    return max3(min(walls[0].height_of(from), walls[0].height_of(to)),
                min(walls[1].height_of(from), walls[1].height_of(to)),
                min(walls[2].height_of(from), walls[2].height_of(to)));
  }
};

VISVIVA_INLINE Prism prism_over(const Vec3w (&corner)[3], const Lander& body) {
  Prism prism{};
  const Vec3w area = cross(corner[1] - corner[0], corner[2] - corner[0]);
  const Wide area_squared = dot(area, area);
  const Vec3w normal = area * reciprocal_or_zero(square_root(area_squared));
  Wide longest = zero();
  Wide farthest = zero();
  for (int i = 0; i < 3; ++i) {
    const Vec3w edge = corner[(i + 1) % 3] - corner[i];
    const Vec3w out = cross(edge, normal) * reciprocal_or_zero(length(edge));
    prism.walls[i] = {out, dot(out, corner[i])};
    longest = max(longest, dot(edge, edge));
    farthest = max(farthest, dot(corner[i], corner[i]));
  }
  const Wide offset = dot(normal, corner[0]);
  // The plane of a triangle under one end of a long body may pass over its center. It still faces as the nearest does.
  const Mask aside = hn::Abs(offset) < max3(-prism.walls[0].offset, -prism.walls[1].offset, -prism.walls[2].offset);
  const Mask follows = both(aside, dot(normal, spread(body.up)) * wide(body.side) > wide(0.5F));
  prism.front = select(follows, wide(body.side), -offset) > zero();
  prism.floor = {select(prism.front, normal, -normal), select(prism.front, offset, -offset)};
  prism.rough = either(farthest > wide(1e4F * body.size * body.size), area_squared < farthest * longest * wide(1e-5F));
  return prism;
}

/// Whether the box and the ball around the body both come within reach of each wall.
VISVIVA_INLINE Mask nears_walls(const Lander& body, const Prism& prism) {
  Wide gap = wide(-body.size);
  for (const Plane& wall : prism.walls) {
    const Vec3w slant{hn::Abs(wall.normal.x), hn::Abs(wall.normal.y), hn::Abs(wall.normal.z)};
    const Wide extent = min(dot(slant, spread(body.half_size)), wide(body.core_radius));
    gap = max(gap, min(dot(wall.normal, spread(body.shift)), zero()) - wall.offset - extent);
  }
  return gap < wide(body.radius + body.margin);
}

/// Whether a triangle lies beyond a side of the box around the body's way, and faces that box.
VISVIVA_INLINE Mask is_clear_of(const Lander& body, const Vec3w (&corner)[3], const Vec3w& normal) {
  const Vec3f reach = absolute(body.shift) + Vec3f{1, 1, 1} * (body.radius + body.margin);
  const Vec3w low = spread(body.low - reach);
  const Vec3w high = spread(body.high + reach);
  const auto along = [&](Wide Vec3w::* axis) HWY_ATTR {
    const Mask below = max3(corner[0].*axis, corner[1].*axis, corner[2].*axis) < low.*axis;
    const Mask above = min(min(corner[0].*axis, corner[1].*axis), corner[2].*axis) > high.*axis;
    return either(both(below, normal.*axis > zero()), both(above, normal.*axis < zero()));
  };
  return either(either(along(&Vec3w::x), along(&Vec3w::y)), along(&Vec3w::z));
}

std::uint64_t press_corners(const Lander& body, TriangleLanes* triangles, std::uint32_t count,
                            std::vector<Spot>& spots) {
  const Quatw to_own_axes{spread(body.to_own_axes.v), wide(body.to_own_axes.w)};
  std::uint64_t low_corners = 0;
  for (std::uint32_t first = 0; first < count; first += lane_count) {
    TriangleLanes& block = triangles[first / block_size];
    const std::uint32_t lane = first % block_size;
    Vec3w corner[3]{};
    for (int i = 0; i < 3; ++i) {
      corner[i] = rotate(to_own_axes, load(block.corner[i], lane));
      store(block.corner[i], lane, corner[i]);
    }
    const Prism prism = prism_over(corner, body);
    const Vec3w& normal = prism.floor.normal;
    const Wide closing = max(-dot(normal, spread(body.shift)), zero());
    const Mask reached = hn::AndNot(is_clear_of(body, corner, normal), nears_walls(body, prism));
    const Mask around = both(hn::FirstN(Tag(), count - first), either(prism.rough, reached));

    Mask near = both(around, prism.rough);
    for (std::uint32_t i = any(around) ? 0 : body.count; i < body.count; ++i) {
      const Vec3w point = spread(body.corners[i]);
      const Wide height = prism.floor.height_of(point) - wide(body.radius);
      const Mask low = both(around, height < closing + wide(body.margin));
      if (!any(low)) continue;
      low_corners |= std::uint64_t{1} << i;
      near = either(near, low);

      // Prisms part below a valley, by as much as this.
      const Wide tolerance = wide(overlap * body.size) + max(-height - wide(body.radius), zero()) * wide(0.35F);
      const Vec3w way = spread(body.shift + cross(body.turn, body.corners[i]));
      const Mask heads_for_it = both(dot(normal, way) < zero(), height > wide(-hidden_depth * body.size));
      const Mask over =
          either(prism.beside(point) < tolerance, both(heads_for_it, prism.beside(point, point + way) < zero()));
      add_spots({both(low, over), normal, point - normal * wide(body.radius), height}, first, i, spots);
    }
    const Mask unsure = either(prism.rough, closing > wide(steep_closing * body.size));
    store(block.normal, lane, normal);
    store(block.side, lane, select(near, select(unsure, wide(2), select(prism.front, wide(1), wide(-1))), zero()));
  }
  return low_corners;
}

/// A frame on a ridge: x runs along it, y is its triangle's normal, and z leads out of that triangle.
struct Ridge {
  Vec3w start, along, up, out;
  Wide length, sine;
  Mask real;

  [[nodiscard]] VISVIVA_INLINE Vec3w local(const Vec3w& way) const {
    return {dot(way, along), dot(way, up), dot(way, out)};
  }
  [[nodiscard]] VISVIVA_INLINE Wide beyond_ends(Wide from, Wide to) const {
    return max(-max(from, to), min(from, to) - length);
  }
};

/// Whether a spot at `x` is on the ridge, or comes to it by moving `run` along it.
VISVIVA_INLINE Mask counts(const Lander& body, const Ridge& ridge, Wide x, Wide run, Wide closing, Wide separation) {
  const Mask heads_for_it = both(closing > zero(), separation > wide(-hidden_depth * body.size));
  const Mask over = either(ridge.beyond_ends(x, x) < wide(overlap * body.size),
                           both(heads_for_it, ridge.beyond_ends(x, x + run) < zero()));
  return both(both(ridge.real, over), separation < wide(body.margin) + max(closing, zero()));
}

// A ball touches the ridge itself only from the wedge between the prisms of its two triangles.
VISVIVA_INLINE void press_ball(const Lander& body, const Ridge& ridge, std::uint32_t corner, std::uint32_t first,
                               std::vector<Spot>& spots) {
  const Vec3w center = spread(body.corners[corner]);
  const Vec3w at = ridge.local(center - ridge.start);
  const Wide distance = square_root(at.y * at.y + at.z * at.z);
  const Mask in_wedge = both(both(at.y > zero(), at.z > zero()), at.z < ridge.sine * distance);
  if (!any(in_wedge)) return;
  const Vec3w normal = (ridge.up * at.y + ridge.out * at.z) * reciprocal_or_zero(distance);
  const Vec3w way = spread(body.shift + cross(body.turn, body.corners[corner]));
  const Wide separation = distance - wide(body.radius);
  const Mask near = counts(body, ridge, at.x, dot(way, ridge.along), -dot(way, normal), separation);
  add_spots({both(in_wedge, near), normal, center - normal * wide(body.radius), separation}, first, corner, spots);
}

// The normal is at right angles to both edges, if the ridge has such a one. Otherwise a corner is lower than the
// crossing, which then only holds the edge from tipping in, with the normal of the nearer face.
VISVIVA_INLINE void press_edge(const Lander& body, const Ridge& ridge, const LanderEdge& edge, std::uint32_t first,
                               std::vector<Spot>& spots) {
  const Vec3w start = spread(body.corners[edge[0]]);
  const Vec3w span = spread(body.corners[edge[1]] - body.corners[edge[0]]);
  const Vec3w from = ridge.local(start - ridge.start);
  const Vec3w way = ridge.local(span);
  const Wide slope =
      select(way.z > zero(), -way.y, way.y) * reciprocal_or_zero(square_root(way.y * way.y + way.z * way.z));
  const Wide sine = min(max(slope, zero()), ridge.sine);
  const Wide cosine = square_root(wide(1) - sine * sine);
  const Wide across = way.z * cosine - way.y * sine;
  const Mask crosses = hn::Abs(across) > wide(0.01F * body.size);
  const Wide per_across = wide(1) / select(crosses, across, wide(1));
  const Wide share = (from.y * sine - from.z * cosine) * per_across;
  const Mask level = hn::Abs(slope - sine) < wide(0.05F + body.margin / (body.core_radius + body.radius));
  const Mask possible = both(both(crosses, level), both(share > zero(), share < wide(1)));
  if (!any(both(possible, ridge.real))) return;

  const Vec3w at = from + way * share;
  const Vec3w point = start + span * share;
  const Vec3w normal = ridge.up * cosine + ridge.out * sine;
  const Vec3w moves = ridge.local(spread(body.shift) + cross(spread(body.turn), point));
  const Wide run = moves.x - way.x * (moves.z * cosine - moves.y * sine) * per_across;
  const Wide separation = at.y * cosine + at.z * sine - wide(body.radius);
  const Mask near = counts(body, ridge, at.x, run, -(moves.y * cosine + moves.z * sine), separation);
  add_spots({both(possible, near), normal, point - normal * wide(body.radius), separation}, first,
            (edge[0] + 1U) * Lander::max_corners + edge[1], spots);
}

void press_edges(const Lander& body, std::span<const LanderEdge> edges, const RidgeLanes* ridges, std::uint32_t count,
                 std::vector<Spot>& spots) {
  for (std::uint32_t first = 0; first < count; first += lane_count) {
    const RidgeLanes& block = ridges[first / block_size];
    const std::uint32_t lane = first % block_size;
    const Vec3w edge = load(block.edge, lane);
    const Wide size = length(edge);
    const Vec3w along = edge * reciprocal_or_zero(size);
    const Vec3w up = load(block.normal, lane);
    const Ridge ridge{load(block.start, lane),         along, up, cross(along, up), size, load(block.sine, lane),
                      hn::FirstN(Tag(), count - first)};
    for (const LanderEdge& own : edges) {
      if (own[0] == own[1]) {
        press_ball(body, ridge, own[0], first, spots);
      } else {
        press_edge(body, ridge, own, first, spots);
      }
    }
  }
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(press_corners);
HWY_EXPORT(press_edges);

SurfaceKernels::SurfaceKernels(const SimdTarget& simd)
    : press_corners(simd.pick(HWY_DISPATCH_TABLE(press_corners))),
      press_edges(simd.pick(HWY_DISPATCH_TABLE(press_edges))) {}

}  // namespace visviva::detail
#endif
