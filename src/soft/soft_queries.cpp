#include "soft/soft_queries.hpp"

#include <tuple>

#include "collision/proximity.hpp"
#include "collision/ray_cast.hpp"
#include "soft/simplex.hpp"

namespace visviva::detail::soft {
namespace {

/// Either side counts, and an edge belongs to both of its triangles.
std::optional<RayEntry> enter_triangle(const Triangle& triangle, const RawRay& ray) {
  constexpr double slack = 1e-10;
  const Vec3d area = triangle.doubled_area();
  const double facing = -dot(area, ray.direction);
  if (facing == 0) return std::nullopt;
  const Vec3d start = ray.origin - triangle.corner[0];
  const Vec3d moment = cross(start, ray.direction) * (1 / facing);
  const double u = dot(triangle.corner[2] - triangle.corner[0], moment);
  const double v = -dot(triangle.corner[1] - triangle.corner[0], moment);
  const double distance = dot(start, area) / facing;
  if (std::min({u, v, 1 - u - v}) < -slack || distance < 0 || distance > ray.range) return std::nullopt;
  return RayEntry{distance, normalized(facing > 0 ? area : -area)};
}

Vec3d extent_of(const Collider& shape) { return shape.shape.half_extent(shape.pose.rotation) * (1 + 1e-6); }

}  // namespace

struct SoftQueries::Target {
  ObjectId id;
  const Object& object;
  const Surface& surface;

  [[nodiscard]] bool is_rope() const { return object.model->form() == Form::Rope; }
  [[nodiscard]] Triangle triangle(std::uint32_t face) const {
    return triangle_at(surface.points, object.model->seen_faces()[face]);
  }

  /// Calls `visit(collider)` for a face.
  template <class Visit>
  auto with_collider(std::uint32_t face, const Visit& visit) const {
    const auto [corner] = triangle(face);
    const Simplex simplex(corner[0], corner[1], corner[2], is_rope() ? object.model->radius : 0);
    const ShapeData shape{
        .convex = simplex.convex, .size = object.model->edge, .core_radius = length(simplex.convex.half_size)};
    return visit(Collider{shape, simplex.pose});
  }

  void report(std::uint32_t face, double distance, const Vec3d& position, const Vec3d& normal,
              HitSearch& search) const {
    RawHit* hit = search.admit({distance, id, 0, face});
    if (hit == nullptr) return;
    const Model& model = *object.model;
    const auto [corner] = triangle(face);
    const double share = nearest_share(corner[0], corner[1], position);
    const std::array<double, 3> weights =
        is_rope() ? std::array{1 - share, share, 0.0} : nearest_weights(corner[0], corner[1], corner[2], position);
    *hit = {hit->key, model.material, {weights[1], weights[2]}, position, normal};
    for (int i = 0; i < 3; ++i)
      hit->velocity += model.seen(object.velocities, model.seen_faces()[face][i]) * weights[i];
  }

  /// By the faces that a ray crosses, counted by the way that each looks.
  [[nodiscard]] bool encloses(const Vec3d& point) const {
    const RawRay ray{point, normalized(Vec3d{0.2311, 0.8713, 0.4327}), 1e30};
    int winding = 0;
    surface.tree.trace({ray.origin, ray.direction}, ray.range, [&](std::uint32_t face) {
      if (enter_triangle(triangle(face), ray))
        winding += dot(triangle(face).doubled_area(), ray.direction) > 0 ? 1 : -1;
      return ray.range;
    });
    return winding > 0;
  }
};

void SoftQueries::mark_moved(std::uint32_t index) {
  while (surfaces_.size() <= index) surfaces_.emplace_back(simd_);
  surfaces_[index].behind = true;
  behind_.store(true, std::memory_order_release);
}

void SoftQueries::catch_up() const {
  const std::scoped_lock lock(mutex_);
  if (!behind_.load(std::memory_order_acquire)) return;
  store_.slots.live().for_each([&](std::uint32_t index) {
    Surface& surface = surfaces_[index];
    if (!std::exchange(surface.behind, false)) return;
    const Object& object = store_.objects[index];
    const Model& model = *object.model;
    surface.points.resize(model.seen_point_count());
    for (std::uint32_t i = 0; i < size_of(surface.points); ++i) surface.points[i] = model.seen(object.positions, i);
    const Vec3d padding = uniform(model.form() == Form::Rope ? model.radius : 1e-6 * model.edge);
    items_.resize(model.seen_faces().size());
    for (std::uint32_t face = 0; face < size_of(items_); ++face) {
      const Triangle triangle = triangle_at(surface.points, model.seen_faces()[face]);
      items_[face] = {Aabb::around(triangle.low() - padding, triangle.high() + padding), face};
    }
    if (std::exchange(surface.face_count, items_.size()) != items_.size()) surface.tree.clear();
    surface.tree.update(items_);
  });
  behind_.store(false, std::memory_order_release);
}

template <class Visit>
void SoftQueries::for_each_seen(const HitSearch& search, const Visit& visit) const {
  if (store_.slots.live().count() == 0 || !search.filter().moving_objects) return;
  if (behind_.load(std::memory_order_acquire)) catch_up();
  store_.slots.live().for_each([&](std::uint32_t index) {
    ObjectId id = ClothId{index, store_.slots.generation(index)};
    id.kind = kind_;
    const Object& object = store_.objects[index];
    if (search.sees(id, object.model->layering.layers)) visit(Target{id, object, surfaces_[index]});
  });
}

void SoftQueries::cast_ray(const Vec3d& origin, const Vec3d& direction, HitSearch& search) const {
  for_each_seen(search, [&](const Target& target) {
    target.surface.tree.trace({origin, direction}, search.range(), [&](std::uint32_t face) {
      const RawRay ray{origin, direction, search.range()};
      const auto enter_tube = [&](const Collider& tube) { return detail::cast_ray(tube.shape.convex, tube.pose, ray); };
      if (const auto entry =
              target.is_rope() ? target.with_collider(face, enter_tube) : enter_triangle(target.triangle(face), ray))
        target.report(face, entry->distance, origin + direction * entry->distance, entry->normal, search);
      return search.range();
    });
  });
}

void SoftQueries::cast_shape(const Collider& shape, const Vec3d& direction, HitSearch& search) const {
  // What it only rests against is not in its way.
  const auto is_in_the_way = [&](const Proximity& touch) {
    return touch.time > 0 || touch.distance < -1e-6 * shape.shape.size || dot(touch.normal, direction) < -1e-6;
  };
  const FunctionRef<bool(const Proximity&)> accept(is_in_the_way);
  PieceSearch pieces;
  for_each_seen(search, [&](const Target& target) {
    const Extent& extent = target.object.extent;
    const double beyond =
        length(extent.low - shape.pose.position) + length(extent.high - extent.low) + length(extent_of(shape));
    const double way = std::min(search.full_range(), 2 * beyond);
    target.surface.tree.trace({shape.pose.position, direction, extent_of(shape)}, search.range(),
                              [&](std::uint32_t face) {
                                const auto sweep = [&](const Collider& own) {
                                  return find_first_touch(own, shape, {direction * way, 0, &accept}, pieces);
                                };
                                if (const std::optional<Proximity> touch = target.with_collider(face, sweep))
                                  target.report(face, touch->time * way, touch->on_a, touch->normal, search);
                                return search.range();
                              });
  });
}

/// One hit for each object. If `solid` is set, what is wholly inside a soft body overlaps it.
void SoftQueries::find_near(const Collider& shape, bool solid, HitSearch& search) const {
  PieceSearch pieces;
  for_each_seen(search, [&](const Target& target) {
    const bool inside = solid && target.object.model->form() == Form::Solid && target.encloses(shape.pose.position);
    const double range = inside ? std::numeric_limits<double>::infinity() : std::max(search.range(), 0.0);
    const Vec3d half = extent_of(shape);
    std::optional<Proximity> best;
    std::uint32_t best_face = 0;
    const auto is_wanted = [&](const Aabb& box) {
      const Vec3d gap =
          upper(to_double(box.low) - shape.pose.position, shape.pose.position - to_double(box.high)) - half;
      return length(upper(gap, {})) <=
             (best ? std::max(best->distance, 0.0) : range) + 1e-6 * target.object.model->edge;
    };
    target.surface.tree.walk(is_wanted, [&](std::uint32_t face) {
      const auto found =
          target.with_collider(face, [&](const Collider& own) { return find_nearest(own, shape, range, pieces); });
      if (!found || (best && std::tie(best->distance, best_face) < std::tie(found->distance, face))) return;
      best = found;
      best_face = face;
    });
    if (!best) return;
    const double sign = inside && best->distance > 0 ? -1 : 1;
    target.report(best_face, best->distance * sign, best->on_a, best->normal * sign, search);
  });
}

void SoftQueries::find_overlaps(const Collider& shape, HitSearch& search) const { find_near(shape, true, search); }

void SoftQueries::find_closest(const Collider& shape, HitSearch& search) const { find_near(shape, false, search); }

std::optional<Vec3d> SoftQueries::locate(const RawHit& hit) const {
  const ObjectId id = hit.key.object;
  if (id.kind != kind_ || !store_.slots.holds(id.index, id.generation)) return std::nullopt;
  const Object& object = store_.objects[id.index];
  const Model& model = *object.model;
  if (hit.key.triangle >= model.seen_faces().size()) return std::nullopt;
  const auto [a, b, c] = model.seen_faces()[hit.key.triangle];
  const auto [u, v] = hit.barycentric;
  const Vec3d place = model.seen(object.positions, a) * (1 - u - v) + model.seen(object.positions, b) * u +
                      model.seen(object.positions, c) * v;
  return model.form() == Form::Rope ? place + hit.normal * model.radius : place;
}

}  // namespace visviva::detail::soft
