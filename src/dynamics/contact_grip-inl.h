// Which coefficient of friction a contact uses. It is chosen once a step.
#if defined(VISVIVA_DYNAMICS_CONTACT_GRIP_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_DYNAMICS_CONTACT_GRIP_INL_H_
#undef VISVIVA_DYNAMICS_CONTACT_GRIP_INL_H_
#else
#define VISVIVA_DYNAMICS_CONTACT_GRIP_INL_H_
#endif

#include "dynamics/contact_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

/// Slip below this, in m/s, is the solver's noise.
inline constexpr float slip_noise = 1e-4F;

/// Slip that was not there when the last step ended comes from a landing or a push, and breaks the grip.
VISVIVA_INLINE Mask starts_sliding(const Rows& rows, const PairMotion& velocity, Wide last_grip, Wide last_slip) {
  // A body that pivots on a stuck point seems to slip there by ω² r dt once the point has been found anew.
  const Vec3w spin = velocity.relative_angular();
  const Wide step = wide(rows.context.substep * static_cast<float>(rows.context.substeps));
  const Wide seeming = dot(spin, spin) * length(rows.get(rows.block.arm_b)) * (step + step);
  return either(last_grip == wide(grip::sliding), length(rows.slip(velocity)) > last_slip + seeming + wide(slip_noise));
}

/// The grip after a step in which the normal impulses ended at `pressing` for a substep.
VISVIVA_INLINE Wide next_grip(const Rows& rows, Wide pressing, Wide last_grip, const Vec3w& first_slip,
                              const Vec3w& slip) {
  const ContactBlock& block = rows.block;
  const Wide limit = rows.get(block.friction_coefficient) * pressing;
  const Wide speed = length(slip);
  const Mask at_limit = length(rows.get(block.friction)) > limit * wide(0.999F);
  const Mask slips = both(either(at_limit, limit == zero()), speed > wide(slip_noise));
  // Slip that has turned round has passed through rest, where static friction took hold.
  const Mask reversed = dot(first_slip, slip) < -wide(slip_noise) * speed;
  const Mask gathers_speed = both(last_grip == wide(grip::strained), speed > length(first_slip));
  const Mask unstoppable =
      speed * rows.get(block.friction_mass) > limit * wide(static_cast<float>(rows.context.substeps));
  const Mask loose = either(unstoppable, hn::AndNot(reversed, either(last_grip == wide(grip::sliding), gathers_speed)));
  return select(slips, select(loose, wide(grip::sliding), wide(grip::strained)), wide(grip::stuck));
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
