#include "collision/patch.hpp"

#include <span>
#include <utility>

namespace visviva::detail {
namespace {

/// A face within about 2.5° of the normal carries the contact.
constexpr double flush_cosine = 0.999;

/// Larger faces are thinned to this many corners.
constexpr std::uint32_t max_face_corners = 32;

/// Clipping adds at most one corner for each side of the other face.
struct Polygon {
  Vec3d corners[2 * max_face_corners];
  std::uint32_t count = 0;

  void add(const Vec3d& corner) {
    if (count < std::size(corners)) corners[count++] = corner;
  }
};

struct FaceChoice {
  const Polytope::Face* face;
  double alignment;
  std::uint32_t vertex;
};

/// Of the faces at the vertex that lies farthest along `direction`, the one that looks most nearly that way.
FaceChoice face_toward(const Convex& shape, const Vec3d& direction, std::uint32_t near_vertex) {
  FaceChoice best{nullptr, -2, shape.support(direction, near_vertex)};
  for (const Polytope::Spoke& spoke : shape.polytope->spokes_of(best.vertex)) {
    const Polytope::Face& face = shape.polytope->faces[spoke.face];
    const double alignment = dot(face.normal, direction);
    best.face = alignment > best.alignment ? &face : best.face;
    best.alignment = std::max(best.alignment, alignment);
  }
  return best;
}

void read_face(const Convex& shape, const FaceChoice& choice, Polygon& polygon) {
  const std::span<const std::uint32_t> corners = shape.polytope->corners_of(*choice.face);
  if (corners.size() <= max_face_corners) {
    for (const std::uint32_t corner : corners) polygon.add(shape.vertex(corner));
    return;
  }
  const auto start = static_cast<std::size_t>(std::ranges::find(corners, choice.vertex) - corners.begin());
  for (std::size_t i = 0; i < max_face_corners; ++i)
    polygon.add(shape.vertex(corners[(start + i * corners.size() / max_face_corners) % corners.size()]));
}

/// What b shows to a: a face, or a capsule's segment.
void read_b(const ConvexPair& pair, const FaceChoice& choice, Polygon& polygon) {
  if (pair.b.is_round()) {
    polygon.add(pair.b.half_size);
    polygon.add(-pair.b.half_size);
  } else {
    read_face(pair.b, choice, polygon);
  }
  for (Vec3d& corner : std::span(polygon.corners, polygon.count)) corner = pair.b_origin + pair.b_axes.rotate(corner);
}

/// Sutherland and Hodgman's method: cuts away what lies beyond each side of `window`, as seen along its `normal`.
const Polygon& clip(Polygon& subject, Polygon& spare, const Polygon& window, const Vec3d& normal) {
  Polygon* in = &subject;
  Polygon* out = &spare;
  for (std::uint32_t side = 0, before = window.count - 1; side < window.count && in->count != 0; before = side++) {
    const Vec3d& start = window.corners[before];
    const Vec3d outward = cross(window.corners[side] - start, normal);
    out->count = 0;
    const Vec3d* from = &in->corners[in->count - 1];
    double from_beyond = dot(*from - start, outward);
    for (const Vec3d& to : std::span(in->corners, in->count)) {
      const double beyond = dot(to - start, outward);
      if ((beyond > 0) != (from_beyond > 0)) out->add(*from + (to - *from) * (from_beyond / (from_beyond - beyond)));
      if (beyond <= 0) out->add(to);
      from = &to;
      from_beyond = beyond;
    }
    std::swap(in, out);
  }
  return *in;
}

template <class Score>
std::pair<const Patch::Point*, double> best_of(std::span<const Patch::Point> points, const Score& score) {
  std::pair best(points.data(), score(points.front()));
  for (const Patch::Point& point : points.subspan(1))
    if (const double value = score(point); value > best.second) best = {&point, value};
  return best;
}

/// Takes the deepest point, the one farthest from it, and then the two that add most area. Points that add next to
/// nothing would only slow the solver.
Patch choose_points(std::span<const Patch::Point> candidates, const Vec3d& normal, double size) {
  Patch patch{.normal = normal};
  if (candidates.empty()) return patch;
  const auto take = [&](const Patch::Point* point) { return (patch.points[patch.count++] = *point).position; };
  const double least_spacing = 0.01 * size;

  const Vec3d p = take(best_of(candidates, [](const Patch::Point& point) { return -point.separation; }).first);
  const auto [farthest, span_squared] =
      best_of(candidates, [&](const Patch::Point& point) { return dot(point.position - p, point.position - p); });
  if (span_squared < least_spacing * least_spacing) return patch;
  const Vec3d q = take(farthest);

  const double least_area = least_spacing * std::sqrt(span_squared);
  const Vec3d left = cross(normal, q - p);
  const auto [widest, area] =
      best_of(candidates, [&](const Patch::Point& point) { return std::abs(dot(point.position - p, left)); });
  if (area < least_area) return patch;
  const Vec3d r = take(widest);

  const Vec3d up = dot(r - p, left) > 0 ? normal : -normal;
  const Vec3d outward[] = {cross(q - p, up), cross(r - q, up), cross(p - r, up)};
  const auto [last, gain] = best_of(candidates, [&](const Patch::Point& point) {
    const Vec3d& x = point.position;
    return std::max({dot(x - p, outward[0]), dot(x - q, outward[1]), dot(x - r, outward[2])});
  });
  if (gain >= least_area) take(last);
  return patch;
}

/// The corners of `polygon`, grown by `radius`, against the plane through `origin` whose `outward` normal faces them.
Patch press(const Polygon& polygon, double radius, const Vec3d& origin, const Vec3d& outward, double reach,
            double size) {
  Patch::Point near[2 * max_face_corners];
  std::size_t count = 0;
  for (const Vec3d& corner : std::span(polygon.corners, polygon.count)) {
    near[count] = {corner - outward * radius, dot(corner - origin, outward) - radius};
    count += near[count].separation <= reach ? 1 : 0;
  }
  return choose_points({near, count}, outward, size);
}

Patch on_faces(const ConvexPair& pair, const Vec3d& normal, const ClosestFeatures& features, double reach) {
  const FaceChoice of_b =
      pair.b.is_round() ? FaceChoice{} : face_toward(pair.b, pair.b_axes.unrotate(-normal), features.b[0]);
  Polygon face_b;
  if (pair.a.kind == ShapeKind::Plane) {
    read_b(pair, of_b, face_b);
    return press(face_b, pair.b.radius, {}, normal, reach, pair.size);
  }
  const FaceChoice of_a = face_toward(pair.a, normal, features.a[0]);
  if (std::max(of_a.alignment, of_b.alignment) < flush_cosine) return {};

  Polygon face_a;
  Polygon spare;
  read_face(pair.a, of_a, face_a);
  read_b(pair, of_b, face_b);
  // A near tie goes to a, so that rounding does not switch between them.
  if (of_a.alignment + 1e-6 >= of_b.alignment) {
    const Vec3d& outward = of_a.face->normal;
    return press(clip(face_b, spare, face_a, outward), pair.b.radius, face_a.corners[0], outward, reach, pair.size);
  }
  const Vec3d outward = pair.b_axes.rotate(of_b.face->normal);
  Patch patch = press(clip(face_a, spare, face_b, outward), 0, face_b.corners[0], outward, reach, pair.size);
  patch.normal = -outward;
  return patch;
}

/// Capsules that lie side by side touch at both ends of their common length.
Patch along_capsules(const ConvexPair& pair, const Vec3d& normal, double reach) {
  const Vec3d& axis = pair.b_axes.y;
  if (std::abs(axis.y) < flush_cosine || normal.y * normal.y > 1 - flush_cosine * flush_cosine) return {};
  const double half_b = std::abs(axis.y) * pair.b.half_size.y;
  const double ends[] = {std::max(pair.b_origin.y - half_b, -pair.a.half_size.y),
                         std::min(pair.b_origin.y + half_b, pair.a.half_size.y)};
  if (ends[0] >= ends[1]) return {};
  Polygon segment;
  for (const double y : ends) segment.add(pair.b_origin + axis * ((y - pair.b_origin.y) / axis.y));
  const Vec3d outward = normalized(Vec3d{normal.x, 0, normal.z});
  return press(segment, pair.b.radius, outward * pair.a.radius, outward, reach, pair.size);
}

}  // namespace

Patch find_patch(const ConvexPair& pair, const Separation& separation, const ClosestFeatures& features, double reach) {
  if (pair.b.kind != ShapeKind::Sphere) {
    const Patch patch = pair.a.is_round() ? along_capsules(pair, separation.normal, reach)
                                          : on_faces(pair, separation.normal, features, reach);
    // The nearest features may lie beside the faces, and then the faces miss the first touch.
    const double tolerance = 1e-3 * pair.size + 0.01 * std::abs(separation.distance);
    if (patch.count != 0 && std::abs(patch.points[0].separation - separation.distance) <= tolerance) return patch;
  }
  return {separation.normal, {{separation.on_b - separation.normal * pair.b.radius, separation.distance}}, 1};
}

}  // namespace visviva::detail
