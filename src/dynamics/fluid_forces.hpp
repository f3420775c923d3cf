// The forces of air and water on a body.
#pragma once

#include <optional>
#include <span>

#include "dynamics/fluid_load.hpp"
#include "dynamics/rigid_state.hpp"
#include "geometry/immersion.hpp"

namespace visviva::detail {

/// ½ ρ Cd A, for the middle of the coming step. There must be air.
double air_resistance(const RigidState& state, std::uint32_t body, const Vec3d& up);

/// No part of the body is farther than this from its center of mass.
double reach_of(const Bodies& bodies, std::uint32_t body);

/// What a body has under water.
struct Dip {
  const Water* water;
  /// About the center of mass.
  Immersion part;
  /// Of its volume. A body with none is wholly in or out.
  double share;

  /// From the center of mass to that of buoyancy.
  [[nodiscard]] Vec3d arm() const { return part.volume > 0 ? part.moment * (1 / part.volume) : Vec3d{}; }
};

/// Of waters that overlap, the one that buoys it up most.
std::optional<Dip> find_dip(const RigidState& state, std::uint32_t body, const Transform& pose, const Vec3d& up);

/// For a substep in the middle of which the body is at `motion.pose`.
void add_water(const RigidState& state, std::uint32_t body, const Motion& motion, const Dip& dip, const Vec3d& up,
               double substep, FluidLoad& load);

/// The level of substeps that resolves how each of these bodies would bob on its own. Joined bodies need that: the
/// damping that steadies a lone one lags behind a joint's load, and would feed the bobbing of the whole.
std::uint8_t level_for_buoyancy(const RigidState& state, std::span<const std::uint32_t> island);

/// Whether still water holds the body where it is, as the ground would.
bool floats_calmly(const RigidState& state, std::uint32_t body);

}  // namespace visviva::detail
