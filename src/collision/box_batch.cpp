#include "collision/box_batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collision/box_batch.cpp"
#include <hwy/foreach_target.h>

#include "simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

VISVIVA_INLINE Vec3w lower(const Vec3w& a, const Vec3w& b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
VISVIVA_INLINE Vec3w upper(const Vec3w& a, const Vec3w& b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }

struct Gap {
  /// From the base toward the other.
  Vec3w normal;
  Wide width;

  VISVIVA_INLINE void keep_wider(const Gap& other) {
    const Mask wider = other.width > width;
    normal = select(wider, other.normal, normal);
    width = select(wider, other.width, width);
  }
};

struct Boxes {
  Vec3w low, high;
  /// Of the other.
  Vec3w axes[3];
  Wide half[3];
  Wide radius;

  [[nodiscard]] VISVIVA_INLINE Gap along(const Vec3w& normal) const {
    const Vec3w top = upper(scale(normal, low), scale(normal, high));
    Wide width = -radius - (top.x + top.y + top.z);
    for (int i = 0; i < 3; ++i) width = width - hn::Abs(dot(normal, axes[i])) * half[i];
    return {normal, width};
  }
};

VISVIVA_INLINE Vec3w toward(const Vec3w& axis, const Vec3w& direction) {
  return select(dot(axis, direction) < zero(), -axis, axis);
}

/// The separating axis test, on the other's faces, the pairs of edges, and the line to the other's center.
VISVIVA_INLINE Gap widest_gap(const Boxes& boxes, const Vec3w (&own_axes)[3], Gap best) {
  const Vec3w away = -lower(upper(zero_vector(), boxes.low), boxes.high);
  const auto consider = [&](const Vec3w& axis) HWY_ATTR {
    const Wide size = length(axis);
    const Gap gap = boxes.along(toward(axis, away) * reciprocal_or_zero(size));
    best.keep_wider({gap.normal, select(size > wide(1e-3F), gap.width, best.width)});
  };
  consider(away * reciprocal_or_zero(length(away)));
  for (const Vec3w& axis : boxes.axes) {
    consider(axis);
    for (const Vec3w& own : own_axes) consider(cross(own, axis));
  }
  return best;
}

struct Underside {
  Vec3w corner;
  Vec3w edges[2];
  /// The sine of its angle with the base's face, if it is a face itself.
  Wide tilt;
};

VISVIVA_INLINE Underside underside_of(const Boxes& boxes, const Vec3w& normal) {
  Vec3w rise[3]{};
  Wide alignment[3]{};
  for (int i = 0; i < 3; ++i) {
    rise[i] = toward(boxes.axes[i], normal) * boxes.half[i];
    alignment[i] = select(boxes.half[i] > zero(), hn::Abs(dot(boxes.axes[i], normal)), wide(1));
  }
  const Mask across_x = alignment[0] >= max(alignment[1], alignment[2]);
  const Mask across_z = hn::AndNot(across_x, alignment[2] > alignment[1]);
  const Vec3w up = select(across_x, boxes.axes[0], select(across_z, boxes.axes[2], boxes.axes[1]));
  return {-(rise[0] + rise[1] + rise[2]),
          {select(across_x, rise[1], rise[0]) * wide(2), select(across_z, rise[1], rise[2]) * wide(2)},
          select(boxes.radius > zero(), zero(), length(cross(up, normal)))};
}

/// How far within the face's edges all of the underside lies that is no more than `height` above its lowest corner.
VISVIVA_INLINE Wide room_on_face(const Boxes& boxes, const Vec3w& normal, const Underside& under, Wide height) {
  Vec3w low = under.corner;
  Vec3w high = under.corner;
  for (const Vec3w& edge : under.edges) {
    const Wide rise = dot(edge, normal);
    const Vec3w part = edge * select(rise > height, height * reciprocal_or_zero(rise), wide(1));
    low += lower(part, zero_vector());
    high += upper(part, zero_vector());
  }
  const Vec3w room = lower(low - boxes.low, boxes.high - high) + scale(normal, normal) * wide(1e30F);
  return min(min(room.x, room.y), room.z);
}

void collide_boxes(BoxBatch::Numbers& numbers, std::uint32_t count) {
  const Vec3w own_axes[] = {{wide(1), zero(), zero()}, {zero(), wide(1), zero()}, {zero(), zero(), wide(1)}};
  for (std::uint32_t lane = 0; lane < count; lane += lane_count) {
    const Quatw rotation = load(numbers.rotation, lane);
    const Vec3w half = load(numbers.half_size, lane);
    const Boxes boxes{load(numbers.low, lane),
                      load(numbers.high, lane),
                      {rotate(rotation, own_axes[0]), rotate(rotation, own_axes[1]), rotate(rotation, own_axes[2])},
                      {half.x, half.y, half.z},
                      load(numbers.radius, lane)};
    const Vec3w middle = boxes.low + boxes.high;
    Gap face = boxes.along(toward(own_axes[1], -middle));
    for (const int axis : {0, 2}) face.keep_wider(boxes.along(toward(own_axes[axis], -middle)));

    const Vec3w shift = load(numbers.shift, lane);
    const Wide size = load(numbers.size, lane);
    const Wide margin = load(numbers.margin, lane);
    const Wide closing = max(-dot(face.normal, shift), zero());
    const Wide reach = margin + closing;
    const Underside under = underside_of(boxes, face.normal);
    const Wide rest = size * wide(static_cast<float>(deepest_rest));
    const Mask within =
        both(room_on_face(boxes, face.normal, under, max(reach - face.width, zero())) > rest, face.width > -rest);
    const Mask hits_later =
        both(both(face.width > size * wide(2e-4F), face.width < closing), closing + closing >= margin);
    // A neighbor may cover the edge on which a loose base slides.
    const Mask skims =
        both(under.tilt<wide(0.1F), load(numbers.loose, lane) * under.tilt * length(reject(shift, face.normal))> size *
             wide(1e-4F));
    const Mask on_face = hn::AndNot(either(hits_later, skims), within);

    const Gap widest = widest_gap(boxes, own_axes, face);
    const Gap gap{select(within, face.normal, widest.normal), select(within, face.width, widest.width)};
    const Mask apart = gap.width > margin + max(-dot(gap.normal, shift), zero());
    store(numbers.normal, lane, gap.normal);
    store(numbers.gap, lane, gap.width);
    store(numbers.reach, lane, reach);
    store(numbers.corner, lane, under.corner);
    for (int i = 0; i < 2; ++i) store(numbers.edges[i], lane, under.edges[i]);
    store(numbers.touches, lane, select(apart, zero(), select(on_face, wide(1), wide(-1))));
  }
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {
namespace {

bool is_base(const ShapeData& shape, const ShapeData& other) {
  return shape.convex.kind != other.convex.kind ? shape.convex.kind > other.convex.kind
                                                : shape.core_radius >= other.core_radius;
}

}  // namespace

HWY_EXPORT(collide_boxes);

BoxBatch::BoxBatch(const SimdTarget& simd) : kernel_(simd.pick(HWY_DISPATCH_TABLE(collide_boxes))) {}

bool BoxBatch::suits(const Collider& a, const Collider& b, const Approach& approach) {
  const bool base_is_a = is_base(a.shape, b.shape);
  const ShapeKind base = (base_is_a ? a : b).shape.convex.kind;
  const Collider& other = base_is_a ? b : a;
  // Floats place the corners of a much longer shape too roughly. The edges of a fixed box are often covered.
  return (base == ShapeKind::Box || base == ShapeKind::Plane) && approach.spins == nullptr &&
         (other.shape.convex.is_round() || (other.shape.convex.kind == ShapeKind::Box && other.dynamic)) &&
         other.shape.core_radius + other.shape.convex.radius < 30 * std::min(a.shape.size, b.shape.size) &&
         !approach.planar;
}

void BoxBatch::set(std::uint32_t lane, const Collider& a, const Collider& b, const Approach& approach) {
  constexpr double endless = 1e15;
  const bool base_is_a = is_base(a.shape, b.shape);
  const Collider& base = base_is_a ? a : b;
  const Collider& other = base_is_a ? b : a;
  roles_[lane] = {&base.pose, &other.pose, base_is_a};
  const Basis axes(base.pose.rotation);
  const Vec3d center = axes.unrotate(other.pose.position - base.pose.position);
  const bool plane = base.shape.convex.kind == ShapeKind::Plane;
  const Vec3d& half = base.shape.convex.half_size;
  set_lane(numbers_.low, lane, to_float((plane ? uniform(-endless) : -half) - center));
  set_lane(numbers_.high, lane, to_float((plane ? Vec3d{endless, 0, endless} : half) - center));
  const Quatd rotation = conjugate(base.pose.rotation) * other.pose.rotation;
  set_lane(numbers_.rotation.v, lane, to_float(rotation.v));
  numbers_.rotation.w.at[lane] = static_cast<float>(rotation.w);
  numbers_.loose.at[lane] = base.dynamic ? 1 : 0;
  set_lane(numbers_.half_size, lane, to_float(other.shape.convex.half_size));
  set_lane(numbers_.shift, lane, to_float(axes.unrotate(base_is_a ? approach.shift : -approach.shift)));
  numbers_.radius.at[lane] = static_cast<float>(other.shape.convex.radius);
  numbers_.size.at[lane] = static_cast<float>(std::min(a.shape.size, b.shape.size));
  numbers_.margin.at[lane] = static_cast<float>(approach.margin);
}

bool BoxBatch::read(std::uint32_t lane, Encounter& encounter) const {
  if (numbers_.touches.at[lane] < 0) return false;
  const auto& [base, other, base_is_a] = roles_[lane];
  const Basis axes(base->rotation);
  const Vec3d normal = to_double(get_lane(numbers_.normal, lane));
  Patch& patch = encounter.patch;
  encounter.axis = patch.normal = axes.rotate(base_is_a ? normal : -normal);
  encounter.gap = numbers_.gap.at[lane];
  patch.count = 0;
  if (numbers_.touches.at[lane] == 0) return true;

  encounter.time = 0;
  encounter.rolling_radius = numbers_.radius.at[lane];
  encounter.materials = {no_index, no_index};
  const Vec3d center = base_is_a ? other->position - base->position : Vec3d{};
  const Vec3d lowest = to_double(get_lane(numbers_.corner, lane)) - normal * encounter.rolling_radius;
  const auto add = [&](const Vec3d& step) {
    const double separation = encounter.gap + dot(step, normal);
    if (patch.count == 0 || separation <= numbers_.reach.at[lane])
      patch.points[patch.count++] = {center + axes.rotate(lowest + step), separation};
  };
  const Vec3d first = to_double(get_lane(numbers_.edges[0], lane));
  const Vec3d second = to_double(get_lane(numbers_.edges[1], lane));
  add({});
  if (length(first + second) > 0.01 * numbers_.size.at[lane]) add(first + second);
  if (is_zero(first) || is_zero(second)) return true;
  add(first);
  add(second);
  return true;
}

}  // namespace visviva::detail
#endif
