#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "visviva/handle.hpp"
#include "visviva/vector.hpp"

namespace visviva {

/// A kind of atom.
struct SpeciesDef {
  std::string name;
  /// If not given, that of the set, or else that of the chemical element of this name.
  std::optional<Mass> mass;
  /// If not given, those of the potential. Two species take the geometric mean of epsilon and the mean of sigma.
  std::optional<Energy> epsilon;
  std::optional<Length> sigma;
};

struct AtomDef {
  /// It need not be listed among the species. If empty, the first of them, or "X" if there is none.
  std::string species;
  Vector3<Length> position;
  Vector3<Speed> velocity;
};

enum class LatticeType : std::uint8_t { FaceCentered, BodyCentered, SimpleCubic };

/// A crystal of cubic cells, which begins at the set's origin.
struct LatticeDef {
  LatticeType type = LatticeType::FaceCentered;
  /// Along x, y and z.
  std::array<int, 3> cells{1, 1, 1};
  /// Atoms in a volume, or the edge of a cell. With neither, the cells are stretched to fill the box.
  std::optional<QuantityOf<-3, 0, 0>> number_density;
  std::optional<Length> spacing;
  /// The atoms take these in turn.
  std::vector<std::string> species;
};

enum class PotentialType : std::uint8_t {
  LennardJones,  ///< 4 epsilon ((sigma / r)^12 - (sigma / r)^6)
  Morse,         ///< epsilon (e^2 - 2 e), where e = exp(alpha (rest_length - r))
};

/// The energy of any two atoms that no bond joins. In reduced units, epsilon and sigma are 1 if not given.
struct PotentialDef {
  PotentialType type = PotentialType::LennardJones;
  /// The depth of the well.
  std::optional<Energy> epsilon;
  std::optional<Length> sigma;
  std::optional<Length> rest_length;
  std::optional<QuantityOf<-1, 0, 0>> alpha;
  /// At most half the box. If not given, 2.5 sigma, or rest_length + 6 / alpha.
  std::optional<Length> cutoff;
  /// Adds a constant that brings the energy to zero at the cutoff.
  bool shift = false;
  /// Adds a straight line that brings the force to zero there too.
  bool force_shift = false;
  /// Counts a uniform fluid beyond the cutoff in the energy, the virial and the pressure.
  bool tail_correction = false;
};

/// Replaces values of the potential for two species.
struct SpeciesPairDef {
  std::array<std::string, 2> between;
  std::optional<Energy> epsilon;
  std::optional<Length> sigma;
  std::optional<Length> rest_length;
  std::optional<QuantityOf<-1, 0, 0>> alpha;
  std::optional<Length> cutoff;
};

/// Values that many bonds share.
struct BondTypeDef {
  std::string name;
  std::optional<Stiffness> stiffness;
  std::optional<Length> rest_length;
};

/// A spring of energy stiffness (r - rest_length)^2 / 2, which takes the place of the potential between two atoms.
struct BondDef {
  /// Indices of atoms.
  std::array<std::uint32_t, 2> between{};
  /// The name of a bond type, if it has one.
  std::string type;
  /// If not given, those of its type. Failing that, it has no stiffness, and rests as it is placed.
  std::optional<Stiffness> stiffness;
  std::optional<Length> rest_length;
};

enum class ThermostatType : std::uint8_t { Langevin, NoseHoover };

struct ThermostatDef {
  ThermostatType type = ThermostatType::Langevin;
  /// If not given, the temperature at which the set starts.
  std::optional<Temperature> temperature;
  /// About how long it takes to act. If not given, 100 steps.
  std::optional<Time> time_constant;
};

/// Describes a set of atoms. They act on each other alone: gravity, air and other objects do not reach them.
struct MoleculesDef {
  /// Optional, and unique among the world's objects.
  std::string name;
  /// Makes Boltzmann's constant 1. Lengths, masses and times are then pure numbers, given as if they were SI.
  bool reduced_units = false;
  std::vector<SpeciesDef> species;
  /// Give one of these two.
  std::vector<AtomDef> atoms;
  std::optional<LatticeDef> lattice;
  /// The size of the periodic box. If not given, that of the lattice, or else space is open.
  std::optional<Vector3<Length>> box;
  /// The low corner of the box.
  Vector3<Length> origin;
  /// Whether the box repeats along x, y and z. Where it does not, atoms are free to leave it.
  std::array<bool, 3> periodic{true, true, true};
  /// Of each atom whose species has none. In reduced units it is 1 if not given.
  std::optional<Mass> mass;
  /// If given, the velocities are drawn at random for exactly this temperature, with no momentum.
  std::optional<Temperature> temperature;
  /// For those velocities and for a Langevin thermostat.
  std::uint64_t seed = 1;
  /// Without it, only bonds act.
  std::optional<PotentialDef> potential;
  std::vector<SpeciesPairDef> pairs;
  std::vector<BondTypeDef> bond_types;
  std::vector<BondDef> bonds;
  /// Without it, energy is conserved.
  std::optional<ThermostatDef> thermostat;
  /// How far beyond the cutoff neighbors are listed, which affects only speed and rounding.
  std::optional<Length> skin;
  std::uint64_t user_data = 0;
};

struct RadialDistributionDef {
  /// At most half the box. If not given, twice the cutoff, as far as the box allows.
  std::optional<Length> range;
  int bins = 100;
  /// If given, only pairs of these two species count.
  std::optional<std::array<std::string, 2>> between;
};

/// One bin of a radial distribution.
struct RadialBin {
  /// Its middle.
  Length distance;
  /// How many pairs are that far apart, over how many would be in an ideal gas.
  double g = 0;
};

/// Refers to a set of atoms in a world, under the same rules as `Body`.
class Molecules : public detail::Handle<ObjectKind::Molecules> {
 public:
  [[nodiscard]] bool exists() const;

  /// A definition that would make this set as it is now: with `atoms`, and no `lattice` or `temperature`.
  [[nodiscard]] MoleculesDef definition() const;
  /// Changes any fields at once. If the box changes and the positions are left alone, they stretch with it.
  void redefine(const MoleculesDef& def) const;

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::uint64_t user_data() const;
  [[nodiscard]] bool reduced_units() const;
  [[nodiscard]] std::size_t atom_count() const;
  /// Of all its atoms.
  [[nodiscard]] Mass mass() const;
  /// A hundredth of the period of its quickest vibration, if any force acts.
  [[nodiscard]] std::optional<Time> suggested_step() const;

  // One for each atom, in the order of the definition

  [[nodiscard]] std::vector<Mass> masses() const;
  /// They do not jump when an atom crosses the side of the box.
  [[nodiscard]] std::vector<Vector3<Length>> positions() const;
  /// The images that are inside the box.
  [[nodiscard]] std::vector<Vector3<Length>> wrapped_positions() const;
  [[nodiscard]] std::vector<Vector3<Speed>> velocities() const;
  /// Of the potential and the bonds.
  [[nodiscard]] std::vector<Vector3<Force>> forces() const;
  void set_positions(std::span<const Vector3<Length>> positions) const;
  void set_velocities(std::span<const Vector3<Speed>> velocities) const;

  // Of the whole set

  [[nodiscard]] Energy kinetic_energy() const;
  [[nodiscard]] Energy potential_energy() const;
  /// The sum of r · f over pairs and bonds.
  [[nodiscard]] Energy virial() const;
  /// Of the motion about the center of mass.
  [[nodiscard]] Temperature temperature() const;
  /// Nothing without a box.
  [[nodiscard]] std::optional<Pressure> pressure() const;
  /// Throws `Error` without a box.
  [[nodiscard]] std::vector<RadialBin> radial_distribution(const RadialDistributionDef& def = {}) const;

  /// All the energy that thermostats have added.
  [[nodiscard]] Energy heat() const;
  /// Quick enough to call at every step, for a ramp.
  void set_thermostat(const std::optional<ThermostatDef>& thermostat) const;
};

}  // namespace visviva
