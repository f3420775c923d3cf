#include "dynamics/body_queries.hpp"

#include "collision/ray_cast.hpp"

namespace visviva::detail {

bool BodyQueries::sees(const HitSearch& search, std::uint32_t body) const {
  const Bodies& bodies = state_.bodies;
  return (search.filter().triggers || !bodies.traits[body].trigger) &&
         search.sees(bodies.id(body), bodies.layering[body].layers);
}

VISVIVA_INLINE Vec3d BodyQueries::surface_velocity(std::uint32_t body, const Vec3d& position, const Vec3d& normal) const {
  const Bodies& bodies = state_.bodies;
  const Motion& motion = bodies.motion[body];
  const Vec3d velocity = motion.velocity_at(position);
  if (!bodies.traits[body].conveys) return velocity;
  return velocity + reject(rotate(motion.pose.rotation, bodies.extras(body).surface_velocity), normal);
}

void BodyQueries::cast_ray(const Vec3d& origin, const Vec3d& direction, HitSearch& search) const {
  const Bodies& bodies = state_.bodies;
  const auto visit = [&](std::uint32_t body) {
    if (!sees(search, body)) return search.range();
    const auto add = [&](const RayEntry& entry) {
      if (RawHit* hit = search.admit({entry.distance, bodies.id(body), entry.part, entry.triangle})) {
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
  broad_phase_.trace({origin, direction}, search.range(), filter.static_objects, filter.moving_objects, visit);
}

}  // namespace visviva::detail
