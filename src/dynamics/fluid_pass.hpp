#pragma once

#include <span>

#include "dynamics/rigid_state.hpp"
#include "dynamics/screw.hpp"
#include "dynamics/solver_data.hpp"

namespace visviva::detail {

/// A body among fluids, within one step.
struct Exposure {
  /// ½ ρ Cd A of the air.
  double air_resistance = 0;
  /// No part of it is farther than this from its center of mass.
  double reach = 0;
  /// So far.
  Vec3d impulse{};
  bool wet = false;
};

/// Adds air and water to the kick of each substep.
///
/// It comes after all else that is known to act in the substep: gravity, springs, and the last loads of contacts and
/// joints. So it can solve for drag implicitly and yet leave a balance of forces exact. Buoyancy is taken halfway along
/// the move, which makes the Verlet method of it.
class FluidPass {
 public:
  /// `bodies`, `exposures` and `loans` are by slot. `loans` is null if the group has no mechanism.
  FluidPass(const RigidState& state, const SolverContext& context, std::span<const std::uint32_t> bodies,
            Exposure* exposures, SolverBody* loans);

  /// Each of these takes the slot of a dynamic body. Different ones may run at once.
  void begin(std::uint32_t slot) const;
  void act(std::uint32_t slot) const;

 private:
  /// What is added to the velocity in all, and the part of that which counts as a steady kick.
  struct Effect {
    Screw whole, steady;
  };

  [[nodiscard]] Effect solve(std::uint32_t slot, const Screw& velocity, const Screw& kick) const;
  [[nodiscard]] Effect solve_in_full(std::uint32_t slot, const Screw& velocity, const Screw& kick) const;

  const RigidState& state_;
  const SolverContext& context_;
  std::span<const std::uint32_t> bodies_;
  Exposure* exposures_;
  SolverBody* loans_;
  Vec3d up_, wind_;
  double substep_;
};

}  // namespace visviva::detail
