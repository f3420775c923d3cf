#include "visviva/interaction.hpp"

#include "visviva/world.hpp"
#include "world/handles.hpp"
#include "world/interaction_feature.hpp"

namespace visviva {

using namespace detail;

Interaction World::add_interaction(const InteractionDef& /*def*/) { throw Error("not implemented"); }
void World::remove(const Interaction& interaction) {
  state().features.interactions->slots().give_back(release(state(), interaction));
}
Interaction World::interaction(ObjectId id) const {
  return find_handle<Interaction, ObjectKind::Interaction>(state(), id);
}
Interaction World::interaction(std::string_view name) const { return interaction(state().common.names.require(name)); }
std::vector<Interaction> World::interactions() const {
  return all_handles<Interaction, ObjectKind::Interaction>(state());
}

bool Interaction::exists() const { return world_of(*this) != nullptr; }
InteractionDef Interaction::definition() const { return {.name = name()}; }
void Interaction::redefine(const InteractionDef& /*def*/) const { throw Error("not implemented"); }
std::string Interaction::name() const { return Target(*this).world->common.names.of(id()); }

}  // namespace visviva
