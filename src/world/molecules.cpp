#include "visviva/molecules.hpp"

#include "molecules/pair_survey.hpp"
#include "units/raw.hpp"
#include "visviva/world.hpp"
#include "world/handles.hpp"
#include "world/molecules_feature.hpp"

namespace visviva {

using namespace detail;

namespace {

struct MoleculesTarget : Target {
  explicit MoleculesTarget(const Molecules& molecules) : Target(molecules) {}

  [[nodiscard]] MoleculesFeature& sets() const { return *world->features.molecule_sets; }
  [[nodiscard]] MoleculeSystem& system() const { return sets()[index]; }
  [[nodiscard]] const MoleculeState& state() const { return system().state(); }
  [[nodiscard]] const Atoms& atoms() const { return state().atoms; }

  /// What `of_slot` gives for each atom, in the order of the definition.
  template <class Read>
  [[nodiscard]] auto by_id(const Read& of_slot) const {
    const std::vector<std::uint32_t>& ids = atoms().id;
    std::vector<decltype(of_slot(0U))> values(ids.size());
    for (std::uint32_t slot = 0; slot < ids.size(); ++slot) values[ids[slot]] = of_slot(slot);
    return values;
  }

  template <class Q>
  [[nodiscard]] std::vector<Vector3<Q>> vectors(const std::vector<Vec3d>& by_slot) const {
    return by_id([&](std::uint32_t slot) { return with_unit<Q>(by_slot[slot]); });
  }

  template <class Value>
  void set(Value AtomDef::* member, std::span<const Value> values, const std::string& field) const {
    if (values.size() != atoms().size()) throw Error("there must be as many " + field + " as atoms", field);
    MoleculesDef def = state().definition();
    for (std::size_t atom = 0; atom < values.size(); ++atom) def.atoms[atom].*member = values[atom];
    sets().redefine(index, def);
  }
};

}  // namespace

Molecules World::add_molecules(const MoleculesDef& def) {
  const DefaultFloatMode mode;
  WorldState& world = state();
  world.common.names.check(def.name);
  const MoleculesId id = world.features.molecule_sets->add(def, world.new_serial());
  world.common.names.set(id, def.name);
  return make_handle<Molecules>(world, id);
}

void World::remove(const Molecules& molecules) { state().features.molecule_sets->remove(release(state(), molecules)); }
Molecules World::molecules(ObjectId id) const { return find_handle<Molecules, ObjectKind::Molecules>(state(), id); }
Molecules World::molecules(std::string_view name) const { return molecules(state().common.names.require(name)); }
std::vector<Molecules> World::molecule_sets() const { return all_handles<Molecules, ObjectKind::Molecules>(state()); }

bool Molecules::exists() const { return world_of(*this) != nullptr; }

MoleculesDef Molecules::definition() const {
  MoleculesDef def = MoleculesTarget(*this).state().definition();
  def.name = name();
  return def;
}

void Molecules::redefine(const MoleculesDef& def) const {
  const MoleculesTarget set(*this);
  set.world->common.names.check(def.name, id());
  set.sets().redefine(set.index, def);
  set.world->common.names.set(id(), def.name);
}

std::string Molecules::name() const { return Target(*this).world->common.names.of(id()); }
std::uint64_t Molecules::user_data() const { return MoleculesTarget(*this).state().field->def.user_data; }
bool Molecules::reduced_units() const { return MoleculesTarget(*this).state().field->def.reduced_units; }
std::size_t Molecules::atom_count() const { return MoleculesTarget(*this).atoms().size(); }
Mass Molecules::mass() const { return from_si<Mass>(MoleculesTarget(*this).state().motion().mass); }

std::optional<Time> Molecules::suggested_step() const {
  const MoleculesTarget set(*this);
  const std::optional<double> period = set.state().field->shortest_period();
  return period ? std::optional(from_si<Time>(*period / 100)) : std::nullopt;
}

std::vector<Mass> Molecules::masses() const {
  const MoleculesTarget set(*this);
  return set.by_id([&](std::uint32_t slot) { return from_si<Mass>(set.state().mass_at(slot)); });
}

std::vector<Vector3<Length>> Molecules::positions() const {
  const MoleculesTarget set(*this);
  return set.vectors<Length>(set.atoms().position);
}

std::vector<Vector3<Length>> Molecules::wrapped_positions() const {
  const MoleculesTarget set(*this);
  const PeriodicBox& box = set.state().field->box;
  return set.by_id([&](std::uint32_t slot) { return with_unit<Length>(box.wrap(set.atoms().position[slot])); });
}

std::vector<Vector3<Speed>> Molecules::velocities() const {
  const MoleculesTarget set(*this);
  return set.vectors<Speed>(set.atoms().velocity);
}

std::vector<Vector3<Force>> Molecules::forces() const {
  const MoleculesTarget set(*this);
  return set.vectors<Force>(set.system().forces());
}

void Molecules::set_positions(std::span<const Vector3<Length>> positions) const {
  MoleculesTarget(*this).set(&AtomDef::position, positions, "positions");
}

void Molecules::set_velocities(std::span<const Vector3<Speed>> velocities) const {
  MoleculesTarget(*this).set(&AtomDef::velocity, velocities, "velocities");
}

Energy Molecules::kinetic_energy() const {
  return from_si<Energy>(MoleculesTarget(*this).state().motion().kinetic_energy);
}
Energy Molecules::potential_energy() const { return from_si<Energy>(MoleculesTarget(*this).system().energy().energy); }
Energy Molecules::virial() const { return from_si<Energy>(MoleculesTarget(*this).system().energy().virial); }
Energy Molecules::heat() const { return from_si<Energy>(MoleculesTarget(*this).state().bath.heat); }

Temperature Molecules::temperature() const {
  const MoleculesTarget set(*this);
  return from_si<Temperature>(set.state().temperature(set.state().motion()));
}

std::optional<Pressure> Molecules::pressure() const {
  const std::optional<double> pressure = MoleculesTarget(*this).system().pressure();
  return pressure ? std::optional(from_si<Pressure>(*pressure)) : std::nullopt;
}

std::vector<RadialBin> Molecules::radial_distribution(const RadialDistributionDef& def) const {
  const MoleculesTarget set(*this);
  return detail::radial_distribution(set.world->simd, *set.state().field, set.atoms(), set.state().flat, def);
}

void Molecules::set_thermostat(const std::optional<ThermostatDef>& thermostat) const {
  MoleculesTarget(*this).system().set_thermostat(thermostat);
}

}  // namespace visviva
