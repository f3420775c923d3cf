#pragma once

#include <span>
#include <vector>

#include "dynamics/group_solver.hpp"

namespace visviva::detail {

/// Moves all awake bodies through a step. A small group runs from start to end on one thread, with no waiting. Only one
/// that is large against the whole is shared between threads, color by color. The result is the same either way.
class Solver {
 public:
  explicit Solver(const SimdTarget& simd) : kernels_(SolverKernels::for_target(simd)) {}

  /// The report's lists are in rising order. It is valid until the next call.
  const SolverReport& solve(RigidState& state, const Schedule& schedule, std::span<SubstepClient* const> clients,
                            Team& team);

 private:
  SolverKernels kernels_;
  PerWorker<SolverWorkspace> workspaces_;
  PerWorker<SolverReport> reports_;
  std::vector<const Group*> small_groups_;
  SolverReport merged_;
};

}  // namespace visviva::detail
