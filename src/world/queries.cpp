#include "units/raw.hpp"
#include "visviva/world.hpp"
#include "world/world_state.hpp"

namespace visviva {

using namespace detail;

std::optional<RayHit> World::cast_ray(const Ray& ray) const {
  const DefaultFloatMode mode;
  if (is_zero(checked(ray.direction, "direction"))) throw Error("direction must not be zero", "direction");
  if (!(to_si(ray.range) >= 0)) throw Error("range must not be negative", "range");
  const std::optional<RawHit> hit = cast_at_all(
      state().query_sources(), {checked(ray.origin, "origin"), raw(direction(ray.direction)), to_si(ray.range)});
  if (!hit) return std::nullopt;
  return RayHit{hit->object,
                hit->part,
                {hit->barycentric[0], hit->barycentric[1]},
                from_si<Length>(hit->distance + 0.0),
                with_unit<Length>(hit->position),
                with_unit<double>(hit->normal),
                with_unit<Speed>(hit->source->velocity_at(*hit))};
}

}  // namespace visviva
