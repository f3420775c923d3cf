#include "world/molecules_feature.hpp"

#include <utility>

#include "base/float_mode.hpp"
#include "molecules/molecule_drawing.hpp"
#include "molecules/molecules_fields.hpp"
#include "world/features.hpp"

namespace visviva::detail {
namespace {

struct Saved {
  bool flat;
  SlotPool slots;
  std::vector<MoleculeState> states;
};

}  // namespace

template <>
FeaturePointer<MoleculesFeature>::FeaturePointer(Features& features)
    : feature_(std::make_unique<MoleculesFeature>(features.simd)) {}

void MoleculesFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<MoleculesDef>()); }

void MoleculesFeature::configure(const WorldDef& def) {
  flat_ = def.plane.has_value();
  slots_.live().for_each([&](std::uint32_t index) { (*this)[index].set_flat(flat_); });
}

std::size_t MoleculesFeature::workload() const {
  // An atom takes a fraction of the time of a body.
  constexpr std::size_t atoms_per_item = 4;
  std::size_t atoms = 0;
  slots_.live().for_each([&](std::uint32_t index) { atoms += (*this)[index].state().atoms.size(); });
  return atoms / atoms_per_item;
}

void MoleculesFeature::step(double dt, Team& team, std::vector<Event>& events) {
  for (std::uint32_t index = 0; index < systems_.size(); ++index) {
    if (!systems_[index] || systems_[index]->step(dt, team)) continue;
    events.push_back({.type = EventType::Diverge, .a = id(index)});
    remove(index);
  }
}

std::shared_ptr<const void> MoleculesFeature::save() const {
  auto saved = std::make_shared<Saved>(Saved{flat_, slots_, std::vector<MoleculeState>(systems_.size())});
  slots_.live().for_each([&](std::uint32_t index) { saved->states[index] = (*this)[index].state(); });
  return saved;
}

void MoleculesFeature::restore(const void* saved) {
  const Saved& from = *static_cast<const Saved*>(saved);
  const DefaultFloatMode mode;
  flat_ = from.flat;
  slots_ = from.slots;
  systems_.clear();
  systems_.resize(from.states.size());
  slots_.live().for_each(
      [&](std::uint32_t index) { systems_[index] = std::make_unique<MoleculeSystem>(simd_, from.states[index]); });
}

void MoleculesFeature::hash(Hasher& hasher) const {
  slots_.live().for_each([&](std::uint32_t index) {
    const MoleculeState& state = (*this)[index].state();
    const auto& [first, second, third] = state.bath.frictions;
    hasher.add(index, slots_.generation(index), state.field->box.size(), state.bath.temperature(), state.bath.steps,
               first, second, third);
    const Atoms& atoms = state.atoms;
    for (std::uint32_t slot = 0; slot < atoms.size(); ++slot)
      hasher.add(atoms.id[slot], state.mass_at(slot), atoms.position[slot], atoms.velocity[slot]);
  });
}

Totals MoleculesFeature::totals(std::uint32_t index, const Vec3d& about) const {
  const MoleculeState& state = (*this)[index].state();
  Totals sum{.potential_energy = (*this)[index].energy().energy};
  for (std::uint32_t slot = 0; slot < state.atoms.size(); ++slot)
    sum += Totals::of_mass(state.mass_at(slot), state.atoms.position[slot], state.atoms.velocity[slot], {}, about);
  return sum;
}

void MoleculesFeature::draw(std::vector<DebugLine>& lines) const {
  Drawing drawing;
  slots_.live().for_each([&](std::uint32_t index) { draw_molecules((*this)[index].state(), id(index), drawing); });
  for (const DrawnLines& drawn : drawing.lines)
    for (const auto& [from, to] : drawn.lines) lines.push_back({drawn.object, from, to});
}

void MoleculesFeature::depict(Drawing& drawing) const {
  slots_.live().for_each([&](std::uint32_t index) {
    const MoleculeState& state = (*this)[index].state();
    draw_molecules(state, id(index), drawing);
    const auto plot = [&](const char* name, auto value) {
      drawing.series.push_back({.name = name, .value = value, .object = id(index)});
      if (state.field->def.reduced_units) drawing.series.back().value = to_si(value);
    };
    plot("temperature", from_si<Temperature>(state.temperature(state.motion())));
    if (const std::optional<double> pressure = (*this)[index].pressure())
      plot("pressure", from_si<Pressure>(*pressure));
  });
}

MoleculesId MoleculesFeature::add(const MoleculesDef& def, std::uint64_t serial) {
  auto system = std::make_unique<MoleculeSystem>(simd_, make_state(def, flat_, simd_, nullptr));
  const std::uint32_t index = slots_.take(serial);
  grow_to(systems_, index) = std::move(system);
  return id(index);
}

void MoleculesFeature::redefine(std::uint32_t index, const MoleculesDef& def) {
  systems_[index] = std::make_unique<MoleculeSystem>(simd_, make_state(def, flat_, simd_, &(*this)[index].state()));
}

void MoleculesFeature::remove(std::uint32_t index) {
  systems_[index].reset();
  slots_.give_back(index);
}

}  // namespace visviva::detail
