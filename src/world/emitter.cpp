#include "visviva/emitter.hpp"

#include "visviva/world.hpp"
#include "world/emitter_feature.hpp"
#include "world/handles.hpp"

namespace visviva {

using namespace detail;

Emitter World::add_emitter(const EmitterDef& /*def*/) { throw Error("not implemented"); }
void World::remove(const Emitter& emitter) { state().features.emitters->slots().give_back(release(state(), emitter)); }
Emitter World::emitter(ObjectId id) const { return find_handle<Emitter, ObjectKind::Emitter>(state(), id); }
Emitter World::emitter(std::string_view name) const { return emitter(state().common.names.require(name)); }
std::vector<Emitter> World::emitters() const { return all_handles<Emitter, ObjectKind::Emitter>(state()); }

bool Emitter::exists() const { return world_of(*this) != nullptr; }
EmitterDef Emitter::definition() const { return {.name = name()}; }
void Emitter::redefine(const EmitterDef& /*def*/) const { throw Error("not implemented"); }
std::string Emitter::name() const { return Target(*this).world->common.names.of(id()); }

}  // namespace visviva
