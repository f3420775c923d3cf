#include "molecules/molecule_state.hpp"

#include <numeric>
#include <string>
#include <utility>

#include "base/random.hpp"
#include "molecules/lattice.hpp"
#include "molecules/molecules_fields.hpp"
#include "molecules/pair_survey.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

void stretch_with_box(MoleculesDef& def, const MoleculeState& former) {
  const PeriodicBox& old = former.field->box;
  const Atoms& atoms = former.atoms;
  if (!old.exists() || !def.box || raw(*def.box) == old.size() || def.atoms.size() != atoms.size()) return;
  for (std::uint32_t slot = 0; slot < atoms.size(); ++slot)
    if (!(raw(def.atoms[atoms.id[slot]].position) == atoms.position[slot])) return;
  const Vec3d size = raw(*def.box);
  const Vec3d factor{size.x / old.size().x, size.y / old.size().y, size.z / old.size().z};
  for (AtomDef& atom : def.atoms)
    atom.position = def.origin + with_unit<Length>(scale(raw(atom.position) - old.origin(), factor));
}

Atoms atoms_of(const MoleculesDef& def) {
  Atoms atoms;
  atoms.id.resize(def.atoms.size());
  std::iota(atoms.id.begin(), atoms.id.end(), 0U);
  atoms.position.reserve(def.atoms.size());
  atoms.velocity.reserve(def.atoms.size());
  for (const AtomDef& atom : def.atoms) {
    atoms.position.push_back(raw(atom.position));
    atoms.velocity.push_back(raw(atom.velocity));
  }
  atoms.listed_at = atoms.position;
  return atoms;
}

void draw_velocities(MoleculeState& state, double temperature) {
  std::vector<Vec3d>& velocities = state.atoms.velocity;
  for (std::uint32_t atom = 0; atom < velocities.size(); ++atom) {
    RandomStream random(state.field->def.seed, 0, atom);
    velocities[atom] = state.allowed(random.normal_vector()) * (1 / std::sqrt(state.mass_at(atom)));
  }
  const BulkMotion motion = state.motion();
  const double drawn = state.temperature(motion);
  const double factor = drawn > 0 ? std::sqrt(temperature / drawn) : 0;
  for (Vec3d& velocity : velocities) velocity = (velocity - motion.velocity()) * factor;
}

}  // namespace

BulkMotion MoleculeState::motion(std::uint32_t first, std::uint32_t end) const {
  BulkMotion sum;
  for (std::uint32_t slot = first; slot < end; ++slot) sum.add(mass_at(slot), atoms.velocity[slot]);
  return sum;
}

double MoleculeState::temperature(const BulkMotion& of_all) const {
  return atoms.size() > 1 ? 2 * of_all.thermal_energy() / (degrees_of_freedom() * field->boltzmann) : 0;
}

MoleculesDef MoleculeState::definition() const {
  MoleculesDef def = field->def;
  def.thermostat = bath.def;
  def.atoms.resize(atoms.size());
  for (std::uint32_t slot = 0; slot < atoms.size(); ++slot) {
    def.atoms[atoms.id[slot]] = {def.species[atoms.species[slot]].name, with_unit<Length>(atoms.position[slot]),
                                 with_unit<Speed>(atoms.velocity[slot])};
  }
  return def;
}

void MoleculeState::set_thermostat(std::optional<ThermostatDef> def) {
  validation::check(def, {}, {.name = "thermostat"});
  if (def && !def->temperature) {
    const double present = temperature(motion());
    if (present == 0)
      throw Error("thermostat.temperature is missing, and the atoms have none to keep", "thermostat.temperature");
    def->temperature = from_si<Temperature>(present);
  }
  if (def && def->type == ThermostatType::NoseHoover) {
    if (def->temperature == Temperature{})
      throw Error("thermostat.temperature must be above zero for nose-hoover; langevin can cool to zero",
                  "thermostat.temperature");
  } else {
    bath.frictions = {};
  }
  bath.def = def;
}

MoleculeState make_state(MoleculesDef def, bool flat, const SimdTarget& simd, const MoleculeState* former) {
  validate(def);
  if (former != nullptr) stretch_with_box(def, *former);
  expand_lattice(def);
  if (def.atoms.empty()) throw Error("there are no atoms; give a lattice, or atoms from a list or a file", "atoms");
  if (def.atoms.size() > most_atoms)
    throw Error("atoms may number " + std::to_string(most_atoms) + " at most", "atoms");

  const std::optional<Temperature> temperature = def.temperature;
  std::optional<ThermostatDef> thermostat = def.thermostat;
  MoleculeState state{.atoms = atoms_of(def), .bath = former != nullptr ? former->bath : HeatBath{}, .flat = flat};
  state.field = std::make_shared<const ForceField>(std::move(def));
  state.atoms.species = state.field->species;
  check_spacing(simd, *state.field, state.atoms);
  for (Vec3d& velocity : state.atoms.velocity) velocity = state.allowed(velocity);
  if (temperature) draw_velocities(state, to_si(*temperature));
  if (thermostat && !thermostat->temperature) thermostat->temperature = temperature;
  state.set_thermostat(thermostat);
  return state;
}

}  // namespace visviva::detail
