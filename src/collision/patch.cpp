#include "collision/patch.hpp"

#include <span>
#include <utility>

namespace visviva::detail {
namespace {

/// In a's frame.
void read_b(const ConvexPair& pair, const Facet& facet, Polygon& polygon) {
  read_facet(pair.b, facet, polygon);
  for (Vec3d& corner : std::span(polygon.corners, polygon.count)) corner = pair.b_origin + pair.b_axes.rotate(corner);
}

/// Sutherland and Hodgman's method: cuts away what lies beyond each side of `window`, as seen along its `normal`.
const Polygon& clip(Polygon& subject, Polygon& spare, const Polygon& window, const Vec3d& normal) {
  Polygon* in = &subject;
  Polygon* out = &spare;
  for (std::uint32_t side = 0, before = window.count - 1; side < window.count && in->count != 0; before = side++) {
    const Vec3d outward = cross(window.corners[side] - window.corners[before], normal);
    // What lies exactly along a side belongs to the faces on both sides of it.
    const Vec3d start = window.corners[before] + outward * 1e-9;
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

const Patch::Point* deepest_of(std::span<const Patch::Point> points) {
  return best_of(points, [](const Patch::Point& point) { return -point.separation; }).first;
}

/// Takes the first point, the one farthest from it, and then the two that add most area. Points that add next to
/// nothing would only slow the solver.
template <class Weight>
Patch choose_points(std::span<const Patch::Point> candidates, const Patch::Point* first, const Vec3d& normal,
                    double size, const Weight& weight) {
  Patch patch{.normal = normal};
  const auto take = [&](const Patch::Point* point) { return (patch.points[patch.count++] = *point).position; };
  const double least_spacing = 0.01 * size;

  const Vec3d p = take(first);
  const auto [farthest, span_squared] = best_of(candidates, [&](const Patch::Point& point) {
    return dot(point.position - p, point.position - p) * weight(point);
  });
  if (span_squared < least_spacing * least_spacing) return patch;
  const Vec3d q = take(farthest);

  const double least_area = least_spacing * std::sqrt(span_squared);
  const Vec3d left = cross(normal, q - p);
  const auto [widest, area] = best_of(
      candidates, [&](const Patch::Point& point) { return std::abs(dot(point.position - p, left)) * weight(point); });
  if (area < least_area) return patch;
  const Vec3d r = take(widest);

  const Vec3d up = dot(r - p, left) > 0 ? normal : -normal;
  const Vec3d outward[] = {cross(q - p, up), cross(r - q, up), cross(p - r, up)};
  const auto [last, gain] = best_of(candidates, [&](const Patch::Point& point) {
    const Vec3d& x = point.position;
    return std::max({dot(x - p, outward[0]), dot(x - q, outward[1]), dot(x - r, outward[2])}) * weight(point);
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
  if (count == 0) return {.normal = outward};
  return choose_points({near, count}, deepest_of({near, count}), outward, size, [](const Patch::Point&) { return 1; });
}

/// Presses what one shape shows onto the other's face.
Patch press_facets(const ConvexPair& pair, const Facet& of_a, const Facet& of_b, bool onto_b, double reach) {
  Polygon face_a;
  Polygon face_b;
  Polygon spare;
  read_facet(pair.a, of_a, face_a);
  read_b(pair, of_b, face_b);
  if (!onto_b)
    return press(clip(face_b, spare, face_a, of_a.normal), pair.b.radius, face_a.corners[0], of_a.normal, reach,
                 pair.size);
  const Vec3d outward = pair.b_axes.rotate(of_b.normal);
  Patch patch = press(clip(face_a, spare, face_b, outward), 0, face_b.corners[0], outward, reach, pair.size);
  patch.normal = -outward;
  return patch;
}

/// Shapes that lie side by side touch at both ends of their common length.
Patch along_ridges(const ConvexPair& pair, const Vec3d& normal, const ClosestFeatures& features, double reach) {
  const std::optional<Segment> of_b = ridge_toward(pair.b, pair.b_axes.unrotate(-normal), features.b[0]);
  const std::optional<Segment> of_a = of_b ? ridge_toward(pair.a, normal, features.a[0]) : std::nullopt;
  if (!of_a) return {};
  const Vec3d axis = normalized(of_a->to - of_a->from);
  const Vec3d start = pair.b_origin + pair.b_axes.rotate(of_b->from);
  const Vec3d way = pair.b_axes.rotate(of_b->to - of_b->from);
  const double run = dot(way, axis);
  if (run * run < flush_cosine * flush_cosine * dot(way, way)) return {};
  const double shares[] = {std::clamp(dot(of_a->from - start, axis) / run, 0.0, 1.0),
                           std::clamp(dot(of_a->to - start, axis) / run, 0.0, 1.0)};
  const double skew = std::abs(dot(way, cross(axis, normal)) * (shares[1] - shares[0]));
  if (shares[0] == shares[1] || skew > 0.02 * pair.size) return {};
  Polygon segment;
  for (const double share : shares) segment.add(start + way * share);
  const Vec3d outward = normalized(reject(normal, axis));
  return press(segment, pair.b.radius, of_a->from + outward * pair.a.radius, outward, reach, pair.size);
}

Patch spread(const ConvexPair& pair, const Vec3d& normal, const ClosestFeatures& features, double reach) {
  const Facet of_b = facet_toward(pair.b, pair.b_axes.unrotate(-normal), features.b[0]);
  if (pair.a.kind == ShapeKind::Plane) {
    Polygon face;
    read_b(pair, of_b, face);
    return press(face, pair.b.radius, {}, normal, reach, pair.size);
  }
  const Facet of_a = facet_toward(pair.a, normal, features.a[0]);
  // Between like shapes a near tie goes to a, so that rounding does not switch between them. Otherwise a may be what
  // slides, and on a normal that tilts with it, it would climb like a ski.
  const double tie = pair.a.kind == pair.b.kind ? 1e-6 : 1e-8;
  if (std::max(of_a.alignment, of_b.alignment) >= flush_cosine)
    return press_facets(pair, of_a, of_b, of_a.alignment + tie < of_b.alignment, reach);
  return pair.b.kind <= ShapeKind::Cone ? along_ridges(pair, normal, features, reach) : Patch{};
}

}  // namespace

Patch patch_on_facet(const ConvexPair& pair, bool of_b, const Facet& facet, const ClosestFeatures& features,
                     double reach) {
  if (of_b)
    return press_facets(pair, facet_toward(pair.a, -pair.b_axes.rotate(facet.normal), features.a[0]), facet, true,
                        reach);
  return press_facets(pair, facet, facet_toward(pair.b, pair.b_axes.unrotate(-facet.normal), features.b[0]), false,
                      reach);
}

// Unlike the corners of one face, these points lie within the area too. So the first is the outermost of those that are
// as good as deepest, and points that only might touch do not displace those that do.
Patch merge_points(std::span<const Patch::Point> candidates, const Vec3d& normal, double size) {
  const Patch::Point& deepest = *deepest_of(candidates);
  const auto outermost = [&](const Patch::Point& point) {
    const Vec3d offset = point.position - deepest.position;
    return point.separation < deepest.separation + 0.001 * size ? dot(offset, offset) : -1;
  };
  const double touching = std::max(deepest.separation, 0.0) + 0.003 * size;
  const auto weight = [&](const Patch::Point& point) {
    const double height = (std::min(point.separation, touching) - deepest.separation) / size;
    return (point.separation < touching ? 1 : 0.1) / (1 + 20 * height);
  };
  Patch patch = choose_points(candidates, best_of(candidates, outermost).first, normal, size, weight);
  std::swap(patch.points[0],
            *std::ranges::min_element(std::span(patch.points, patch.count), {}, &Patch::Point::separation));
  return patch;
}

Patch find_patch(const ConvexPair& pair, const Separation& separation, const ClosestFeatures& features, double reach) {
  if (pair.b.kind != ShapeKind::Sphere) {
    const Patch patch = spread(pair, separation.normal, features, reach);
    // The nearest features may lie beside the faces, and then the faces miss the first touch.
    const double tolerance = 1e-3 * pair.size + 0.01 * std::abs(separation.distance);
    if (patch.count != 0 && std::abs(patch.points[0].separation - separation.distance) <= tolerance) return patch;
  }
  return {separation.normal, {{separation.on_b - separation.normal * pair.b.radius, separation.distance}}, 1};
}

}  // namespace visviva::detail
