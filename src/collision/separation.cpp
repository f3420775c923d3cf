#include "collision/separation.hpp"

#include <limits>
#include <tuple>

#include "collision/gjk.hpp"

namespace visviva::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Cores nearer than this share of the size are treated as overlapping, since their distance gives no sound normal.
constexpr double clearance_share = 1e-4;

Separation from_plane(const ConvexPair& pair, ClosestFeatures& features) {
  features.b[0] = static_cast<std::uint16_t>(pair.b_support({0, -1, 0}, features.b[0]));
  const Vec3d lowest = pair.b_vertex(features.b[0]);
  return {{0, 1, 0}, lowest.y, lowest};
}

/// Spheres and capsules. The cores are (0, s, 0) and origin + t × axis, with s and t within the half lengths.
Separation between_segments(const ConvexPair& pair, const Vec3d& hint) {
  const Vec3d& origin = pair.b_origin;
  const Vec3d& axis = pair.b_axes.y;
  const auto on_a = [half = pair.a.half_size.y](double s) { return std::clamp(s, -half, half); };
  const auto on_b = [half = pair.b.half_size.y](double t) { return std::clamp(t, -half, half); };
  const double sine_squared = axis.x * axis.x + axis.z * axis.z;
  const bool skew = sine_squared > 1e-12;
  const double offset = dot(origin, axis);
  const double between_lines = skew ? (origin.y - axis.y * offset) / sine_squared : origin.y;
  const Vec3d point = origin + axis * on_b(on_a(between_lines) * axis.y - offset);
  const Vec3d apart = point - Vec3d{0, on_a(point.y), 0};
  const double distance = length(apart);
  if (distance > 1e-9 * pair.size) return {apart * (1 / distance), distance, point};

  if (pair.a.kind == ShapeKind::Sphere) return {is_zero(hint) ? Vec3d{0, 1, 0} : normalized(hint), 0, point};
  return {skew ? normalized(cross({0, 1, 0}, axis)) : Vec3d{1, 0, 0}, 0, point};
}

Separation from_box_to_point(const Vec3d& half_size, const Vec3d& point) {
  const Vec3d outside = point - lower(upper(point, -half_size), half_size);
  if (const double distance = length(outside); distance > 0) return {outside * (1 / distance), distance, point};
  const Vec3d beyond = absolute(point) - half_size;
  const int axis = largest_axis(beyond);
  return {unit_axis(axis) * (component(point, axis) < 0 ? -1.0 : 1.0), component(beyond, axis), point};
}

bool is_along_an_axis(const Vec3d& direction) {
  const Vec3d sizes = absolute(direction);
  return sizes.x + sizes.y + sizes.z < 1 + 1e-13;
}

/// Two boxes with parallel edges, as a stack has when it is set up. The one grows by the other.
Separation between_parallel_boxes(const ConvexPair& pair) {
  const Vec3d& center = pair.b_origin;
  const Vec3d half = pair.b.half_extent(pair.b_axes, infinity);
  Separation separation = from_box_to_point(pair.a.half_size + half, center);
  const Vec3d middle = (upper(center - half, -pair.a.half_size) + lower(center + half, pair.a.half_size)) * 0.5;
  for (double Vec3d::* axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
    const double out = separation.normal.*axis;
    separation.on_b.*axis = out == 0 ? middle.*axis : center.*axis - std::copysign(half.*axis, out);
  }
  return separation;
}

/// A cylinder and a ball's center, or a cylinder with a parallel axis. In the plane of both, these are rectangles.
Separation around_axis(const ConvexPair& pair) {
  const Vec3d across{pair.b_origin.x, 0, pair.b_origin.z};
  const double off_axis = length(across);
  const Vec3d out = off_axis > 0 ? across * (1 / off_axis) : Vec3d{1, 0, 0};
  const Vec3d& own = pair.b.half_size;
  const double height = pair.b_origin.y;
  const Separation flat =
      from_box_to_point({pair.a.half_size.x + own.x, pair.a.half_size.y + own.y, infinity}, {off_axis, height, 0});
  const double from_axis = flat.normal.x != 0 ? off_axis - own.x : std::max(off_axis - own.x, 0.0);
  const double level =
      flat.normal.y != 0 ? height - std::copysign(own.y, height) : std::clamp(0.0, height - own.y, height + own.y);
  return {out * flat.normal.x + Vec3d{0, flat.normal.y, 0}, flat.distance, out * from_axis + Vec3d{0, level, 0}};
}

/// Of a's edges, the first that `point` lies beyond as seen along its normal, or 3 if it is over the triangle.
int edge_passed(const Convex& a, const Vec3d& point) {
  const Vec3d* corner = a.triangle->corner;
  for (int i = 0; i < 3; ++i)
    if (dot(cross(corner[(i + 1) % 3] - corner[i], point - corner[i]), a.triangle_normal) < 0) return i;
  return 3;
}

Vec3d face_toward_b(const ConvexPair& pair) {
  return dot(pair.b_origin, pair.a.triangle_normal) < 0 ? -pair.a.triangle_normal : pair.a.triangle_normal;
}

Separation from_triangle_to_point(const ConvexPair& pair) {
  const Vec3d& point = pair.b_origin;
  const Vec3d front = face_toward_b(pair);
  const int passed = edge_passed(pair.a, point);
  if (passed == 3) return {front, dot(point, front), point};
  Vec3d apart{infinity, 0, 0};
  for (int i = passed; i < 3; ++i) {
    const Vec3d offset = point - pair.a.triangle->corner[i];
    const Vec3d edge = pair.a.triangle->corner[(i + 1) % 3] - pair.a.triangle->corner[i];
    const Vec3d off_edge = offset - edge * std::clamp(dot(offset, edge) / dot(edge, edge), 0.0, 1.0);
    if (dot(off_edge, off_edge) < dot(apart, apart)) apart = off_edge;
  }
  const double distance = length(apart);
  return {distance > 1e-9 * pair.size ? apart * (1 / distance) : front, distance, point};
}

Separation along(const ConvexPair& pair, const Vec3d& normal, const ClosestFeatures& near) {
  const Vec3d on_b = pair.b_vertex(pair.b_support(-normal, near.b[0]));
  return {normal, dot(on_b - pair.a.vertex(pair.a.support(normal, near.a[0])), normal), on_b};
}

/// Calls `visit(normal, offset)` for each flat face, and for the curved side where it looks toward `point`.
template <class Visit>
void for_each_face(const Convex& shape, const Vec3d& point, const Visit& visit) {
  if (shape.triangle) {
    visit(shape.triangle_normal, 0);
    visit(-shape.triangle_normal, 0);
  } else if (shape.has_rim()) {
    const Vec3d across{point.x, 0, point.z};
    const Vec3d out = is_zero(across) ? Vec3d{1, 0, 0} : normalized(across);
    const double taper =
        shape.kind == ShapeKind::Cone ? shape.half_size.x / (shape.half_size.y - shape.base_height()) : 0;
    for (const Vec3d& normal : {Vec3d{0, 1, 0}, Vec3d{0, -1, 0}, normalized(out + Vec3d{0, taper, 0})})
      visit(normal, shape.reach(normal));
  } else if (!shape.is_round()) {
    for (const Polytope::Face& face : shape.polytope->faces) visit(face.normal, shape.offset_of(face));
  }
}

Separation along_best_face(const ConvexPair& pair, const ClosestFeatures& near) {
  Vec3d best{};
  double widest = -infinity;
  std::uint32_t vertex = near.b[0];
  for_each_face(pair.a, pair.b_origin, [&](const Vec3d& normal, double offset) {
    vertex = pair.b_support(-normal, vertex);
    const double distance = dot(pair.b_vertex(vertex), normal) - offset;
    if (distance > widest) std::tie(widest, best) = std::pair(distance, normal);
  });
  vertex = near.a[0];
  for_each_face(pair.b, pair.b_axes.unrotate(-pair.b_origin), [&](const Vec3d& own_normal, double offset) {
    const Vec3d normal = -pair.b_axes.rotate(own_normal);
    vertex = pair.a.support(normal, vertex);
    const double distance = dot(pair.b_origin - pair.a.vertex(vertex), normal) - offset;
    if (distance > widest) std::tie(widest, best) = std::pair(distance, normal);
  });
  return along(pair, best, near);
}

// Finds the least overlap near a first guess, with no search over pairs of edges. Pull b out along the normal n by t,
// until it just clears a, and measure the distance d and normal n' there. Along n' the true separation is
// d − t n·n', which is no less than along n. Once n' = n, no nearby direction is better.
Separation improve(const ConvexPair& pair, Separation best, ClosestFeatures& features) {
  constexpr int max_rounds = 12;
  for (int round = 0; round < max_rounds; ++round) {
    const double pull = std::max(clearance_share * pair.size - best.distance, 0.0);
    const std::optional<Separation> clear = core_distance(pair, best.normal * pull, infinity, features);
    if (!clear) break;
    const double agreement = dot(best.normal, clear->normal);
    best = {clear->normal, clear->distance - pull * agreement, clear->on_b};
    // Three corners span a face of the difference set, and its normal holds for a whole range of pulls.
    const bool hardly_slid = pull * pull * (1 - agreement * agreement) < 2.5e-7 * pair.size * pair.size;
    if (pull == 0 || (features.count == 3 ? agreement > 0.999 && hardly_slid : agreement > 1 - 1e-9)) break;
  }
  return best;
}

/// Tries the best face, which is right for a deep overlap, and then the way in which the cores part when b shrinks,
/// which finds edges that cross.
Separation search_afresh(const ConvexPair& pair, Separation best, ClosestFeatures& features) {
  const double clearance = clearance_share * pair.size;
  const auto consider = [&](const Separation& guess, ClosestFeatures near) {
    const Separation found = improve(pair, guess, near);
    if (found.distance > best.distance + clearance) std::tie(best, features) = std::pair(found, near);
  };
  const Separation by_face = along_best_face(pair, features);
  if (by_face.distance > best.distance + clearance) consider(by_face, features);
  for (const double factor : {0.99, 0.95, 0.8, 0.4}) {
    if (best.distance > -clearance) break;
    ConvexPair shrunk = pair;
    for (Vec3d* axis : {&shrunk.b_axes.x, &shrunk.b_axes.y, &shrunk.b_axes.z}) *axis = *axis * factor;
    ClosestFeatures near = features;
    if (const std::optional<Separation> apart = core_distance(shrunk, {}, infinity, near)) {
      consider(along(pair, apart->normal, near), near);
      break;
    }
  }
  return best;
}

Separation between_cores(const ConvexPair& pair, const Vec3d& hint, double cutoff, ClosestFeatures& features) {
  const double clearance = clearance_share * pair.size;
  if (!features.cores_touched) {
    const std::optional<Separation> apart = core_distance(pair, {}, cutoff, features);
    if (apart && apart->distance >= clearance) return *apart;
  }
  Separation best{{}, -infinity, {}};
  if (!is_zero(hint)) best = improve(pair, along(pair, normalized(hint), features), features);
  // In a deep overlap the nearest way out may be far from the last one.
  // A triangle has no last one, and starts from its face.
  if (best.distance < -(pair.a.triangle ? 0.002 : 0.05) * pair.size) best = search_afresh(pair, best, features);
  features.cores_touched = best.distance < clearance;
  return best;
}

Separation from_triangle(const ConvexPair& pair, const Vec3d& hint, double cutoff, ClosestFeatures& features) {
  if (pair.b.kind == ShapeKind::Sphere) return from_triangle_to_point(pair);
  const Vec3d front = face_toward_b(pair);
  const std::uint32_t vertex = pair.b_support(-front, features.b[0]);
  const Vec3d lowest = pair.b_vertex(vertex);
  const double height = dot(lowest, front);
  features = {.b = {static_cast<std::uint16_t>(vertex)}};
  if (height > cutoff) return {front, height, lowest};
  const int passed = edge_passed(pair.a, lowest);
  if (passed == 3 && height > -0.002 * pair.size) return {front, height, lowest};
  if (passed != 3) {
    const Vec3d& corner = pair.a.triangle->corner[passed];
    const int next = (passed + 1) % 3;
    const Vec3d out = normalized(cross(pair.a.triangle->corner[next] - corner, pair.a.triangle_normal));
    const Vec3d nearest = pair.b_vertex(pair.b_support(-out, vertex));
    if (const double beside = dot(nearest - corner, out); beside > cutoff) return {out, beside, nearest};
    features = {.a = {static_cast<std::uint16_t>(passed), static_cast<std::uint16_t>(next)},
                .b = {features.b[0], features.b[0]},
                .count = 2};
  }
  return between_cores(pair, is_zero(hint) ? front : hint, cutoff, features);
}

}  // namespace

Separation find_separation(const ConvexPair& pair, const Vec3d& hint, double cutoff, ClosestFeatures& features) {
  const double radii = pair.a.radius + pair.b.radius;
  Separation result{};
  if (pair.a.kind == ShapeKind::Plane) {
    result = from_plane(pair, features);
  } else if (pair.a.is_round()) {
    result = between_segments(pair, hint);
  } else if (pair.a.kind == ShapeKind::Box && pair.b.kind == ShapeKind::Sphere) {
    result = from_box_to_point(pair.a.half_size, pair.b_origin);
  } else if (pair.a.kind == ShapeKind::Box && pair.b.kind == ShapeKind::Box && is_along_an_axis(pair.b_axes.x) &&
             is_along_an_axis(pair.b_axes.y)) {
    result = between_parallel_boxes(pair);
  } else if (pair.a.triangle) {
    result = from_triangle(pair, hint, cutoff + radii, features);
  } else if (pair.a.kind == ShapeKind::Cylinder &&
             (pair.b.kind == ShapeKind::Sphere ||
              (pair.b.kind == ShapeKind::Cylinder && std::abs(pair.b_axes.y.y) > 1 - 1e-13))) {
    result = around_axis(pair);
  } else {
    result = between_cores(pair, hint, cutoff + radii, features);
  }
  result.distance -= radii;
  return result;
}

}  // namespace visviva::detail
