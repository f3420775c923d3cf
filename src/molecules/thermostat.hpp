#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "base/linear.hpp"
#include "visviva/molecules.hpp"

namespace visviva::detail {

/// Sums over atoms.
struct BulkMotion {
  double mass = 0;
  Vec3d momentum{};
  double kinetic_energy = 0;

  void add(double atom_mass, const Vec3d& velocity) {
    *this += {atom_mass, velocity * atom_mass, 0.5 * atom_mass * dot(velocity, velocity)};
  }
  void operator+=(const BulkMotion& other) {
    mass += other.mass;
    momentum += other.momentum;
    kinetic_energy += other.kinetic_energy;
  }

  /// Of the center of mass.
  [[nodiscard]] Vec3d velocity() const { return momentum * (1 / mass); }
  /// The kinetic energy about the center of mass.
  [[nodiscard]] double thermal_energy() const { return std::max(0.0, kinetic_energy - dot(momentum, velocity()) / 2); }
};

/// A thermostat and its memory.
struct HeatBath {
  /// With its temperature.
  std::optional<ThermostatDef> def;
  /// The frictions of the Nosé–Hoover chain, times the time constant. Each damps the one before it.
  std::array<double, 3> frictions{};
  /// Counts the steps, for the noise.
  std::uint64_t steps = 0;
  double heat = 0;

  [[nodiscard]] bool is(ThermostatType type) const { return def && def->type == type; }
  [[nodiscard]] double temperature() const { return def ? to_si(def->temperature.value_or(Temperature{})) : 0; }
  /// The share of the time constant that a step takes.
  [[nodiscard]] double pace(double dt) const {
    return def && def->time_constant ? dt / to_si(*def->time_constant) : 0.01;
  }

  /// Moves the chain on by half a step, and returns the factor for the thermal velocities.
  /// `hotness` is the temperature over the wanted one.
  double advance_chain(double dt, double hotness, double degrees_of_freedom);
};

}  // namespace visviva::detail
