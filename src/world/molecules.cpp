#include "visviva/molecules.hpp"

#include "visviva/world.hpp"
#include "world/handles.hpp"
#include "world/molecules_feature.hpp"

namespace visviva {

using namespace detail;

Molecules World::add_molecules(const MoleculesDef& /*def*/) { throw Error("not implemented"); }
void World::remove(const Molecules& molecules) {
  state().features.molecule_sets->slots().give_back(release(state(), molecules));
}
Molecules World::molecules(ObjectId id) const { return find_handle<Molecules, ObjectKind::Molecules>(state(), id); }
Molecules World::molecules(std::string_view name) const { return molecules(state().common.names.require(name)); }
std::vector<Molecules> World::molecule_sets() const { return all_handles<Molecules, ObjectKind::Molecules>(state()); }

bool Molecules::exists() const { return world_of(*this) != nullptr; }
MoleculesDef Molecules::definition() const { return {.name = name()}; }
void Molecules::redefine(const MoleculesDef& /*def*/) const { throw Error("not implemented"); }
std::string Molecules::name() const { return Target(*this).world->common.names.of(id()); }

}  // namespace visviva
