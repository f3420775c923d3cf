#include "molecules/molecule_system.hpp"

#include <algorithm>
#include <utility>

#include "base/random.hpp"

namespace visviva::detail {
namespace {

/// `spare` is equally long, and is overwritten.
template <class T>
void reorder(std::vector<T>& items, std::span<const std::uint32_t> order, std::vector<T>& spare, Team& team) {
  for_chunks(team, size_of(order), [&](const Chunk& chunk) {
    for (std::uint32_t slot = chunk.first; slot < chunk.end; ++slot) spare[slot] = items[order[slot]];
  });
  items.swap(spare);
}

}  // namespace

MoleculeSystem::MoleculeSystem(const SimdTarget& simd, MoleculeState state)
    : simd_(simd),
      state_(std::move(state)),
      inverse_masses_(field().masses),
      slot_of_(state_.atoms.size()),
      forces_(state_.atoms.size()),
      tallies_(chunks_for(state_.atoms.size())) {
  const Atoms& atoms = state_.atoms;
  for (double& mass : inverse_masses_) mass = 1 / mass;
  for (std::uint32_t slot = 0; slot < atoms.size(); ++slot) slot_of_[atoms.id[slot]] = slot;
  Team alone;
  if (has_potential()) {
    grid_ = SiteGrid(field().box, field().cutoff + field().skin, atoms.size());
    pair_forces_ = PairForces(simd, field());
    spare_indices_.resize(atoms.size());
    list_neighbors(alone);
    for (std::uint32_t slot = 0; slot < atoms.size(); ++slot)
      grid_.place(slot, atoms.position[slot], atoms.species[slot]);
  }
  for_chunks(alone, atoms.size(), [&](const Chunk& chunk) { find_forces(chunk); });
}

// It goes by `listed_at` alone, so after a restore it finds the same order and the same lists.
void MoleculeSystem::list_neighbors(Team& team) {
  Atoms& atoms = state_.atoms;
  const std::span<const std::uint32_t> order = grid_.sort(atoms.listed_at, team);
  // The forces are about to be found anew, so their array is free.
  for (auto* vectors : {&atoms.position, &atoms.velocity, &atoms.listed_at}) reorder(*vectors, order, forces_, team);
  for (auto* indices : {&atoms.id, &atoms.species}) reorder(*indices, order, spare_indices_, team);
  const bool bonded = !field().bond_ends.empty();
  for_chunks(team, atoms.size(), [&](const Chunk& chunk) {
    for (std::uint32_t slot = chunk.first; slot < chunk.end; ++slot) {
      grid_.place(slot, atoms.listed_at[slot], atoms.species[slot]);
      if (bonded) slot_of_[atoms.id[slot]] = slot;
    }
  });
  neighbors_.build(simd_, grid_, field(), atoms, slot_of_, team);
}

template <class Pass>
MoleculeSystem::Tally MoleculeSystem::tally(Team& team, const Pass& pass) {
  for_chunks(team, state_.atoms.size(), [&](const Chunk& chunk) { tallies_[chunk.index] = pass(chunk); });
  Tally sum;
  for (const Tally& part : tallies_) {
    sum.motion += part.motion;
    sum.heat += part.heat;
    sum.farthest_squared = std::max(sum.farthest_squared, part.farthest_squared);
    sum.diverged |= part.diverged;
  }
  return sum;
}

bool MoleculeSystem::step(double dt, Team& team) {
  Atoms& atoms = state_.atoms;
  energy_.reset();
  ++state_.bath.steps;
  apply_chain(dt, team);
  const Tally moved = tally(team, [&](const Chunk& chunk) { return kick_and_drift(chunk, dt); });
  if (moved.diverged) return false;
  state_.bath.heat += moved.heat;
  if (has_potential() && 4 * moved.farthest_squared > square(field().skin)) {
    for_chunks(team, atoms.size(), [&](const Chunk& chunk) {
      std::copy_n(&atoms.position[chunk.first], chunk.end - chunk.first, &atoms.listed_at[chunk.first]);
    });
    list_neighbors(team);
  }
  const Tally kicked = tally(team, [&](const Chunk& chunk) {
    find_forces(chunk);
    return kick(chunk, dt);
  });
  apply_chain(dt, team);
  return !kicked.diverged && std::isfinite(state_.bath.heat);
}

// Langevin's friction and noise act exactly, in the middle of the drift: the BAOAB of Leimkuhler and Matthews.
MoleculeSystem::Tally MoleculeSystem::kick_and_drift(const Chunk& chunk, double dt) {
  Atoms& atoms = state_.atoms;
  const HeatBath& bath = state_.bath;
  const bool noisy = bath.is(ThermostatType::Langevin);
  const double kept = noisy ? portable::exp(-bath.pace(dt)) : 1;
  const double noise_energy = (1 - square(kept)) * field().boltzmann * bath.temperature();
  const double longest_squared = square(field().longest_stride);
  const bool listed = has_potential();
  Tally found;
  for (std::uint32_t slot = chunk.first; slot < chunk.end; ++slot) {
    const double inverse_mass = inverse_masses_[atoms.species[slot]];
    Vec3d& velocity = atoms.velocity[slot];
    velocity += state_.allowed(forces_[slot]) * (dt / 2 * inverse_mass);
    Vec3d stride = velocity * dt;
    if (noisy) {
      RandomStream random(field().def.seed, bath.steps, atoms.id[slot]);
      const Vec3d after =
          velocity * kept + state_.allowed(random.normal_vector()) * std::sqrt(noise_energy * inverse_mass);
      found.heat += state_.mass_at(slot) / 2 * (dot(after, after) - dot(velocity, velocity));
      stride = (velocity + after) * (dt / 2);
      velocity = after;
    }
    Vec3d& position = atoms.position[slot];
    position += stride;
    const Vec3d shift = position - atoms.listed_at[slot];
    found.diverged |= !(dot(stride, stride) <= longest_squared);
    found.farthest_squared = std::max(found.farthest_squared, dot(shift, shift));
    if (listed) grid_.place(slot, position, atoms.species[slot]);
  }
  return found;
}

void MoleculeSystem::find_forces(const Chunk& chunk) {
  const Atoms& atoms = state_.atoms;
  for (std::uint32_t first = chunk.first; first < chunk.end; first += block_size) {
    const std::span<Vec3d> forces = std::span(forces_).subspan(first, std::min(block_size, chunk.end - first));
    if (has_potential()) {
      pair_forces_.compute(grid_, neighbors_, first / block_size, forces);
    } else {
      std::ranges::fill(forces, Vec3d{});
    }
  }
  if (field().bond_ends.empty()) return;
  for (std::uint32_t slot = chunk.first; slot < chunk.end; ++slot) {
    for (const BondEnd& bond : field().bonds_of(atoms.id[slot])) {
      const Vec3d way = field().box.shortest(atoms.position[slot_of_[bond.other]] - atoms.position[slot]);
      const double distance = length(way);
      if (distance > 0) forces_[slot] += way * (bond.stiffness * (1 - bond.rest_length / distance));
    }
  }
}

MoleculeSystem::Tally MoleculeSystem::kick(const Chunk& chunk, double dt) {
  Atoms& atoms = state_.atoms;
  const double fastest_squared = square(field().longest_stride / dt);
  Tally found;
  for (std::uint32_t slot = chunk.first; slot < chunk.end; ++slot) {
    Vec3d& velocity = atoms.velocity[slot];
    velocity += state_.allowed(forces_[slot]) * (dt / 2 * inverse_masses_[atoms.species[slot]]);
    found.diverged |= !(dot(velocity, velocity) <= fastest_squared);
  }
  return found;
}

// It leaves the center of mass alone, and so conserves momentum.
void MoleculeSystem::apply_chain(double dt, Team& team) {
  HeatBath& bath = state_.bath;
  if (!bath.is(ThermostatType::NoseHoover)) return;
  const BulkMotion motion =
      tally(team, [&](const Chunk& chunk) { return Tally{state_.motion(chunk.first, chunk.end)}; }).motion;
  const double hotness = state_.temperature(motion) / bath.temperature();
  // There is nothing to scale, and the chain would wind up without end.
  if (hotness < 1e-9) return;
  const double factor = bath.advance_chain(dt, hotness, state_.degrees_of_freedom());
  bath.heat += (square(factor) - 1) * motion.thermal_energy();
  const Vec3d restored_drift = motion.velocity() * (1 - factor);
  for_chunks(team, state_.atoms.size(), [&](const Chunk& chunk) {
    for (Vec3d& velocity : std::span(state_.atoms.velocity).subspan(chunk.first, chunk.end - chunk.first))
      velocity = velocity * factor + restored_drift;
  });
}

void MoleculeSystem::set_flat(bool flat) {
  state_.flat = flat;
  for (Vec3d& velocity : state_.atoms.velocity) velocity = state_.allowed(velocity);
}

PairEnergy MoleculeSystem::energy() const {
  const std::scoped_lock lock(energy_mutex_);
  if (!energy_) energy_ = sum_energy();
  return *energy_;
}

PairEnergy MoleculeSystem::sum_energy() const {
  const Atoms& atoms = state_.atoms;
  const auto distance_squared = [&](std::uint32_t a, std::uint32_t b) {
    const Vec3d apart = field().box.shortest(atoms.position[a] - atoms.position[b]);
    return dot(apart, apart);
  };
  PairEnergy sum;
  for (std::uint32_t slot = 0; slot < atoms.size(); ++slot) {
    PairEnergy own;
    for (const IndexLanes& row : has_potential() ? neighbors_.rows(slot / block_size) : std::span<const IndexLanes>()) {
      const std::uint32_t other = row.at[slot % block_size];
      if (other > slot) own += field().law(atoms.species[slot], atoms.species[other]).at(distance_squared(slot, other));
    }
    for (const BondEnd& bond : field().bonds_of(atoms.id[slot])) {
      if (slot_of_[bond.other] < slot) continue;
      const double distance = std::sqrt(distance_squared(slot, slot_of_[bond.other]));
      const double tension = bond.stiffness * (distance - bond.rest_length);
      own += {tension * (distance - bond.rest_length) / 2, -tension * distance};
    }
    sum += own;
  }
  sum += field().tail;
  return sum;
}

std::optional<double> MoleculeSystem::pressure() const {
  if (!field().box.exists()) return std::nullopt;
  return (2 * state_.motion().thermal_energy() + energy().virial) / (state_.dimensions() * field().box.volume());
}

}  // namespace visviva::detail
