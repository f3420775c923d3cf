#include "ballistics/launch.hpp"

#include "schema/validate.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

Sky sky_of(const FlightConditions& conditions, const std::optional<Atmosphere>& air) {
  validation::check(conditions.gravity, range::plus_or_minus(1e15), {.name = "gravity"});
  return {raw(conditions.gravity), air ? &*air : nullptr, conditions.plane ? xy_plane_locks : Locks{}};
}

}  // namespace

Launch::Launch(const ProjectileDef& def, const FlightConditions& conditions)
    : airframe_(def),
      air_(conditions.air),
      flight_(airframe_, sky_of(conditions, air_), raw(def.spin)),
      start_{0, raw(def.position), flight_.locked().drop(raw(def.velocity))} {}

std::optional<Moment> Launch::fly(const Vec3d& velocity, double time) const {
  Course course(flight_, {0, start_.position, velocity});
  return course.run_to(time) ? std::optional(course.now()) : std::nullopt;
}

FlightState to_flight_state(const Moment& moment) {
  return {from_si<Time>(moment.time), with_unit<Length>(moment.position), with_unit<Speed>(moment.velocity)};
}

}  // namespace visviva::detail
