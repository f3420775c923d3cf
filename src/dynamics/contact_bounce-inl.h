// Impacts that bounce, taken at the instant within a substep at which they happen.
//
// A manifold finds the impulses that would stop its touching points and applies 1 + e times as much, which never adds
// energy. The bodies are set back by what the new velocity would have gained before that instant, so they end the
// substep where they truly would. Passes repeat while anything bounces, and so a blow travels along a row of balls.
#if defined(VISVIVA_DYNAMICS_CONTACT_BOUNCE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_DYNAMICS_CONTACT_BOUNCE_INL_H_
#undef VISVIVA_DYNAMICS_CONTACT_BOUNCE_INL_H_
#else
#define VISVIVA_DYNAMICS_CONTACT_BOUNCE_INL_H_
#endif

#include "dynamics/contact_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

struct Bounce {
  /// How the points close: separation + speed × t + acceleration × t² / 2.
  template <int Points>
  struct Closing {
    Wide separation[Points];
    Wide speed[Points];
    Wide acceleration;
  };

  struct Impact {
    /// Zero in lanes without one.
    Wide speed;
    Wide time;
  };

  template <int Points>
  static VISVIVA_INLINE void run(const Rows& rows, bool& bounced) {
    ContactBlock& block = rows.block;
    PairMotion velocity = rows.velocities();
    PairMotion displacement = rows.displacements();
    const Closing<Points> closing = find_closing<Points>(rows, velocity, displacement);
    const Impact impact = first_impact(rows, closing);
    if (!any(impact.speed > zero())) return;
    bounced = true;

    Wide impulse[Points];
    find_stopping_impulses(rows, closing, impact, impulse);
    for (Wide& part : impulse) part = part * (wide(1) + rows.get(block.restitution));
    const PairMotion before = velocity;
    rows.press(velocity, impulse);
    const Wide total = Rows::sum(impulse);
    const Vec3w friction = clamp_length(rows.slip(velocity) * -rows.get(block.friction_mass),
                                        rows.get(block.friction_coefficient) * total);
    rows.apply(velocity, friction);
    rows.set(block.total_impulse, rows.get(block.total_impulse) + rows.get(block.normal) * total + friction);

    displacement.linear_a -= (velocity.linear_a - before.linear_a) * impact.time;
    displacement.angular_a -= (velocity.angular_a - before.angular_a) * impact.time;
    displacement.linear_b -= (velocity.linear_b - before.linear_b) * impact.time;
    displacement.angular_b -= (velocity.angular_b - before.angular_b) * impact.time;
    rows.set_velocities(velocity);
    rows.scatter(rows.context.bodies, offsetof(SolverBody, shift), displacement);
  }

  template <int Points>
  static VISVIVA_INLINE Closing<Points> find_closing(const Rows& rows, const PairMotion& velocity,
                                                     const PairMotion& displacement) {
    const Records<Padded> kick_a(rows.context.kicks, rows.plan.a.at + rows.lane);
    const Records<Padded> kick_b(rows.context.kicks, rows.plan.b.at + rows.lane);
    const Wide kick = dot(kick_b.gather(0).xyz - kick_a.gather(0).xyz, rows.get(rows.block.normal));
    Closing<Points> closing;  // NOLINT(*-member-init)
    closing.acceleration = kick * wide(rows.context.substep_rate);
    rows.find_separations(displacement, closing.separation);
    rows.along_normal(velocity, closing.speed);
    for (Wide& speed : closing.speed) speed = speed - kick;
    return closing;
  }

  template <int Points>
  static VISVIVA_INLINE Impact first_impact(const Rows& rows, const Closing<Points>& closing) {
    const Mask bouncy = rows.get(rows.block.restitution) > zero();
    // A contact that is pressed harder than it is struck is being crushed, and its jolts are the solver's own.
    Wide load = zero();
    for (int i = 0; i < Points; ++i) load = load + rows.get(rows.block.points[i].impulse);
    const Wide least_speed = wide(rows.context.bounce_threshold) + load / rows.get(rows.block.points[0].mass);
    Impact first{zero(), wide(rows.context.substep)};
    for (int i = 0; i < Points; ++i) {
      const Wide gap = max(closing.separation[i], zero());
      const Wide start = closing.speed[i];
      const Wide speed = square_root(max(start * start - wide(2) * closing.acceleration * gap, zero()));
      const Wide time = wide(2) * gap * reciprocal_or_zero(speed - start);
      const Mask used = both(bouncy, rows.get(rows.block.points[i].mass) > zero());
      const Mask fast = both(speed > least_speed, start < zero());
      const Mask earlier = both(both(used, fast), time < first.time);
      first = {select(earlier, speed, first.speed), select(earlier, time, first.time)};
    }
    return first;
  }

  template <int Points>
  static VISVIVA_INLINE void find_stopping_impulses(const Rows& rows, const Closing<Points>& closing,
                                                    const Impact& impact, Wide (&impulse)[Points]) {
    // Points that arrive within this share of a substep of the first are taken to arrive with it.
    const Wide tolerance = impact.speed * wide(0.05F * rows.context.substep);
    Wide speed[Points];
    Wide mass[Points];
    for (int i = 0; i < Points; ++i) {
      speed[i] = closing.speed[i] + closing.acceleration * impact.time;
      const Wide gap = closing.separation[i] + (closing.speed[i] + speed[i]) * (impact.time * wide(0.5F));
      mass[i] = select(both(impact.speed > zero(), gap < tolerance), rows.get(rows.block.points[i].mass), zero());
      impulse[i] = zero();
    }
    for (int sweep = 0; sweep < (Points == 1 ? 1 : 24); ++sweep) {
      for (int i = 0; i < Points; ++i) {
        const Wide change = max(-mass[i] * speed[i], -impulse[i]);
        impulse[i] = impulse[i] + change;
        if constexpr (Points > 1)
          for (int j = 0; j < Points; ++j) speed[j] = speed[j] + rows.compliance(i, j) * change;
      }
    }
  }
};

inline bool bounce(const SolverContext& context, std::uint32_t first, std::uint32_t end) {
  bool bounced = false;
  for (std::uint32_t block = first; block < end; ++block)
    if ((context.rows[block].flags & row_flag::bounces) != 0) run_on_block<Bounce>(context, block, bounced);
  return bounced;
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
