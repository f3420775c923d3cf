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

/// A pass that changes a contact's speed by this much, in m/s, is dealing with an impact.
inline constexpr float impact_speed = 0.2F;
/// One that changes it by less than this need not be repeated.
inline constexpr float settled_speed = 0.02F;

/// What a point asks for: its impulse changes by −gain × (speed + bias) − leak × impulse.
struct Demand {
  Wide gain, bias, leak;
};

struct Push {
  static constexpr bool soft = true;

  static VISVIVA_INLINE Demand demand(const Rows& rows, Wide mass, Wide speed, Wide separation, Wide /*impulse*/) {
    Wide fastest = wide(-max_push_speed);
    if (rows.context.locked) [[unlikely]]
      fastest = fastest * rows.get(rows.options().push_share);
    const Mask fixed = rows.get(rows.block.inverse_mass_a) == zero();
    const Softness& a = rows.context.fixed_softness;
    const Softness& b = rows.context.softness;
    const Wide push = max(separation * select(fixed, wide(a.bias_rate), wide(b.bias_rate)), fastest);
    const Mask open = separation > zero();
    const Wide leak = select(open, zero(), select(fixed, wide(a.impulse_scale), wide(b.impulse_scale)));
    Demand demand{mass - mass * leak, select(open, separation * wide(rows.context.substep_rate), push), leak};
    if (rows.has(row_flag::bounces)) {
      // What is about to bounce must arrive at full speed. But `speed` is that at the end of the substep, so a falling
      // body seems to arrive a little sooner than it does.
      const Mask bouncy =
          both(rows.get(rows.options().restitution) > zero(), speed < wide(-rows.context.bounce_threshold));
      const Mask barely_early = both(open, speed + demand.bias > speed * wide(0.05F));
      demand.gain = select(both(bouncy, barely_early), zero(), demand.gain);
    }
    return demand;
  }
};

struct Relax {
  static constexpr bool soft = false;

  static VISVIVA_INLINE Demand demand(const Rows& rows, Wide mass, Wide /*speed*/, Wide separation, Wide impulse) {
    // A gap that the push did not have to guard is the next substep's business.
    const Mask idle = both(separation > zero(), impulse == zero());
    return {select(idle, zero(), mass), max(separation, zero()) * wide(rows.context.substep_rate), zero()};
  }
};

// Solving rows one after the other favors the first, and in a large stack that bias feeds a wobble that never dies.
// So everything here is mirrored: points are swept there and back, and friction comes before the push but after the
// relaxation.
template <class Pass>
struct SolveContacts {
  template <int Points>
  static VISVIVA_INLINE void run(const Rows& rows, bool& unsettled) {
    ContactBlock& block = rows.block;
    if (!Pass::soft || rows.context.bounced) {
      Wide separation[Points];
      rows.find_separations(rows.displacements(), separation);
      for (int i = 0; i < Points; ++i) rows.set(rows.points[i].separation, separation[i]);
    }
    PairMotion velocity = rows.velocities();
    Wide impulse[Points];
    for (int i = 0; i < Points; ++i) impulse[i] = rows.get(rows.points[i].impulse);

    if constexpr (Pass::soft) solve_friction(rows, impulse, velocity);
    if (!Pass::soft && rows.context.repeating)
      rows.set(block.total_impulse, rows.get(block.total_impulse) - whole(rows, impulse));
    const Wide change = solve_normals(rows, impulse, velocity);
    unsettled |= any(change > rows.get(rows.points[0].mass) * wide(settled_speed));
    if constexpr (!Pass::soft) {
      solve_friction(rows, impulse, velocity);
      rows.set(block.total_impulse, rows.get(block.total_impulse) + whole(rows, impulse));
    }
    rows.set_velocities(velocity);
  }

  template <int Points>
  static VISVIVA_INLINE Vec3w whole(const Rows& rows, const Wide (&impulse)[Points]) {
    return rows.get(rows.block.normal) * Rows::sum(impulse) + rows.get(rows.block.friction);
  }

  /// Pushes the points apart. An impulse may press but never pull. The points' effect on each other goes through the
  /// compliance matrix, so the bodies are updated only once. Returns the size of the change.
  template <int Points>
  static VISVIVA_INLINE Wide solve_normals(const Rows& rows, Wide (&impulse)[Points], PairMotion& velocity) {
    ContactPoint* points = rows.points;
    Wide speed[Points];
    Demand demand[Points]{};
    rows.along_normal(velocity, speed);
    for (int i = 0; i < Points; ++i) {
      demand[i] = Pass::demand(rows, rows.get(points[i].mass), speed[i], rows.get(points[i].separation), impulse[i]);
      speed[i] = speed[i] + demand[i].bias;
    }

    Wide change[Points];
    for (Wide& part : change) part = zero();
    sweep(rows, demand, speed, impulse, change);
    if constexpr (Points > 1) {
      // After an impact, what one sweep leaves over would tilt a body that landed flat.
      const Mask struck = hn::Abs(Rows::sum(change)) > rows.get(points[0].mass) * wide(impact_speed);
      if (any(struck)) {
        for (Demand& part : demand)
          part = {select(struck, part.gain, zero()), zero(), select(struck, part.leak, zero())};
        for (int again = 0; again < 3; ++again) sweep(rows, demand, speed, impulse, change);
      }
    }
    for (int i = 0; i < Points; ++i) rows.set(points[i].impulse, impulse[i]);
    rows.press(velocity, change);
    return hn::Abs(Rows::sum(change));
  }

  /// Solves each point in turn, there and back.
  template <int Points>
  static VISVIVA_INLINE void sweep(const Rows& rows, const Demand (&demand)[Points], Wide (&speed)[Points],
                                   Wide (&impulse)[Points], Wide (&change)[Points]) {
    HWY_UNROLL(8)
    for (int visit = 0; visit < 2 * Points - 1; ++visit) {
      const int i = visit < Points ? visit : 2 * Points - 2 - visit;
      const Wide excess = demand[i].gain * speed[i];
      const Wide taken = min(Pass::soft ? excess + demand[i].leak * impulse[i] : excess, impulse[i]);
      impulse[i] = impulse[i] - taken;
      change[i] = change[i] - taken;
      if constexpr (Points > 1)
        for (int j = 0; j < Points; ++j) speed[j] = speed[j] - rows.compliance(i, j) * taken;
    }
  }

  /// Moves a stored impulse toward stopping `motion`, within a round limit. Returns the change. The mass is the same in
  /// every direction, so an impulse at the limit ends up exactly against the motion.
  static VISVIVA_INLINE Vec3w resist(const Rows& rows, detail::V3<Lanes>& stored, const Vec3w& motion, Wide mass,
                                     Wide limit) {
    const Vec3w impulse = rows.get(stored);
    const Vec3w change = clamp_length(impulse - motion * mass, limit) - impulse;
    rows.set(stored, impulse + change);
    return change;
  }

  template <int Points>
  static VISVIVA_INLINE void solve_friction(const Rows& rows, const Wide (&impulse)[Points], PairMotion& velocity) {
    ContactBlock& block = rows.block;
    const Wide pressing = Rows::sum(impulse);
    if (rows.has(row_flag::resists_rolling))
      rows.apply_angular(
          velocity, resist(rows, rows.options().rolling, velocity.relative_angular(),
                           rows.get(rows.options().rolling_mass), rows.get(rows.options().rolling_lever) * pressing));
    if constexpr (Points > 1) solve_twist(rows, impulse, velocity);
    rows.apply(velocity, resist(rows, block.friction, rows.slip(velocity), rows.get(block.friction_mass),
                                rows.get(block.friction_coefficient) * pressing));
  }

  template <int Points>
  static VISVIVA_INLINE void solve_twist(const Rows& rows, const Wide (&impulse)[Points], PairMotion& velocity) {
    ContactBlock& block = rows.block;
    Wide moment = impulse[0] * rows.get(rows.points[0].radius);
    for (int i = 1; i < Points; ++i) moment = moment + impulse[i] * rows.get(rows.points[i].radius);
    const Wide limit = rows.get(block.friction_coefficient) * moment;
    const Vec3w normal = rows.get(block.normal);
    const Wide before = rows.get(rows.face().twist);
    const Wide wanted = before - rows.get(rows.face().twist_mass) * dot(velocity.relative_angular(), normal);
    const Wide twist = max(min(wanted, limit), -limit);
    rows.set(rows.face().twist, twist);
    rows.apply_angular(velocity, normal * (twist - before));
  }
};

template <class Pass>
bool solve_contacts(const SolverContext& context, std::uint32_t first, std::uint32_t end) {
  bool unsettled = false;
  for (std::uint32_t block = first; block < end; ++block) run_on_block<SolveContacts<Pass>>(context, block, unsettled);
  return unsettled;
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
