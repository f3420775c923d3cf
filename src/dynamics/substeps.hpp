// How many substeps an island gets.
//
// A contact is a stiff spring whose frequency is tied to the substep, so it gives way by the square of the substep.
// Each level doubles the substeps. A contact's strain is how far it would give way at level 0, over how far it may.
#pragma once

#include <algorithm>
#include <cstdint>

#include "base/linear.hpp"

namespace visviva::detail {

inline constexpr int base_substeps = 4;
inline constexpr std::uint8_t max_level = 4;

/// A contact spring's angular frequency times the substep: 30 Hz at 240 substeps a second.
inline constexpr double contact_phase = half_turn / 4;
/// Against a body that cannot move, twice that is stable.
inline constexpr double fixed_contact_phase = 2 * contact_phase;

/// Its damping ratio.
inline constexpr double contact_damping = 10;
/// The same two for a joint that is iterated. With less damping at this stiffness, a loaded net shakes itself open.
inline constexpr double joint_phase = 0.65 * half_turn;
inline constexpr double joint_damping = 4;

/// The share of the smaller body's size by which a contact may give way.
inline constexpr double tolerated_compression = 0.005;

/// The least level at which `strain` is tolerated.
inline std::uint8_t level_for(double strain) {
  std::uint8_t level = 0;
  for (double tolerated = 1; strain > tolerated && level < max_level; tolerated *= 4) ++level;
  return level;
}

/// The level at which bodies of `size` behave as crates do at level 0. `sag` is the free fall in one step.
inline std::uint8_t level_for_size(double sag, double size) {
  constexpr double crate_sag_per_size = 0.01;
  return level_for(sag / (size * crate_sag_per_size));
}

/// A guess for a new contact, as an impact comes before any load: the heavier body rests on the lighter.
inline float expected_strain(double sag, double size, double heavier_mass, double inverse_mass_sum) {
  constexpr double phase_per_step = contact_phase * base_substeps;
  return static_cast<float>(2 * sag * heavier_mass * inverse_mass_sum /
                            (phase_per_step * phase_per_step * tolerated_compression * size));
}

/// Follows the measured strain slowly: a passing blow raises it little, and a bouncing load does not lower it.
inline float follow_strain(float strain, float measured) {
  constexpr float least = 0.05F;
  constexpr auto most = static_cast<float>(1U << (2U * max_level));
  return std::clamp(std::max(std::min(measured, 2 * strain), 0.97F * strain), least, most);
}

/// Rises at once, but falls only with room to spare.
inline std::uint8_t follow_level(std::uint8_t level, float strain) {
  return std::clamp(level, level_for(strain), level_for(2 * strain));
}

/// A heavy body that lands on a light one is stopped by only their ratio of masses in each pass, and would bounce off
/// the impulse that builds up meanwhile. So a group whose load calls for more substeps may also repeat its passes.
inline int max_repeats(std::uint32_t blocks) { return std::clamp(512 / static_cast<int>(blocks + 1), 1, 64); }

/// Lowers a level until rows × substeps is within a budget.
inline std::uint8_t within_budget(std::uint8_t level, std::uint64_t rows) {
  constexpr std::uint64_t budget = 4096;
  while (level > 0 && (rows * base_substeps << level) > budget) --level;
  return level;
}

/// Size alone may raise the level of any island. Load may do so only within the budget.
inline std::uint8_t island_level(std::uint32_t contacts, std::uint32_t joints, std::uint32_t size_level_sum,
                                 std::uint8_t load_level) {
  constexpr std::uint64_t rows_per_joint = 4;
  if (contacts == 0) return 0;
  const std::uint64_t rows = contacts + rows_per_joint * joints;
  return std::max(within_budget(load_level, rows),
                  static_cast<std::uint8_t>((size_level_sum + contacts / 2) / contacts));
}

}  // namespace visviva::detail
