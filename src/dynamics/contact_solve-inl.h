// The contact solver: Erin Catto's soft step, with one friction row and one twist row for each manifold.
//
// Before the bodies move, `Push` treats overlap as a stiff spring. After they have moved, `Relax` solves rigidly, which
// takes back the speed that pushing gave them. A gap s is a speculative contact: it may close at no more than s / h.
#if defined(VISVIVA_DYNAMICS_CONTACT_SOLVE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_DYNAMICS_CONTACT_SOLVE_INL_H_
#undef VISVIVA_DYNAMICS_CONTACT_SOLVE_INL_H_
#else
#define VISVIVA_DYNAMICS_CONTACT_SOLVE_INL_H_
#endif

#include "dynamics/contact_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

/// Overlap is undone no faster than this, in m/s.
inline constexpr float max_push_speed = 3;

/// The impulses that friction can draw on.
struct Pressure {
  Wide total;
  /// Each times its radius.
  Wide moment;
};

struct Push {
  /// Half a substep's warm start has acted so far, and no more than that can be taken back.
  static VISVIVA_INLINE Wide acted(Wide impulse) { return impulse * wide(0.5F); }
  static VISVIVA_INLINE Vec3w acted(const Vec3w& impulse) { return impulse * wide(0.5F); }
  static constexpr bool ends_substep = false;

  static VISVIVA_INLINE Wide wanted(const Rows& rows, Wide mass, Wide speed, Wide separation, Wide impulse) {
    const Mask fixed = rows.get(rows.block.inverse_mass_a) == zero();
    const Softness& a = rows.context.fixed_softness;
    const Softness& b = rows.context.softness;
    const Wide bias = max(separation * select(fixed, wide(a.bias_rate), wide(b.bias_rate)), wide(-max_push_speed));
    const Mask open = separation > zero();
    const Wide target = select(open, separation * wide(1 / rows.context.substep), bias);
    const Wide scale = select(open, wide(1), select(fixed, wide(a.mass_scale), wide(b.mass_scale)));
    const Wide leak = select(open, zero(), impulse * select(fixed, wide(a.impulse_scale), wide(b.impulse_scale)));
    return -(mass * scale) * (speed + target) - leak;
  }
};

struct Relax {
  static VISVIVA_INLINE Wide acted(Wide impulse) { return impulse; }
  static VISVIVA_INLINE Vec3w acted(const Vec3w& impulse) { return impulse; }
  static constexpr bool ends_substep = true;

  static VISVIVA_INLINE Wide wanted(const Rows& rows, Wide mass, Wide speed, Wide separation, Wide /*impulse*/) {
    const Wide rigid = -mass * (speed + max(separation, zero()) * wide(1 / rows.context.substep));
    if (!rows.has(row_flag::bounces)) return rigid;
    // What is about to bounce must arrive at full speed.
    const Mask incoming = both(separation > zero(), speed < wide(-rows.context.bounce_threshold));
    return select(both(incoming, rows.get(rows.block.restitution) > zero()), zero(), rigid);
  }
};

template <class Half>
struct SolveContacts {
  template <int Points>
  static VISVIVA_INLINE void run(const Rows& rows) {
    ContactBlock& block = rows.block;
    if (Half::ends_substep || rows.context.bounced) {
      Wide separation[Points];
      rows.find_separations(rows.displacements(), separation);
      for (int i = 0; i < Points; ++i) rows.set(block.points[i].separation, separation[i]);
    }
    PairMotion velocity = rows.velocities();
    const Pressure pressure = solve_normals<Points>(rows, velocity);
    if (rows.has(row_flag::resists_rolling)) solve_rolling(rows, pressure, velocity);
    solve_friction<Points>(rows, pressure, velocity);
    rows.set_velocities(velocity);
    if constexpr (Half::ends_substep)
      rows.set(block.total_impulse,
               rows.get(block.total_impulse) + rows.get(block.normal) * pressure.total + rows.get(block.friction));
  }

  /// Pushes the points apart, one after the other. An impulse may press but never pull. The points' effect on each
  /// other goes through the compliance matrix, so the bodies are updated only once.
  template <int Points>
  static VISVIVA_INLINE Pressure solve_normals(const Rows& rows, PairMotion& velocity) {
    Wide speed[Points];
    Wide change[Points];
    rows.along_normal(velocity, speed);
    Pressure pressure{zero(), zero()};
    for (int i = 0; i < Points; ++i) {
      ContactBlock::Point& point = rows.block.points[i];
      const Wide impulse = rows.get(point.impulse);
      const Wide wanted = Half::wanted(rows, rows.get(point.mass), speed[i], rows.get(point.separation), impulse);
      change[i] = max(wanted, -Half::acted(impulse));
      rows.set(point.impulse, impulse + change[i]);
      for (int j = i + 1; j < Points; ++j) speed[j] = speed[j] + rows.compliance(i, j) * change[i];

      const Wide pressing = Half::acted(impulse) + change[i];
      pressure.total = pressure.total + pressing;
      if constexpr (Points > 1) pressure.moment = pressure.moment + pressing * rows.get(point.radius);
    }
    rows.press(velocity, change);
    return pressure;
  }

  /// Moves a stored impulse toward stopping `motion`, within a round limit. Returns the change. The mass is the same in
  /// every direction, so an impulse at the limit ends up exactly against the motion.
  static VISVIVA_INLINE Vec3w resist(const Rows& rows, detail::V3<Lanes>& stored, const Vec3w& motion, Wide mass,
                                     Wide limit) {
    const Vec3w impulse = rows.get(stored);
    const Vec3w change = clamp_length(Half::acted(impulse) - motion * mass, limit) - Half::acted(impulse);
    rows.set(stored, impulse + change);
    return change;
  }

  template <int Points>
  static VISVIVA_INLINE void solve_friction(const Rows& rows, const Pressure& pressure, PairMotion& velocity) {
    ContactBlock& block = rows.block;
    const Wide coefficient = rows.get(block.friction_coefficient);
    if constexpr (Points > 1) {
      const Vec3w normal = rows.get(block.normal);
      const Wide twist = rows.get(block.twist);
      const Wide limit = coefficient * pressure.moment;
      const Wide wanted = Half::acted(twist) - rows.get(block.twist_mass) * dot(velocity.relative_angular(), normal);
      const Wide change = max(min(wanted, limit), -limit) - Half::acted(twist);
      rows.set(block.twist, twist + change);
      rows.apply_angular(velocity, normal * change);
    }
    rows.apply(velocity, resist(rows, block.friction, rows.slip(velocity), rows.get(block.friction_mass),
                                coefficient * pressure.total));
  }

  static VISVIVA_INLINE void solve_rolling(const Rows& rows, const Pressure& pressure, PairMotion& velocity) {
    ContactBlock& block = rows.block;
    rows.apply_angular(velocity, resist(rows, block.rolling, velocity.relative_angular(), rows.get(block.rolling_mass),
                                        rows.get(block.rolling_lever) * pressure.total));
  }
};

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
