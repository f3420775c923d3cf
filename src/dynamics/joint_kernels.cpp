// Compiles the passes over joints once for each instruction set.
#include "dynamics/solver_data.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/joint_kernels.cpp"
#include <hwy/foreach_target.h>

#include "dynamics/joint_solve-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

JointKernels joint_kernels() {
  return {pass_over_joints<JointPass::Prepare>, pass_over_joints<JointPass::Reaim>, pass_over_joints<JointPass::Push>,
          pass_over_joints<JointPass::Relax>};
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(joint_kernels);

JointKernels JointKernels::for_target(const SimdTarget& simd) { return simd.pick(HWY_DISPATCH_TABLE(joint_kernels))(); }

}  // namespace visviva::detail
#endif
