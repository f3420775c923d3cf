#include "visviva/interaction.hpp"

#include <utility>

#include "visviva/world.hpp"
#include "world/handles.hpp"
#include "world/interaction_feature.hpp"
#include "world/settled.hpp"

namespace visviva {

using namespace detail;

Interaction World::add_interaction(const InteractionDef& def) {
  const DefaultFloatMode mode;
  WorldState& world = state();
  Interactions& all = world.features.interactions->all;
  world.common.names.check(def.name);
  const std::uint32_t index = all.add(settled(def), world.new_serial());
  const InteractionId id{index, all.slots.generation(index)};
  world.common.names.set(id, def.name);
  return make_handle<Interaction>(world, id);
}

Interaction World::set_force_law(const std::string& name, ForceLaw law) {
  if (!law) throw Error("law must be a function; to end a law, remove its interaction", "law");
  Interactions& all = state().features.interactions->all;
  const std::optional<ObjectId> known = find(name);
  if (known && (known->kind != ObjectKind::Interaction || !all[known->index].is_law()))
    throw Error("\"" + name + "\" is not an interaction of type law", "name");
  Interaction result = known ? interaction(*known) : add_interaction({.name = name, .type = InteractionType::Law});
  all.attach(result.id().index, std::move(law));
  return result;
}

void World::remove(const Interaction& interaction) {
  state().features.interactions->all.remove(release(state(), interaction));
}
Interaction World::interaction(ObjectId id) const {
  return find_handle<Interaction, ObjectKind::Interaction>(state(), id);
}
Interaction World::interaction(std::string_view name) const { return interaction(state().common.names.require(name)); }
std::vector<Interaction> World::interactions() const {
  return all_handles<Interaction, ObjectKind::Interaction>(state());
}

bool Interaction::exists() const { return world_of(*this) != nullptr; }
InteractionDef Interaction::definition() const {
  return Target(*this).world->features.interactions->all[id().index].def;
}

void Interaction::redefine(const InteractionDef& def) const {
  const Target target(*this);
  target.world->common.names.check(def.name, id());
  target.world->features.interactions->all.redefine(target.index, settled(def));
  target.world->common.names.set(id(), def.name);
}

std::string Interaction::name() const { return definition().name; }
std::uint64_t Interaction::user_data() const { return definition().user_data; }

Energy Interaction::potential_energy() const {
  const Target target(*this);
  return from_si<Energy>(target.world->features.interactions->totals(target.index, {}).potential_energy);
}

}  // namespace visviva
