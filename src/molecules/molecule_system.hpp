#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

#include "molecules/molecule_state.hpp"
#include "molecules/neighbor_list.hpp"
#include "molecules/pair_forces.hpp"

namespace visviva::detail {

/// Moves one set of atoms, by velocity Verlet.
class MoleculeSystem {
 public:
  MoleculeSystem(const SimdTarget& simd, MoleculeState state);

  /// False if the set has diverged, and is of no more use.
  [[nodiscard]] bool step(double dt, Team& team);

  [[nodiscard]] const MoleculeState& state() const { return state_; }
  /// By slot.
  [[nodiscard]] const std::vector<Vec3d>& forces() const { return forces_; }
  /// Steps do without it. It is summed in double precision when first asked for, which any threads may do at once.
  [[nodiscard]] PairEnergy energy() const;
  /// Nothing without a box.
  [[nodiscard]] std::optional<double> pressure() const;

  void set_flat(bool flat);
  void set_thermostat(const std::optional<ThermostatDef>& def) { state_.set_thermostat(def); }

 private:
  /// What a pass has found in one chunk.
  struct Tally {
    BulkMotion motion;
    double heat = 0;
    double farthest_squared = 0;
    bool diverged = false;
  };

  [[nodiscard]] const ForceField& field() const { return *state_.field; }
  [[nodiscard]] bool has_potential() const { return !field().laws.empty(); }
  template <class Pass>
  Tally tally(Team& team, const Pass& pass);

  Tally kick_and_drift(const Chunk& chunk, double dt);
  void find_forces(const Chunk& chunk);
  Tally kick(const Chunk& chunk, double dt);
  void apply_chain(double dt, Team& team);
  void list_neighbors(Team& team);
  [[nodiscard]] PairEnergy sum_energy() const;

  SimdTarget simd_;
  MoleculeState state_;
  /// By species.
  std::vector<double> inverse_masses_;
  /// By id.
  std::vector<std::uint32_t> slot_of_;
  std::vector<Vec3d> forces_;
  SiteGrid grid_;
  NeighborList neighbors_;
  PairForces pair_forces_;
  std::vector<Tally> tallies_;
  std::vector<std::uint32_t> spare_indices_;
  mutable std::mutex energy_mutex_;
  mutable std::optional<PairEnergy> energy_;
};

}  // namespace visviva::detail
