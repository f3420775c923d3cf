#pragma once

#include <memory>
#include <optional>

#include "molecules/atoms.hpp"
#include "molecules/force_field.hpp"
#include "molecules/thermostat.hpp"
#include "simd/target.hpp"

namespace visviva::detail {

/// All that steers the future of a set of atoms. Neighbors and forces follow from it.
struct MoleculeState {
  std::shared_ptr<const ForceField> field;
  Atoms atoms;
  HeatBath bath;
  /// In a 2D world nothing moves along z.
  bool flat = false;

  [[nodiscard]] double dimensions() const { return flat ? 2 : 3; }
  /// Those of the center of mass are left out.
  [[nodiscard]] double degrees_of_freedom() const { return dimensions() * (atoms.size() - 1); }
  [[nodiscard]] double mass_at(std::uint32_t slot) const { return field->masses[atoms.species[slot]]; }
  /// What the world allows of a velocity or a force.
  [[nodiscard]] Vec3d allowed(const Vec3d& vector) const { return {vector.x, vector.y, flat ? 0 : vector.z}; }

  [[nodiscard]] BulkMotion motion(std::uint32_t first, std::uint32_t end) const;
  [[nodiscard]] BulkMotion motion() const { return motion(0, atoms.size()); }
  [[nodiscard]] double temperature(const BulkMotion& of_all) const;
  [[nodiscard]] MoleculesDef definition() const;

  /// Throws `Error` before it has changed anything.
  void set_thermostat(std::optional<ThermostatDef> def);
};

/// Throws `Error` for a definition that is not valid. What carries over from `former` is the thermostat's memory.
MoleculeState make_state(MoleculesDef def, bool flat, const SimdTarget& simd, const MoleculeState* former);

}  // namespace visviva::detail
