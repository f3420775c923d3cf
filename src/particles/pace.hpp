#pragma once

#include "visviva/world_def.hpp"

namespace visviva::detail {

/// How fast the forces in a system act.
struct Pace {
  /// An upper bound on the angular frequency of its springs.
  double frequency = 0;
  /// The same for the rate at which dampers and drag take away speed.
  double decay = 0;

  /// Whether the most substeps that the world allows are enough for its forces to be explicit.
  [[nodiscard]] bool is_resolved_in(const WorldDef& world) const;
  [[nodiscard]] int substeps_in(const WorldDef& world) const;
};

/// The most substeps that the world allows a method with a fixed step.
int substep_limit(const WorldDef& world);

/// The most decay × h of dampers at which all the methods are stable. Drag may add twice that.
inline constexpr double stable_decay = 0.25;

}  // namespace visviva::detail
