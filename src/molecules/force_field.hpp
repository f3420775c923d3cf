#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/pool.hpp"
#include "molecules/pair_law.hpp"
#include "molecules/periodic_box.hpp"

namespace visviva::detail {

/// A bond, as one of its two atoms sees it.
struct BondEnd {
  std::uint32_t other;
  double stiffness;
  double rest_length;
};

/// All about a set of atoms that stays the same from step to step, in raw SI.
struct ForceField {
  /// `given` is valid and has no lattice. Throws `Error` if its fields do not fit together.
  explicit ForceField(MoleculesDef given);

  [[nodiscard]] std::uint32_t species_count() const { return size_of(masses); }
  [[nodiscard]] const PairLaw& law(std::uint32_t a, std::uint32_t b) const { return laws[a * species_count() + b]; }
  [[nodiscard]] std::span<const BondEnd> bonds_of(std::uint32_t atom) const {
    if (bond_ends.empty()) return {};
    return {bond_ends.data() + first_bond_end[atom], bond_ends.data() + first_bond_end[atom + 1]};
  }
  /// Throws `Error`, blaming `field`, if there is none of that name.
  [[nodiscard]] std::uint32_t species_called(const std::string& name, const char* field) const;
  /// Of the quickest vibration about a rest length, if any force acts.
  [[nodiscard]] std::optional<double> shortest_period() const;

  /// With every species listed, and no name, atoms, temperature or thermostat.
  MoleculesDef def;
  PeriodicBox box;
  double boltzmann = 1;
  /// By species.
  std::vector<double> masses;
  std::vector<std::uint32_t> populations;
  /// Empty without a potential.
  std::vector<PairLaw> laws;
  /// The correction for what lies beyond the cutoff, or zero.
  PairEnergy tail;
  /// The longest.
  double cutoff = 0;
  double skin = 0;
  /// An atom that goes farther than this in a step has diverged.
  double longest_stride = 0;
  /// By atom.
  std::vector<std::uint32_t> species;
  std::vector<std::uint32_t> first_bond_end;
  std::vector<BondEnd> bond_ends;

 private:
  void list_species();
  void make_laws();
  void make_bonds();
};

PeriodicBox box_of(const MoleculesDef& def);

/// For messages: in Å, or a bare number.
std::string length_text(double length, bool reduced_units);

}  // namespace visviva::detail
