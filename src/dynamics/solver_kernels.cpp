// Compiles the passes over bodies and contacts once for each instruction set.
#include "dynamics/solver_data.hpp"
#include "dynamics/substeps.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/solver_kernels.cpp"
#include <hwy/foreach_target.h>

#include "dynamics/body_passes-inl.h"
#include "dynamics/contact_bounce-inl.h"
#include "dynamics/contact_solve-inl.h"
#include "dynamics/contact_transfer-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

SolverKernels solver_kernels() {
  return {.first_kick = pass_over_bodies<BodyPass::FirstKick>,
          .kick = pass_over_bodies<BodyPass::Kick>,
          .move = pass_over_bodies<BodyPass::Move>,
          .exclude_impulses = pass_over_bodies<BodyPass::ExcludeImpulses>,
          .prepare = prepare_contacts,
          .push = solve_contacts<Push>,
          .relax = solve_contacts<Relax>,
          .bounce = bounce,
          .store = store_contacts};
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(solver_kernels);

SolverKernels SolverKernels::for_target(const SimdTarget& simd) {
  SolverKernels kernels = simd.pick(HWY_DISPATCH_TABLE(solver_kernels))();
  kernels.joints = JointKernels::for_target(simd);
  return kernels;
}

}  // namespace visviva::detail
#endif
