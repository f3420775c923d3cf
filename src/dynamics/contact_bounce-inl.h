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
    const PairMotion kicks = rows.gather(rows.context.responses, offsetof(BodyResponse, kick));
    const PairMotion kicked = rows.velocities();
    const PairMotion before = kicked.plus(kicks, wide(-1));
    const PairMotion displacement = rows.displacements();
    const Closing<Points> closing = find_closing<Points>(rows, before, kicks, displacement);
    const Impact impact = first_impact(rows, closing);
    const Mask struck = impact.speed > zero();
    if (!any(struck)) return;
    bounced = true;

    Wide impulse[Points];
    find_stopping_impulses(rows, closing, impact, impulse);
    for (Wide& part : impulse) part = part * (wide(1) + rows.get(rows.options().restitution));
    PairMotion change{zero_vector(), zero_vector(), zero_vector(), zero_vector()};
    rows.press(change, impulse);
    const Wide total = Rows::sum(impulse);
    const Vec3w friction = clamp_length(rows.slip(before.plus(change, wide(1))) * -rows.get(block.friction_mass),
                                        rows.get(block.friction_coefficient) * total);
    rows.apply(change, friction);

    // The other lanes must keep every bit, as they do in a narrower vector that leaves early.
    const Vec3w earlier = rows.get(block.total_impulse);
    rows.set(block.total_impulse, select(struck, earlier + rows.get(block.normal) * total + friction, earlier));
    rows.set_velocities(changed_in(struck, kicked, change, wide(1)));
    rows.scatter(rows.context.bodies, offsetof(SolverBody, shift),
                 changed_in(struck, displacement, change, -impact.time));
  }

  static VISVIVA_INLINE PairMotion changed_in(Mask lanes, const PairMotion& old, const PairMotion& change,
                                              Wide factor) {
    const PairMotion sum = old.plus(change, factor);
    return {select(lanes, sum.linear_a, old.linear_a), select(lanes, sum.angular_a, old.angular_a),
            select(lanes, sum.linear_b, old.linear_b), select(lanes, sum.angular_b, old.angular_b)};
  }

  template <int Points>
  static VISVIVA_INLINE Closing<Points> find_closing(const Rows& rows, const PairMotion& velocity,
                                                     const PairMotion& kicks, const PairMotion& displacement) {
    // A larger kick is mostly the warm start of a passing load, and taking that for an acceleration would add energy.
    const Vec3w kick = kicks.linear_b - kicks.linear_a;
    const Mask steady = length(kick) < wide(rows.context.steady_kick);
    Closing<Points> closing{};
    closing.acceleration =
        select(steady, dot(kick, rows.get(rows.block.normal)) * wide(rows.context.substep_rate), zero());
    rows.find_separations(displacement, closing.separation);
    rows.along_normal(velocity, closing.speed);
    return closing;
  }

  template <int Points>
  static VISVIVA_INLINE Impact first_impact(const Rows& rows, const Closing<Points>& closing) {
    const Mask bouncy = rows.get(rows.options().restitution) > zero();
    Impact first{zero(), wide(rows.context.substep)};
    for (int i = 0; i < Points; ++i) {
      const Wide gap = max(closing.separation[i], zero());
      const Wide start = closing.speed[i];
      const Wide speed = square_root(max(start * start - wide(2) * closing.acceleration * gap, zero()));
      const Wide time = wide(2) * gap * reciprocal_or_zero(speed - start);
      const Mask used = both(bouncy, rows.get(rows.points[i].mass) > zero());
      const Mask fast = both(speed > wide(rows.context.bounce_threshold), start < zero());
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
      mass[i] = select(both(impact.speed > zero(), gap < tolerance), rows.get(rows.points[i].mass), zero());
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
