#pragma once

#include <array>
#include <string_view>

#include "schema/validate.hpp"
#include "visviva/molecules.hpp"

namespace visviva::detail {

/// A slip of the finger should not use up the machine's memory.
inline constexpr int most_atoms = 20'000'000;

// Each holds both real and reduced values.
namespace range {
inline constexpr Range atom_mass{1e-35, 1e15};
inline constexpr Range atom_length{1e-15, 1e12};
inline constexpr Range atom_inverse_length{1e-12, 1e15};
inline constexpr Range atom_energy{0, 1e15};
inline constexpr Range atom_position = plus_or_minus(1e12);
inline constexpr Range atom_velocity = plus_or_minus(1e12);
inline constexpr Range atom_temperature{0, 1e12};
inline constexpr Range bond_length{0, 1e12};
inline constexpr Range bond_stiffness{0, 1e15};
}  // namespace range

template <>
struct Choices<LatticeType> {
  static constexpr std::array<std::string_view, 3> names{"fcc", "bcc", "sc"};
};

template <>
struct Choices<PotentialType> {
  static constexpr std::array<std::string_view, 2> names{"lennard-jones", "morse"};
};

template <>
struct Choices<ThermostatType> {
  static constexpr std::array<std::string_view, 2> names{"langevin", "nose-hoover"};
};

template <>
struct FieldTable<SpeciesDef> {
  using Def = SpeciesDef;
  static constexpr std::string_view name = "species";
  static constexpr std::string_view help = "Kinds of atom. Unlike ones mix by the Lorentz-Berthelot rule.";
  static constexpr auto fields =
      std::make_tuple(field("name", &Def::name, "What atoms and pairs call it.").required(),
                      field("mass", &Def::mass, "If not given, the set's, or that of the element of this name.")
                          .within(range::atom_mass),
                      field("epsilon", &Def::epsilon, "If not given, the potential's.").within(range::atom_energy),
                      field("sigma", &Def::sigma, "If not given, the potential's.").within(range::atom_length));
};

template <>
struct FieldTable<AtomDef> {
  using Def = AtomDef;
  static constexpr std::string_view name = "atom";
  static constexpr std::string_view help = "In place of a file or a lattice. They are numbered from 0.";
  static constexpr auto fields = std::make_tuple(
      field("species", &Def::species, "If not given, the first."),
      field("position", &Def::position, "It may be outside the box.").within(range::atom_position).required(),
      field("velocity", &Def::velocity, "Unless the set has a `temperature`.").within(range::atom_velocity));
};

template <>
struct FieldTable<LatticeDef> {
  using Def = LatticeDef;
  static constexpr std::string_view name = "lattice";
  static constexpr std::string_view help = "A crystal of cubic cells. With no density or spacing it fills the box.";
  static constexpr auto fields = std::make_tuple(
      field("type", &Def::type, "With 4, 2 or 1 atoms in a cell."),
      field("cells", &Def::cells, "Along x, y and z, or one number for all.").within({1, most_atoms}).required(),
      field("number_density", &Def::number_density, "Atoms in a volume.").within({1e-30, 1e45}),
      field("spacing", &Def::spacing, "In place of the density: the edge of a cell.").within(range::atom_length),
      field("species", &Def::species, "The atoms take these in turn."));
};

/// What a potential and a pair of species both have.
template <class Def>
constexpr auto pair_law_fields() {
  return std::make_tuple(
      field("epsilon", &Def::epsilon, "The depth of the well.").within(range::atom_energy),
      field("sigma", &Def::sigma, "Lennard-Jones: where the energy is zero.").within(range::atom_length),
      field("rest_length", &Def::rest_length, "Morse: where the energy is least.").within(range::atom_length),
      field("alpha", &Def::alpha, "Morse: how narrow the well is.").within(range::atom_inverse_length),
      field("cutoff", &Def::cutoff, "At most half the box. By default 2.5 sigma, or rest_length + 6 / alpha.")
          .within(range::atom_length));
}

template <>
struct FieldTable<PotentialDef> {
  using Def = PotentialDef;
  static constexpr std::string_view name = "potential";
  static constexpr std::string_view help = "Between any two atoms that no bond joins. Without it, only bonds act.";
  static constexpr auto fields = std::tuple_cat(
      std::make_tuple(field("type", &Def::type, "Decides which of the next four keys it takes.")),
      pair_law_fields<Def>(),
      std::make_tuple(field("shift", &Def::shift, "Brings the energy to zero at the cutoff."),
                      field("force_shift", &Def::force_shift, "Brings the force to zero there too."),
                      field("tail_correction", &Def::tail_correction,
                            "Counts a uniform fluid beyond the cutoff in the energy and the pressure.")));
};

template <>
struct FieldTable<SpeciesPairDef> {
  using Def = SpeciesPairDef;
  static constexpr std::string_view name = "pair";
  static constexpr std::string_view help = "Values of the potential for particular pairs of species.";
  static constexpr auto fields = std::tuple_cat(
      std::make_tuple(field("between", &Def::between, "Two species.").required()), pair_law_fields<Def>());
};

template <>
struct FieldTable<BondTypeDef> {
  using Def = BondTypeDef;
  static constexpr std::string_view name = "bond_type";
  static constexpr std::string_view help = "Values that many bonds share.";
  static constexpr auto fields = std::make_tuple(
      field("name", &Def::name, "What bonds call it. For a LAMMPS file, its number in quotes.").required(),
      field("stiffness", &Def::stiffness, "Twice the K of LAMMPS. If not given, none.").within(range::bond_stiffness),
      field("rest_length", &Def::rest_length, "If not given, each rests as placed.").within(range::bond_length));
};

template <>
struct FieldTable<BondDef> {
  using Def = BondDef;
  static constexpr std::string_view name = "bond";
  static constexpr std::string_view help = "Springs that take the place of the potential between two atoms.";
  static constexpr auto fields = std::make_tuple(
      field("between", &Def::between, "The numbers of two atoms, from 0.").required(),
      field("type", &Def::type, "The name of a bond type."),
      field("stiffness", &Def::stiffness, "If not given, its type's.").within(range::bond_stiffness),
      field("rest_length", &Def::rest_length, "If not given, its type's, or as placed.").within(range::bond_length));
};

template <>
struct FieldTable<ThermostatDef> {
  using Def = ThermostatDef;
  static constexpr std::string_view name = "thermostat";
  static constexpr std::string_view help =
      "Holds a temperature. A type alone will do. Without it, energy is conserved.";
  static constexpr auto fields = std::make_tuple(
      field("type", &Def::type, "Friction with noise, or a deterministic chain of three."),
      field("temperature", &Def::temperature, "If not given, that at the start.").within(range::atom_temperature),
      field("time_constant", &Def::time_constant, "About how long it takes to act. If not given, 100 steps.")
          .within({1e-18, 1e18}));
};

template <>
struct FieldTable<MoleculesDef> {
  using Def = MoleculesDef;
  static constexpr std::string_view name = "molecules";
  static constexpr std::string_view help = "A set of atoms, which act on each other alone.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(),
      field("reduced_units", &Def::reduced_units, "Values are bare numbers, and Boltzmann's constant is 1."),
      field("species", &Def::species, FieldTable<SpeciesDef>::help),
      field("atoms", &Def::atoms, FieldTable<AtomDef>::help),
      field("lattice", &Def::lattice, FieldTable<LatticeDef>::help),
      field("box", &Def::box, "The size of the periodic box. If not given, that of the file or lattice, or none.")
          .within(range::atom_length),
      field("origin", &Def::origin, "The low corner of the box.").within(range::atom_position),
      field("periodic", &Def::periodic, "Whether the box repeats along x, y and z, as it does by default."),
      field("mass", &Def::mass, "Of each atom whose species has none. In reduced units, 1 if not given.")
          .within(range::atom_mass),
      field("temperature", &Def::temperature, "Draws the velocities at random, for exactly this temperature.")
          .within(range::atom_temperature),
      field("seed", &Def::seed, "For those velocities and for a Langevin thermostat."),
      field("potential", &Def::potential, FieldTable<PotentialDef>::help),
      field("pairs", &Def::pairs, FieldTable<SpeciesPairDef>::help),
      field("bond_types", &Def::bond_types, FieldTable<BondTypeDef>::help),
      field("bonds", &Def::bonds, FieldTable<BondDef>::help),
      field("thermostat", &Def::thermostat, FieldTable<ThermostatDef>::help),
      field("skin", &Def::skin, "How far beyond the cutoff neighbors are listed. It affects only speed and rounding.")
          .within(range::bond_length),
      user_data_field<Def>());
};

template <>
struct FieldTable<RadialDistributionDef> {
  using Def = RadialDistributionDef;
  static constexpr std::string_view name = "radial_distribution";
  static constexpr std::string_view help = "How often two atoms are a given distance apart.";
  static constexpr auto fields =
      std::make_tuple(field("range", &Def::range, "At most half the box.").within(range::atom_length),
                      field("bins", &Def::bins, "They are equally wide.").within({1, 1'000'000}),
                      field("between", &Def::between, "Two species."));
};

}  // namespace visviva::detail
