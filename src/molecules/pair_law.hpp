#pragma once

#include "visviva/molecules.hpp"

namespace visviva::detail {

/// An energy, and the sum of r · f that goes with it.
struct PairEnergy {
  double energy = 0;
  double virial = 0;

  void operator+=(const PairEnergy& other) {
    energy += other.energy;
    virial += other.virial;
  }
};

/// The potential between two species, in double precision. The forces of a step come from `pair_forces.hpp`.
struct PairLaw {
  /// Nearer than this share of `size`, atoms coincide, and the Lennard-Jones force stops growing.
  static constexpr double least_distance = 0.01;

  PotentialType type = PotentialType::LennardJones;
  double epsilon = 0;
  /// Sigma, or Morse's rest length.
  double size = 0;
  double alpha = 0;
  double cutoff = 0;
  /// What the shifts take away: the plain energy and force at the cutoff, or zero.
  double energy_shift = 0;
  double force_shift = 0;

  /// With no cutoff and no shift.
  [[nodiscard]] PairEnergy plain(double distance_squared) const;
  [[nodiscard]] PairEnergy at(double distance_squared) const;
  /// The integral of `plain` over all space beyond the cutoff.
  [[nodiscard]] PairEnergy tail() const;
  /// At the bottom of the well.
  [[nodiscard]] double stiffness() const;
};

}  // namespace visviva::detail
