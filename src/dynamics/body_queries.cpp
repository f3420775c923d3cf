#include "dynamics/body_queries.hpp"

#include "collision/ray_cast.hpp"
#include "dynamics/belt.hpp"

namespace visviva::detail {
namespace {

/// No two places that the engine accepts are farther apart.
constexpr double widest_search = 1e19;
constexpr double widening = 4;

/// Half the size of a box around a query's shape, with room for the tolerance of the search for distances.
Vec3d padded_extent(const Collider& shape) {
  return shape.shape.half_extent(shape.pose.rotation) + uniform(1e-5 * shape.shape.size);
}

/// The search widens until it has found something, so that its cost follows the distance and not the shapes' sizes.
std::optional<Proximity> nearest_however_far(const Collider& a, const Collider& b, PieceSearch& pieces) {
  for (double range = std::min(a.shape.size, b.shape.size);; range *= widening) {
    const std::optional<Proximity> nearest = find_nearest(a, b, range, pieces);
    if (nearest || range > widest_search) return nearest;
  }
}

/// The weights of the second and third corner, for a point on the triangle.
std::array<double, 2> barycentric_of(const Triangle& triangle, const Vec3d& point) {
  const auto& [p, q, r] = triangle.corner;
  const Vec3d area = triangle.doubled_area();
  const auto share = [&](const Vec3d& part) { return std::clamp(dot(part, area) / dot(area, area), 0.0, 1.0); };
  return {share(cross(point - p, r - p)), share(cross(q - p, point - p))};
}

}  // namespace

bool BodyQueries::sees(const HitSearch& search, std::uint32_t body) const {
  const Bodies& bodies = state_.bodies;
  return (search.filter().triggers || !bodies.traits[body].trigger) &&
         search.sees(object_of(body), bodies.layering[body].layers);
}

Vec3d BodyQueries::surface_velocity(std::uint32_t body, const Vec3d& position, const Vec3d& normal) const {
  const Bodies& bodies = state_.bodies;
  const Motion& motion = bodies.motion[body];
  const Vec3d velocity = motion.velocity_at(position);
  if (!bodies.traits[body].conveys) return velocity;
  return velocity + reject(belt_of(bodies, body), normal);
}

void BodyQueries::cast_ray(const Vec3d& origin, const Vec3d& direction, HitSearch& search) const {
  const Bodies& bodies = state_.bodies;
  const auto visit = [&](std::uint32_t body) {
    if (!sees(search, body)) return search.range();
    const auto add = [&](const RayEntry& entry) {
      if (RawHit* hit = search.admit({entry.distance, object_of(body), entry.part, entry.triangle})) {
        hit->material = bodies.material(body, entry.material);
        hit->barycentric = entry.barycentric;
        hit->position = origin + direction * entry.distance;
        hit->normal = entry.normal;
        hit->velocity = surface_velocity(body, hit->position, entry.normal);
      }
      return search.range();
    };
    trace_ray(*data_of(bodies.shape[body]), bodies.shape_pose[body], {origin, direction, search.range()}, add);
    return search.range();
  };
  const QueryFilter& filter = search.filter();
  const BoxRay ray(origin, direction);
  // What moves is mostly simple and stands in front of the scenery, whose meshes a shortened ray is spared.
  broad_phase_.trace(ray, search.range(), false, filter.moving_objects, visit);
  broad_phase_.trace(ray, search.range(), filter.static_objects, false, visit);
}

void BodyQueries::cast_shape(const Collider& shape, const Vec3d& direction, HitSearch& search) const {
  const double graze = 1e-6 * shape.shape.size;
  // What it only rests against is not in its way.
  const auto is_in_the_way = [&](const Proximity& touch) {
    return touch.time > 0 || touch.distance < -graze || dot(touch.normal, direction) < -1e-6;
  };
  const FunctionRef<bool(const Proximity&)> accept(is_in_the_way);
  PieceSearch pieces;
  const auto visit = [&](std::uint32_t body) {
    if (!sees(search, body)) return search.range();
    const Collider target = collider(body);
    const auto radius = [](const ShapeData& data) { return data.core_radius + data.convex.radius; };
    const double beyond =
        length(target.pose.position - shape.pose.position) + radius(target.shape) + radius(shape.shape);
    const double way = std::min(search.full_range(), (target.shape.unbounded ? 1e6 : 2) * beyond);
    if (const std::optional<Proximity> touch = find_first_touch(target, shape, {direction * way, 0, &accept}, pieces))
      search.add(describe(body, *touch, touch->time * way));
    return search.range();
  };
  const QueryFilter& filter = search.filter();
  broad_phase_.trace({shape.pose.position, direction, padded_extent(shape)}, search.range(), filter.static_objects,
                     filter.moving_objects, visit);
}

std::vector<std::uint32_t> BodyQueries::seen_near(const Collider& shape, double range, const HitSearch& search) const {
  const Vec3d half = padded_extent(shape) + uniform(std::min(range, widest_search));
  std::vector<std::uint32_t> near;
  broad_phase_.find_near(Aabb::around(shape.pose.position - half, shape.pose.position + half), near);
  std::erase_if(near, [&](std::uint32_t body) {
    const bool fixed = state_.bodies.traits[body].type == BodyType::Static;
    return !(fixed ? search.filter().static_objects : search.filter().moving_objects) || !sees(search, body);
  });
  return near;
}

void BodyQueries::find_overlaps(const Collider& shape, HitSearch& search) const {
  PieceSearch pieces;
  std::vector<std::uint32_t> near = seen_near(shape, search.full_range(), search);
  // Ground is solid below its box too.
  const auto add_ground = [&](std::uint32_t body) {
    if (collider(body).shape.ground && sees(search, body) && std::ranges::count(near, body) == 0) near.push_back(body);
    return widest_search;
  };
  const QueryFilter& filter = search.filter();
  broad_phase_.trace({shape.pose.position, {0, 1, 0}, padded_extent(shape)}, widest_search, filter.static_objects,
                     filter.moving_objects, add_ground);
  for (const std::uint32_t body : near) {
    const Collider target = collider(body);
    std::optional<Proximity> nearest = find_nearest(target, shape, search.full_range(), pieces);
    const bool may_enclose = target.shape.composite() || shape.shape.composite();
    if (may_enclose && (!nearest || nearest->distance > 0) && overlap(target, shape, 0, pieces)) {
      // One is wholly inside the other, so the nearest surface is the way out.
      nearest = nearest_however_far(target, shape, pieces).value_or(Proximity{});
      nearest->distance = -nearest->distance;
      nearest->normal = -nearest->normal;
    }
    if (nearest) search.add(describe(body, *nearest, nearest->distance));
  }
}

void BodyQueries::find_closest(const Collider& shape, HitSearch& search) const {
  PieceSearch pieces;
  for (double range = shape.shape.size;; range *= widening) {
    const auto wanted = [&] { return std::clamp(search.range(), 0.0, range); };
    for (const std::uint32_t body : seen_near(shape, wanted(), search))
      if (const std::optional<Proximity> nearest = find_nearest(collider(body), shape, wanted(), pieces))
        search.add(describe(body, *nearest, nearest->distance));
    if (search.range() <= range || range > widest_search) return;
  }
}

std::optional<RawHit> BodyQueries::find_closest(std::uint32_t on, std::uint32_t to) const {
  PieceSearch pieces;
  const std::optional<Proximity> nearest = nearest_however_far(collider(on), collider(to), pieces);
  if (!nearest) return std::nullopt;
  return describe(on, *nearest, nearest->distance);
}

RawHit BodyQueries::describe(std::uint32_t body, const Proximity& proximity, double distance) const {
  const Collider target = collider(body);
  const PieceId& piece = proximity.piece_a;
  RawHit hit{.key = {distance, object_of(body)},
             .material = state_.bodies.material(body, material_slot(target.shape, piece)),
             .position = proximity.on_a,
             .normal = proximity.normal,
             .velocity = surface_velocity(body, proximity.on_a, proximity.normal)};
  const ShapePart* part = target.shape.parts.empty() ? nullptr : &target.shape.parts[piece.part];
  if (part) hit.key.part = part->index;
  if (const TriangleSurface* surface = (part ? *part->shape : target.shape).surface.get()) {
    const TriangleSurface::Source source = surface->source_of(piece.triangle);
    const Transform frame = part ? target.pose * part->pose : target.pose;
    hit.key.triangle = source.triangle;
    hit.barycentric = barycentric_of(surface->triangle(piece.triangle), frame.unapply(hit.position));
    if (source.flipped != 0) std::swap(hit.barycentric[0], hit.barycentric[1]);
  }
  return hit;
}

}  // namespace visviva::detail
