#include "visviva/flying_projectile.hpp"

#include "units/raw.hpp"
#include "visviva/trajectory.hpp"
#include "visviva/world.hpp"
#include "world/handles.hpp"
#include "world/projectile_feature.hpp"

namespace visviva {

using namespace detail;

namespace {

struct ProjectileTarget : Target {
  explicit ProjectileTarget(const FlyingProjectile& projectile) : Target(projectile) {}

  [[nodiscard]] ProjectileFeature& projectiles() const { return *world->features.projectiles; }
  [[nodiscard]] const ProjectileState& state() const { return projectiles()[index]; }
};

}  // namespace

FlightConditions flight_conditions(const World& world) {
  const WorldDef def = world.definition();
  return {def.gravity, world.air(), def.plane};
}

FlyingProjectile World::add_projectile(const ProjectileDef& def) {
  const DefaultFloatMode mode;
  WorldState& world = state();
  world.common.names.check(def.name);
  const ProjectileId id = world.features.projectiles->add(def, world.new_serial());
  world.common.names.set(id, def.name);
  return make_handle<FlyingProjectile>(world, id);
}

void World::remove(const FlyingProjectile& projectile) {
  state().features.projectiles->remove(release(state(), projectile));
}
FlyingProjectile World::projectile(ObjectId id) const {
  return find_handle<FlyingProjectile, ObjectKind::Projectile>(state(), id);
}
FlyingProjectile World::projectile(std::string_view name) const {
  return projectile(state().common.names.require(name));
}
std::vector<FlyingProjectile> World::projectiles() const {
  return all_handles<FlyingProjectile, ObjectKind::Projectile>(state());
}

bool FlyingProjectile::exists() const { return world_of(*this) != nullptr; }

ProjectileDef FlyingProjectile::definition() const {
  const ProjectileTarget projectile(*this);
  ProjectileDef def = projectile.projectiles().definition(projectile.index);
  def.name = name();
  return def;
}

void FlyingProjectile::redefine(const ProjectileDef& def) const {
  const ProjectileTarget projectile(*this);
  projectile.world->common.names.check(def.name, id());
  projectile.projectiles().redefine(projectile.index, def);
  projectile.world->common.names.set(id(), def.name);
}

std::string FlyingProjectile::name() const { return Target(*this).world->common.names.of(id()); }
Mass FlyingProjectile::mass() const { return ProjectileTarget(*this).state().build->def.mass; }
std::uint64_t FlyingProjectile::user_data() const { return ProjectileTarget(*this).state().build->def.user_data; }
Vector3<Length> FlyingProjectile::position() const {
  return with_unit<Length>(ProjectileTarget(*this).state().position);
}
Vector3<Speed> FlyingProjectile::velocity() const { return with_unit<Speed>(ProjectileTarget(*this).state().velocity); }
Vector3<AngularSpeed> FlyingProjectile::spin() const {
  return with_unit<AngularSpeed>(ProjectileTarget(*this).state().spin);
}

Vector3<Length> FlyingProjectile::interpolated_position() const {
  const ProjectileTarget projectile(*this);
  const CommonState& common = projectile.world->common;
  const ProjectileState& state = projectile.state();
  const double share = std::min(common.clock.leftover / to_si(common.def.step), 1.0);
  return with_unit<Length>(state.last_position + (state.position - state.last_position) * share);
}

std::optional<ObjectId> FlyingProjectile::lodged_in() const {
  const ProjectileTarget projectile(*this);
  return projectile.projectiles().lodged_in(projectile.index);
}

}  // namespace visviva
