#pragma once

#include "visviva/visviva.hpp"

namespace visviva::test {

/// Lennard-Jones atoms in reduced units, on a lattice at the density of the triple point.
inline MoleculesDef crystal(int cells, double temperature) {
  return {.reduced_units = true,
          .lattice = LatticeDef{.cells = {cells, cells, cells}, .number_density = 0.8442 / cube(units::m)},
          .temperature = temperature * units::K,
          .potential = PotentialDef{.force_shift = true}};
}

/// Two atoms on the x axis, in reduced units and open space.
inline MoleculesDef dimer(double distance) {
  return {.reduced_units = true, .atoms = {{}, {.position = Vec3{distance, 0, 0} * units::m}}};
}

inline void run(World& world, int steps) {
  for (int step = 0; step < steps; ++step) world.step();
}

inline double energy_of(const Molecules& set) { return to_si(set.kinetic_energy() + set.potential_energy()); }

}  // namespace visviva::test
