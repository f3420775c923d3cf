#include "visviva/flying_projectile.hpp"

#include "visviva/world.hpp"
#include "world/handles.hpp"
#include "world/projectile_feature.hpp"

namespace visviva {

using namespace detail;

FlyingProjectile World::add_projectile(const ProjectileDef& /*def*/) { throw Error("not implemented"); }
void World::remove(const FlyingProjectile& projectile) {
  state().features.projectiles->slots().give_back(release(state(), projectile));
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
ProjectileDef FlyingProjectile::definition() const { return {.name = name()}; }
void FlyingProjectile::redefine(const ProjectileDef& /*def*/) const { throw Error("not implemented"); }
std::string FlyingProjectile::name() const { return Target(*this).world->common.names.of(id()); }
Vector3<Length> FlyingProjectile::position() const { return definition().position; }
Vector3<Speed> FlyingProjectile::velocity() const { return definition().velocity; }

}  // namespace visviva
