#include "vehicle/wheel_cast.hpp"

#include <utility>

#include "collision/meeting.hpp"

namespace visviva::detail {
namespace {

/// The y of the normal of the steepest face that counts.
constexpr double least_rise = 0.2;

/// The part of a line, in shares of an edge, on which start + share × way is within ± limit.
struct Span {
  double first = -1e300, last = 1e300;

  Span(double start, double way, double limit) {
    if (way != 0) {
      const double reach = std::copysign(limit, way);
      first = (-reach - start) / way;
      last = (reach - start) / way;
    } else if (std::abs(start) > limit) {
      first = last;
    }
  }
};

}  // namespace

WheelCast::WheelCast(const Wheel& wheel)
    : wheel_(wheel),
      axes_(wheel.frame.rotation),
      half_size_{wheel.radius, (wheel.highest - wheel.lowest + wheel.radius) / 2, wheel.half_width} {}

Aabb WheelCast::way_in(const Basis& axes, const Vec3d& origin) const {
  const Vec3d center = origin + axes.y * (wheel_.highest - half_size_.y);
  const Vec3d half =
      absolute(axes.x) * half_size_.x + absolute(axes.y) * half_size_.y + absolute(axes.z) * half_size_.z;
  return Aabb::around(center - half, center + half);
}

std::optional<WheelCast::Perch> WheelCast::onto(const Collider& ground, Memory& memory) {
  best_.reset();
  if (ground.shape.surface) {
    try_surface(ground, memory);
  } else if (ground.shape.composite()) {
    const ShapeData box{.convex = {.kind = ShapeKind::Box, .half_size = half_size_, .polytope = &unit_cube()},
                        .size = 2 * wheel_.half_width,
                        .core_radius = length(half_size_)};
    const Transform way = wheel_.frame * Transform{{0, wheel_.highest - half_size_.y, 0}};
    memory.search.for_each_pair(ground, {box, way}, {}, [&](const Piece& piece, const Piece&) { try_piece(piece); });
  } else {
    try_piece(Piece::whole(ground));
  }
  return best_;
}

void WheelCast::try_surface(const Collider& ground, Memory& memory) {
  const Basis axes(conjugate(ground.pose.rotation) * wheel_.frame.rotation);
  const Vec3d origin = ground.pose.unapply(wheel_.frame.position);
  const Aabb box = way_in(axes, origin);
  memory.items.clear();
  ground.shape.surface->tree().find_overlaps(box, memory.items);
  ground.shape.surface->read_items(box, memory.items, memory.triangles);
  for (std::size_t i = 0; i < memory.items.size(); ++i) {
    Triangle triangle = memory.triangles[i];
    for (Vec3d& corner : triangle.corner) corner = axes.unrotate(corner - origin);
    piece_ = {0, memory.items[i]};
    try_triangle(triangle);
  }
}

void WheelCast::try_triangle(const Triangle& triangle) {
  const Vec3d low = triangle.low();
  const Vec3d high = triangle.high();
  if (std::max(low.z, -high.z) > wheel_.half_width || std::max(low.x, -high.x) > wheel_.radius) return;
  if (high.y + (1 + 1e-9) * wheel_.radius < (best_ ? best_->height : wheel_.lowest)) return;
  const Vec3d front = normalized(triangle.doubled_area());
  const Vec3d normal = front.y < 0 ? -front : front;
  try_face(normal, dot(normal, triangle.corner[0]), 3, [&](std::uint32_t i) { return triangle.corner[i]; });
}

void WheelCast::try_piece(const Piece& piece) {
  piece_ = piece.id;
  const Convex& shape = piece.convex;
  if (shape.kind < ShapeKind::Box) {
    try_round(piece);
    return;
  }
  const Basis axes(conjugate(wheel_.frame.rotation) * piece.pose.rotation);
  const Vec3d center = axes_.unrotate(piece.pose.position - wheel_.frame.position);
  const auto vertex = [&](std::uint32_t index) { return center + axes.rotate(shape.vertex(index)); };
  if (shape.kind == ShapeKind::Plane) {
    try_face(axes.y, dot(axes.y, center), 0, vertex);
  } else if (shape.kind == ShapeKind::Triangle) {
    try_triangle({{vertex(0), vertex(1), vertex(2)}});
  } else {
    for (const Polytope::Face& face : shape.polytope->faces) {
      const Vec3d normal = axes.rotate(face.normal);
      try_face(normal, dot(normal, center) + shape.offset_of(face), face.count,
               [&](std::uint32_t i) { return vertex(shape.polytope->corners_of(face)[i]); });
    }
  }
}

void WheelCast::try_round(const Piece& piece) {
  constexpr Quatd y_to_z{{0.70710678118654752, 0, 0}, 0.70710678118654752};
  const Convex cylinder{.kind = ShapeKind::Cylinder, .half_size = {wheel_.radius, wheel_.half_width, wheel_.radius}};
  const Transform start{wheel_.frame.position + axes_.y * wheel_.highest, wheel_.frame.rotation * y_to_z};
  const Piece own{cylinder, start, 2 * wheel_.half_width, length(cylinder.half_size)};
  const double drop = wheel_.highest - wheel_.lowest;
  ClosestFeatures features;
  Meeting meeting(piece, own, features);
  if (!meeting.advance_to(0, axes_.y * -drop, 1) || meeting.time == 0) return;
  const Vec3d normal = axes_.unrotate(meeting.world_normal(meeting.separation.normal));
  if (normal.y > least_rise) offer(wheel_.highest - drop * meeting.time, normal);
}

// The wheel rests on the face's plane with a point of its rim. If that is not on the face, it rests on an edge.
template <class Corner>
void WheelCast::try_face(const Vec3d& normal, double offset, std::uint32_t count, const Corner& corner) {
  if (normal.y < least_rise) return;
  const double radial = std::sqrt(normal.x * normal.x + normal.y * normal.y);
  const double height = (offset + wheel_.radius * radial + wheel_.half_width * std::abs(normal.z)) / normal.y;
  if (height + 1e-9 * wheel_.radius < (best_ ? best_->height : wheel_.lowest)) return;

  const Vec3d rim{-wheel_.radius * normal.x / radial, 0, -std::copysign(wheel_.half_width, normal.z)};
  bool left = false;
  bool right = false;
  Vec3d from = count == 0 ? Vec3d{} : corner(count - 1);
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec3d to = corner(i);
    const double side = cross(from - rim, to - rim).y;
    left |= side > 0;
    right |= side < 0;
    from = to;
  }
  if (!left || !right) {
    offer(height, normal);
    return;
  }
  for (std::uint32_t i = 0; i < count; ++i) try_edge(std::exchange(from, corner(i)), corner(i));
}

// Seen along the axle, this is a circle on the part of the edge that is between the wheel's sides.
void WheelCast::try_edge(const Vec3d& from, const Vec3d& to) {
  const double radius = wheel_.radius;
  const Vec3d way = to - from;
  const Span between_sides(from.z, way.z, wheel_.half_width);
  const Span under(from.x, way.x, radius);
  const double first = std::max({between_sides.first, under.first, 0.0});
  const double last = std::min({between_sides.last, under.last, 1.0});
  if (first > last) return;

  double share = way.y > 0 ? last : first;
  if (way.x != 0) {
    const double tangent = std::copysign(radius, way.x) * way.y / std::sqrt(way.x * way.x + way.y * way.y);
    share = std::clamp((tangent - from.x) / way.x, first, last);
  }
  const Vec3d point = from + way * share;
  const double lift = std::sqrt(std::max(radius * radius - point.x * point.x, 0.0));
  if (lift < least_rise * radius) return;
  Vec3d normal{-point.x, lift, 0};
  // On the rim, the normal is at right angles to the edge too.
  if (share == between_sides.first || share == between_sides.last)
    normal.z = std::clamp(-dot(normal, way) / way.z, -2 * lift, 2 * lift);
  offer(point.y + lift, normalized(normal));
}

void WheelCast::offer(double height, const Vec3d& normal) {
  if (height < wheel_.lowest || height > wheel_.highest) return;
  if (!best_ || height > best_->height || (height == best_->height && piece_ < best_->piece))
    best_ = {height, normal, piece_};
}

}  // namespace visviva::detail
