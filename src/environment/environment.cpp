#include "environment/environment.hpp"

#include <limits>
#include <utility>

#include "environment/environment_fields.hpp"
#include "units/raw.hpp"

namespace visviva::detail {

Water::Water(WaterDef given)
    : def(std::move(given)), low(uniform(-std::numeric_limits<double>::infinity())), high(-low) {
  validate(def);
  if (!def.bounds) return;
  const Vec3d first = raw((*def.bounds)[0]);
  const Vec3d second = raw((*def.bounds)[1]);
  if (first == second) throw Error("bounds has the same corner twice; leave it out for water without end", "bounds");
  for (double Vec3d::* axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
    if (first.*axis == second.*axis) continue;
    low.*axis = std::min(first.*axis, second.*axis);
    high.*axis = std::max(first.*axis, second.*axis);
  }
}

void Environment::hash(Hasher& hasher) const {
  if (air) {
    const AirSample ground = air->at(0);
    hasher.add(ground.temperature, ground.pressure, ground.density, to_si(air->definition().altitude),
               air->definition().density.has_value(), air->wind());
  }
  for (const auto& [def, low, high] : waters)
    hasher.add(to_si(def.level), to_si(def.density), to_si(def.viscosity), raw(def.current), def.damping_ratio, low,
               high);
}

}  // namespace visviva::detail
