#include "dynamics/body_queries.hpp"

#include "collision/ray_cast.hpp"
#include "geometry/shape_data.hpp"

namespace visviva::detail {

std::optional<RawHit> BodyQueries::cast(const RawRay& ray) const {
  const Bodies& bodies = state_.bodies;
  std::optional<RawHit> nearest;
  broad_phase_.trace(ray.origin, ray.direction, ray.range, [&](std::uint32_t body) {
    const std::optional<RayEntry> entry = cast_ray(data_of(bodies.shape[body])->convex, bodies.shape_pose[body], ray);
    // The order of visits is arbitrary, so a tie goes to the lower body.
    if (entry && (!nearest || std::pair(entry->distance, body) < std::pair(nearest->distance, nearest->object.index)))
      nearest = {.object = bodies.id(body),
                 .distance = entry->distance,
                 .position = ray.origin + ray.direction * entry->distance,
                 .normal = entry->normal};
    return nearest ? nearest->distance : ray.range;
  });
  return nearest;
}

Vec3d BodyQueries::velocity_at(const RawHit& hit) const {
  return state_.bodies.motion[hit.object.index].velocity_at(hit.position);
}

}  // namespace visviva::detail
