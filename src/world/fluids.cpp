#include "dynamics/fluid_editor.hpp"
#include "dynamics/fluid_forces.hpp"
#include "units/raw.hpp"
#include "visviva/world.hpp"
#include "world/handles.hpp"

namespace visviva {

using namespace detail;

namespace {

RigidState& rigid_of(WorldState& world) { return world.features.rigid.system.state(); }

}  // namespace

void World::set_air(const std::optional<AirDef>& def) {
  const DefaultFloatMode mode;
  detail::set_air(rigid_of(state()), def);
}

std::optional<AirDef> World::air() const {
  const std::optional<Atmosphere>& air = rigid_of(state()).environment->air;
  return air ? std::optional(air->definition()) : std::nullopt;
}

AirState World::air_at(const Vector3<Length>& position) const {
  const DefaultFloatMode mode;
  const RigidState& rigid = rigid_of(state());
  const double height = dot(checked(position, "position"), upward(rigid.settings.gravity));
  const std::optional<Atmosphere>& air = rigid.environment->air;
  return air ? air->state_at(height) : AirState{};
}

void World::set_water(const WaterDef& def) {
  const DefaultFloatMode mode;
  detail::set_water(rigid_of(state()), def);
}

void World::remove_water(std::string_view name) {
  const DefaultFloatMode mode;
  detail::remove_water(rigid_of(state()), name);
}

WaterDef World::water(std::string_view name) const { return water_named(rigid_of(state()), name).def; }

std::vector<WaterDef> World::waters() const {
  std::vector<WaterDef> defs;
  for (const Water& water : rigid_of(state()).environment->waters) defs.push_back(water.def);
  return defs;
}

Volume Body::submerged_volume() const {
  const Target body(*this);
  const RigidState& rigid = rigid_of(*body.world);
  const std::optional<Dip> dip =
      find_dip(rigid, body.index, rigid.bodies.motion[body.index].pose, upward(rigid.settings.gravity));
  return from_si<Volume>(dip ? dip->part.volume : 0);
}

}  // namespace visviva
