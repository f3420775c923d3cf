#pragma once

#include <cstdint>

#include "visviva/visviva.hpp"

namespace visviva::test {

/// A hot mixture with bonds and noise, a Morse droplet in the open, and a plain fluid under a chain.
inline World molecules_scene(int side, const Execution& execution) {
  using namespace units;
  World world({.step = 0.004 * s}, execution);
  MoleculesDef mixture{.reduced_units = true,
                       .species = {{.name = "A"}, {.name = "B", .mass = 2 * kg, .epsilon = 0.5 * J, .sigma = 0.9 * m}},
                       .lattice = LatticeDef{.cells = {side + 1, 4, 4}, .spacing = 1.7 * m, .species = {"A", "B", "A"}},
                       .temperature = 2 * K,
                       .potential = PotentialDef{.force_shift = true},
                       .thermostat = ThermostatDef{}};
  mixture.bonds.reserve(50);
  for (std::uint32_t atom = 0; atom < 200; atom += 4)
    mixture.bonds.push_back({.between = {atom, atom + 1}, .stiffness = 100 * N / m});
  world.add_molecules(mixture);
  world.add_molecules(
      {.reduced_units = true,
       .lattice = LatticeDef{.type = LatticeType::BodyCentered, .cells = {side, 3, 3}, .spacing = 1.2 * m},
       .periodic = {false, false, false},
       .temperature = 1.5 * K,
       .potential = PotentialDef{.type = PotentialType::Morse, .rest_length = 1.1 * m, .alpha = 4 / m}});
  world.add_molecules({.reduced_units = true,
                       .lattice = LatticeDef{.cells = {3, side, side / 2 + 2}, .spacing = 1.7 * m},
                       .temperature = 1.5 * K,
                       .potential = PotentialDef{},
                       .thermostat = ThermostatDef{.type = ThermostatType::NoseHoover}});
  return world;
}

}  // namespace visviva::test
