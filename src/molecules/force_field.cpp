#include "molecules/force_field.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <numeric>
#include <utility>

#include "base/spelling.hpp"
#include "molecules/elements.hpp"
#include "units/raw.hpp"
#include "visviva/units.hpp"

namespace visviva::detail {
namespace {

/// The table of laws grows as the square of this.
constexpr std::size_t most_species = 1000;

std::string quoted(const std::string& name) { return '"' + name + '"'; }

template <class Q>
std::optional<double> first_of(const std::optional<Q>& best, const std::optional<Q>& otherwise) {
  if (best) return to_si(*best);
  return otherwise ? std::optional(to_si(*otherwise)) : std::nullopt;
}

double mass_of(const SpeciesDef& species, const MoleculesDef& def) {
  if (const auto given = first_of(species.mass, def.mass)) return *given;
  if (def.reduced_units) return 1;
  if (const auto known = element_mass(species.name)) return to_si(*known);
  throw Error("mass is missing, and species " + quoted(species.name) +
                  R"( is no chemical element; give one, such as "39.948 Da", or set reduced_units = true)",
              "mass");
}

/// Refuses the keys of the other type of potential.
template <class Def>
void check_keys(PotentialType type, const Def& def, const std::string& field) {
  if (type == PotentialType::Morse && def.sigma)
    throw Error(field + " has sigma, but a Morse potential takes rest_length and alpha", field);
  if constexpr (requires { def.alpha; }) {
    if (type == PotentialType::LennardJones && (def.rest_length || def.alpha))
      throw Error(field + " has rest_length or alpha, but a Lennard-Jones potential takes sigma", field);
  }
}

PairLaw make_law(const PotentialDef& potential, const SpeciesDef& a, const SpeciesDef& b, const SpeciesPairDef& pair,
                 bool reduced_units) {
  const auto need = [&](const std::optional<double>& value, const std::string& key, bool has_unit_value) {
    if (value || (reduced_units && has_unit_value)) return value.value_or(1);
    throw Error("potential." + key + " is missing, which " + quoted(a.name) + " and " + quoted(b.name) + " need",
                "potential." + key);
  };
  const auto epsilon = [&](const SpeciesDef& one) {
    return need(first_of(one.epsilon, potential.epsilon), "epsilon", true);
  };
  const auto sigma = [&](const SpeciesDef& one) { return need(first_of(one.sigma, potential.sigma), "sigma", true); };

  PairLaw law{.type = potential.type};
  law.epsilon = pair.epsilon ? to_si(*pair.epsilon) : std::sqrt(epsilon(a) * epsilon(b));
  if (law.type == PotentialType::LennardJones) {
    law.size = pair.sigma ? to_si(*pair.sigma) : (sigma(a) + sigma(b)) / 2;
    law.cutoff = 2.5 * law.size;
  } else {
    law.size = need(first_of(pair.rest_length, potential.rest_length), "rest_length", false);
    law.alpha = need(first_of(pair.alpha, potential.alpha), "alpha", false);
    law.cutoff = law.size + 6 / law.alpha;
    // The force goes as exp(2 alpha rest_length), which must fit a float.
    if (law.alpha * law.size > 35)
      throw Error("potential.alpha times rest_length must be at most 35; check their units", "potential.alpha");
  }
  law.cutoff = first_of(pair.cutoff, potential.cutoff).value_or(law.cutoff);
  if (law.cutoff > 1e4 * law.size || law.cutoff < 0.1 * law.size) {
    throw Error("potential.cutoff = " + length_text(law.cutoff, reduced_units) +
                    " is out of all proportion to atoms of " + length_text(law.size, reduced_units) +
                    "; it is a length, and not a multiple of sigma",
                "potential.cutoff");
  }
  const PairEnergy edge = law.plain(square(law.cutoff));
  if (potential.shift || potential.force_shift) law.energy_shift = edge.energy;
  if (potential.force_shift) law.force_shift = edge.virial / law.cutoff;
  return law;
}

template <class Def>
std::map<std::string, std::uint32_t> index_by_name(const std::vector<Def>& defs, const std::string& field) {
  std::map<std::string, std::uint32_t> indices;
  for (const Def& def : defs) {
    if (def.name.empty()) throw Error(field + " has one with no name", field);
    if (!indices.try_emplace(def.name, size_of(indices)).second)
      throw Error(field + " has " + quoted(def.name) + " twice", field);
  }
  return indices;
}

template <class Def>
[[noreturn]] void reject_name(const std::string& name, const std::vector<Def>& defs, const char* noun,
                              const std::string& field) {
  std::vector<std::string_view> names(defs.size());
  std::ranges::transform(defs, names.begin(), &Def::name);
  throw Error(field + " has " + quoted(name) + ", which is not a " + noun + did_you_mean(name, names), field);
}

}  // namespace

PeriodicBox box_of(const MoleculesDef& def) {
  if (!def.box) return {};
  const Vec3d size = raw(*def.box);
  const auto [x, y, z] = def.periodic;
  return {raw(def.origin), size, {x ? size.x : 0, y ? size.y : 0, z ? size.z : 0}};
}

std::string length_text(double length, bool reduced_units) {
  const bool atomic = !reduced_units && length < 1e-6;
  std::array<char, 32> digits{};
  const double number = atomic ? length / to_si(units::angstrom) : length;
  std::string text(
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 6).ptr);
  if (reduced_units) return text;
  return text + (atomic ? " Å" : " m");
}

ForceField::ForceField(MoleculesDef given)
    : def(std::move(given)), box(box_of(def)), boltzmann(def.reduced_units ? 1 : to_si(units::boltzmann_constant)) {
  list_species();
  make_laws();
  make_bonds();
  // The best for a dense liquid.
  constexpr double usual_skin = 0.16;
  skin = std::min(def.skin ? to_si(*def.skin) : usual_skin * cutoff, cutoff);
  longest_stride = cutoff;
  // With only bonds there is no cutoff to go by, and free atoms may go as fast as they like.
  if (laws.empty()) {
    for (const BondEnd& end : bond_ends)
      if (end.stiffness > 0) longest_stride = std::max(longest_stride, end.rest_length * 100);
    if (longest_stride == 0) longest_stride = 1e40;
    if (!bond_ends.empty()) longest_stride = std::min(longest_stride, box.half_width() / 2);
  }
  def.name.clear();
  def.atoms = std::vector<AtomDef>();
  def.temperature.reset();
  def.thermostat.reset();
}

void ForceField::list_species() {
  std::map<std::string, std::uint32_t> indices = index_by_name(def.species, "species");
  const std::string usual = def.species.empty() ? "X" : def.species.front().name;
  species.reserve(def.atoms.size());
  for (const AtomDef& atom : def.atoms) {
    const auto [entry, is_new] = indices.try_emplace(atom.species.empty() ? usual : atom.species, size_of(indices));
    if (is_new) def.species.push_back({.name = entry->first});
    species.push_back(entry->second);
  }
  if (def.species.size() > most_species)
    throw Error("species may number " + std::to_string(most_species) + " at most", "species");
  masses.reserve(def.species.size());
  for (const SpeciesDef& one : def.species) masses.push_back(mass_of(one, def));
  populations.resize(def.species.size());
  for (const std::uint32_t kind : species) ++populations[kind];
}

std::uint32_t ForceField::species_called(const std::string& name, const char* field) const {
  const auto found = std::ranges::find(def.species, name, &SpeciesDef::name);
  if (found == def.species.end()) reject_name(name, def.species, "species", field);
  return static_cast<std::uint32_t>(found - def.species.begin());
}

void ForceField::make_laws() {
  if (!def.potential) {
    if (!def.pairs.empty()) throw Error("pairs need a potential, whose values they replace", "pairs");
    return;
  }
  const PotentialDef& potential = *def.potential;
  check_keys(potential.type, potential, "potential");
  for (const SpeciesDef& one : def.species) check_keys(potential.type, one, "species");
  if (potential.tail_correction && (!box.exists() || !(box.period() == box.size())))
    throw Error("potential.tail_correction needs a box that repeats along all axes", "potential.tail_correction");

  const std::size_t count = species_count();
  const SpeciesPairDef none;
  std::vector<const SpeciesPairDef*> rules(count * count, &none);
  for (const SpeciesPairDef& pair : def.pairs) {
    check_keys(potential.type, pair, "pairs");
    const std::size_t a = species_called(pair.between[0], "pairs");
    const std::size_t b = species_called(pair.between[1], "pairs");
    if (rules[a * count + b] != &none)
      throw Error("pairs has " + quoted(pair.between[0]) + " and " + quoted(pair.between[1]) + " twice", "pairs");
    rules[a * count + b] = rules[b * count + a] = &pair;
  }
  laws.reserve(rules.size());
  for (std::size_t i = 0; i < rules.size(); ++i) {
    laws.push_back(make_law(potential, def.species[i / count], def.species[i % count], *rules[i], def.reduced_units));
    if (potential.tail_correction) {
      const double pairs_per_volume = 0.5 * populations[i / count] * populations[i % count] / box.volume();
      const PairEnergy integral = laws.back().tail();
      tail += {integral.energy * pairs_per_volume, integral.virial * pairs_per_volume};
    }
    cutoff = std::max(cutoff, laws.back().cutoff);
    if (box.allows(cutoff)) continue;
    const std::string field = rules[i]->cutoff ? "pairs.cutoff" : "potential.cutoff";
    throw Error(field + " = " + length_text(cutoff, def.reduced_units) + " is more than half the box, " +
                    length_text(box.half_width(), def.reduced_units) +
                    ", so atoms would meet twice; shorten it or enlarge the box",
                field);
  }
}

void ForceField::make_bonds() {
  const std::map<std::string, std::uint32_t> types = index_by_name(def.bond_types, "bond_types");
  if (def.bonds.empty()) return;
  const auto reject = [&](const BondDef& bond, const std::string& complaint) {
    throw Error("bonds[" + std::to_string(&bond - def.bonds.data()) + "] " + complaint, "bonds");
  };
  first_bond_end.resize(species.size() + 1);
  for (const BondDef& bond : def.bonds) {
    if (bond.between[0] == bond.between[1]) reject(bond, "joins an atom to itself");
    for (const std::uint32_t atom : bond.between) {
      if (atom >= species.size())
        reject(bond,
               "has atom " + std::to_string(atom) + ", but they go from 0 to " + std::to_string(species.size() - 1));
      ++first_bond_end[atom];
    }
  }
  // Each is now where its atom's bonds end, and steps back to where they begin.
  std::partial_sum(first_bond_end.begin(), first_bond_end.end(), first_bond_end.begin());
  bond_ends.resize(2 * def.bonds.size());
  const BondTypeDef untyped;
  for (BondDef& bond : def.bonds) {
    const auto found = types.find(bond.type);
    if (found == types.end() && !bond.type.empty()) reject_name(bond.type, def.bond_types, "bond type", "bonds");
    const BondTypeDef& type = found == types.end() ? untyped : def.bond_types[found->second];
    const auto [a, b] = bond.between;
    if (!bond.rest_length && !type.rest_length)
      bond.rest_length = from_si<Length>(length(box.shortest(raw(def.atoms[a].position - def.atoms[b].position))));
    const double stiffness = first_of(bond.stiffness, type.stiffness).value_or(0);
    const double rest_length = first_of(bond.rest_length, type.rest_length).value_or(0);
    if (stiffness > 0 && !box.allows(rest_length)) reject(bond, "is longer than half the box");
    bond_ends[--first_bond_end[a]] = {b, stiffness, rest_length};
    bond_ends[--first_bond_end[b]] = {a, stiffness, rest_length};
  }
}

std::optional<double> ForceField::shortest_period() const {
  double fastest = 0;  // ω²
  const auto vibrate = [&](double stiffness, std::size_t a, std::size_t b) {
    fastest = std::max(fastest, stiffness * (1 / masses[a] + 1 / masses[b]));
  };
  for (std::size_t i = 0; i < laws.size(); ++i) vibrate(laws[i].stiffness(), i / masses.size(), i % masses.size());
  for (std::uint32_t atom = 0; atom < species.size(); ++atom)
    for (const BondEnd& end : bonds_of(atom)) vibrate(end.stiffness, species[atom], species[end.other]);
  return fastest > 0 ? std::optional(2 * half_turn / std::sqrt(fastest)) : std::nullopt;
}

}  // namespace visviva::detail
