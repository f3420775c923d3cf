// Joints that are iterated: the soft step again, on a pin of three rows and any number of single rows.
//
// Unlike a contact's, a joint's rows are aimed anew after each move. The next kick repeats their impulses as they were
// aimed before, so a pass after it applies the difference.
#if defined(VISVIVA_DYNAMICS_JOINT_SOLVE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_DYNAMICS_JOINT_SOLVE_INL_H_
#undef VISVIVA_DYNAMICS_JOINT_SOLVE_INL_H_
#else
#define VISVIVA_DYNAMICS_JOINT_SOLVE_INL_H_
#endif

#include <span>

#include "dynamics/pair_locks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

using Real = Wide;
VISVIVA_INLINE Wide real(float x) { return wide(x); }

#include "dynamics/joint_measures-inl.h"

enum class JointPass : std::uint8_t { Prepare, Reaim, Push, Relax };

/// How an impulse at the end of `arm` moves that point by turning the body.
VISVIVA_INLINE Sym3<Wide> turning_compliance(const Sym3<Wide>& inverse_inertia, const Vec3w& arm) {
  const Vec3w lever[] = {{zero(), arm.z, -arm.y}, {-arm.z, zero(), arm.x}, {arm.y, -arm.x, zero()}};
  const Vec3w turn[] = {inverse_inertia * lever[0], inverse_inertia * lever[1], inverse_inertia * lever[2]};
  return {{dot(lever[0], turn[0]), dot(lever[1], turn[1]), dot(lever[2], turn[2])},
          {dot(lever[1], turn[2]), dot(lever[2], turn[0]), dot(lever[0], turn[1])}};
}

/// Replaces the masses of joints that have just been aimed. What locks already do, their rows leave alone.
inline HWY_NOINLINE void heed_locks(JointLanes& joints, const MobilityLanes& mobility, std::span<JointRowLanes> rows,
                                    bool pinned, std::uint32_t lane) {
  const Side a{load(joints.inverse_mass_a, lane), load(mobility.a, lane), load(joints.inverse_inertia_a, lane)};
  const Side b{load(joints.inverse_mass_b, lane), load(mobility.b, lane), load(joints.inverse_inertia_b, lane)};
  for (JointRowLanes& row : rows) {
    const Vec3w linear = is_angle(row.measure) ? zero_vector() : load(row.linear, lane);
    const Side::Row on_a{linear, load(row.angular_a, lane)};
    const Side::Row on_b{linear, load(row.angular_b, lane)};
    const Mask live = is_angle(row.measure) ? either(a.turns_about(on_a.angular), b.turns_about(on_b.angular))
                                            : max(a.freedom(on_a), b.freedom(on_b)) > least_share();
    store(row.compliance, lane, select(live, a.compliance(on_a, on_a) + b.compliance(on_b, on_b), zero()));
  }
  if (!pinned) return;
  Sym3<Wide> compliance = turning_compliance(a.inverse_inertia, load(joints.arm_a, lane)) +
                          turning_compliance(b.inverse_inertia, load(joints.arm_b, lane));
  compliance.diagonal += a.mobility + b.mobility;
  const Wide heavier = max(reciprocal_or_zero(a.inverse_mass), reciprocal_or_zero(b.inverse_mass));
  store(joints.pin_mass, lane, inverse_where_free(compliance, least_share() / heavier));
}

/// One vector's worth of a block of joints.
template <JointPass Pass>
class JointSolver {
 public:
  VISVIVA_INLINE JointSolver(const SolverContext& context, std::uint32_t block, std::uint32_t lane)
      : context_(context),
        plan_(context.joint_blocks[block]),
        joints_(context.joints[block]),
        block_(block),
        lane_(lane),
        velocity_(gather_pair(context.bodies, offsetof(SolverBody, velocity), plan_.a.at + lane, plan_.b.at + lane)) {}

  VISVIVA_INLINE void solve() {
    if constexpr (Pass == JointPass::Reaim) {
      apply(get(joints_.reaim_linear), get(joints_.reaim_a), get(joints_.reaim_b));
    } else {
      if constexpr (!soft) aim();
      // The rows and the pin disturb each other, so a joint that has both is gone over twice.
      for (int sweep = plan_.pinned && plan_.row_count != 0 ? 2 : 1; sweep > 0; --sweep) {
        for (JointRowLanes& row : rows()) solve_row(row);
        if (plan_.pinned) solve_pin();
      }
      if constexpr (!soft) end_substep();
    }
    scatter_pair(context_.bodies, offsetof(SolverBody, velocity), plan_.a.at + lane_, plan_.b.at + lane_, velocity_);
  }

  /// Rows begin aimed at nothing, so that aiming them gives the last step's impulses, for the first warm start.
  VISVIVA_INLINE void prepare() {
    read_response(context_, plan_.a, lane_, joints_.inverse_mass_a, joints_.inverse_inertia_a);
    read_response(context_, plan_.b, lane_, joints_.inverse_mass_b, joints_.inverse_inertia_b);
    if (context_.locked) {
      set(context_.joint_mobility[block_].a, read_mobility(context_, plan_.a, lane_));
      set(context_.joint_mobility[block_].b, read_mobility(context_, plan_.b, lane_));
    }
    for (detail::V3<Lanes>* field : {&joints_.arm_a, &joints_.arm_b, &joints_.pin_total}) set(*field, zero_vector());
    for (JointRowLanes& row : rows()) {
      for (detail::V3<Lanes>* field : {&row.linear, &row.angular_a, &row.angular_b}) set(*field, zero_vector());
      set(row.total, zero());
    }
    aim();
    for (JointRowLanes& row : rows()) set(row.last_rate, rate_of(row, velocity_));

    velocity_ = gather_pair(context_.responses, offsetof(BodyResponse, kick), plan_.a.at + lane_, plan_.b.at + lane_);
    apply(get(joints_.reaim_linear) + get(joints_.pin_impulse), get(joints_.reaim_a), get(joints_.reaim_b));
    scatter_pair(context_.responses, offsetof(BodyResponse, kick), plan_.a.at + lane_, plan_.b.at + lane_, velocity_);
  }

 private:
  static constexpr bool soft = Pass == JointPass::Push;

  /// An impulse, and its moments about the two centers of mass.
  struct Wrench {
    Vec3w linear, about_a, about_b;
  };

  [[nodiscard]] VISVIVA_INLINE std::span<JointRowLanes> rows() const {
    return {context_.joint_rows + plan_.first_row, plan_.row_count};
  }

  template <class Field>
  [[nodiscard]] VISVIVA_INLINE auto get(const Field& field) const {
    return load(field, lane_);
  }
  template <class Field, class Value>
  VISVIVA_INLINE void set(Field& field, const Value& value) const {
    store(field, lane_, value);
  }

  VISVIVA_INLINE void aim() const {
    JointFrames frames{};
    find_frames(frames);
    Wrench difference{zero_vector(), zero_vector(), zero_vector()};
    for (JointRowLanes& row : rows()) aim_row(frames, row, difference);
    if (plan_.pinned) aim_pin(frames, difference);
    set(joints_.reaim_linear, difference.linear);
    set(joints_.reaim_a, difference.about_a);
    set(joints_.reaim_b, difference.about_b);
    if (context_.locked) [[unlikely]]
      heed_locks(joints_, context_.joint_mobility[block_], rows(), plan_.pinned, lane_);
  }

  VISVIVA_INLINE void find_frames(JointFrames& frames) const {
    const Records<SolverBody> a(context_.bodies, plan_.a.at + lane_);
    const Records<SolverBody> b(context_.bodies, plan_.b.at + lane_);
    const auto [vector_a, scalar_a] = Records<Padded>(context_.rotations, plan_.a.at + lane_).gather(0);
    const auto [vector_b, scalar_b] = Records<Padded>(context_.rotations, plan_.b.at + lane_).gather(0);
    const Quatw turn_a{vector_a, scalar_a};
    const Quatw turn_b{vector_b, scalar_b};
    frames.arm_a = rotate(turn_a, get(joints_.own_arm_a));
    frames.arm_b = rotate(turn_b, get(joints_.own_arm_b));
    frames.gap = (get(joints_.first_offset) + (frames.arm_b - frames.arm_a)) +
                 (b.gather(offsetof(SolverBody, shift)).xyz - a.gather(offsetof(SolverBody, shift)).xyz);
    if (plan_.row_count == 0) return;
    find_axes(turn_a * get(context_.joint_frames[block_].a), frames.a);
    find_axes(turn_b * get(context_.joint_frames[block_].b), frames.b);
  }

  VISVIVA_INLINE void apply(const Vec3w& linear, const Vec3w& about_a, const Vec3w& about_b) {
    if (context_.locked) [[unlikely]] {
      velocity_.linear_a -= scale(linear, get(context_.joint_mobility[block_].a));
      velocity_.linear_b += scale(linear, get(context_.joint_mobility[block_].b));
    } else {
      velocity_.linear_a -= linear * get(joints_.inverse_mass_a);
      velocity_.linear_b += linear * get(joints_.inverse_mass_b);
    }
    apply_angular(about_a, about_b);
  }

  VISVIVA_INLINE void apply_angular(const Vec3w& about_a, const Vec3w& about_b) {
    velocity_.angular_a -= get(joints_.inverse_inertia_a) * about_a;
    velocity_.angular_b += get(joints_.inverse_inertia_b) * about_b;
  }

  VISVIVA_INLINE void aim_pin(const JointFrames& frames, Wrench& difference) const {
    difference.about_a += cross(frames.arm_a - get(joints_.arm_a), get(joints_.pin_impulse));
    difference.about_b += cross(frames.arm_b - get(joints_.arm_b), get(joints_.pin_impulse));
    set(joints_.gap, frames.gap);
    set(joints_.arm_a, frames.arm_a);
    set(joints_.arm_b, frames.arm_b);
    Sym3<Wide> compliance = turning_compliance(get(joints_.inverse_inertia_a), frames.arm_a) +
                            turning_compliance(get(joints_.inverse_inertia_b), frames.arm_b);
    const Wide linear = get(joints_.inverse_mass_a) + get(joints_.inverse_mass_b);
    compliance.diagonal += Vec3w{linear, linear, linear};
    set(joints_.pin_mass, inverse(compliance));
  }

  VISVIVA_INLINE void solve_pin() {
    const Vec3w arm_a = get(joints_.arm_a);
    const Vec3w arm_b = get(joints_.arm_b);
    const Vec3w impulse = get(joints_.pin_impulse);
    Vec3w speed = (velocity_.linear_b + cross(velocity_.angular_b, arm_b)) -
                  (velocity_.linear_a + cross(velocity_.angular_a, arm_a));
    if constexpr (soft) speed += get(joints_.gap) * wide(context_.joint_softness.bias_rate);
    Vec3w change = -(get(joints_.pin_mass) * speed);
    if constexpr (soft) change -= (change + impulse) * wide(context_.joint_softness.impulse_scale);
    set(joints_.pin_impulse, impulse + change);
    apply(change, cross(arm_a, change), cross(arm_b, change));
  }

  VISVIVA_INLINE void aim_row(const JointFrames& frames, JointRowLanes& row, Wrench& difference) const {
    const Gauge found = gauge(frames, row.measure, row.law == Law::Lock);
    const Wide impulse = get(row.impulse);
    difference.about_a += (found.angular_a - get(row.angular_a)) * impulse;
    difference.about_b += (found.angular_b - get(row.angular_b)) * impulse;
    Wide value = found.value - get(row.zero);
    Wide compliance = dot(found.angular_a, get(joints_.inverse_inertia_a) * found.angular_a) +
                      dot(found.angular_b, get(joints_.inverse_inertia_b) * found.angular_b);
    if (is_angle(row.measure)) {
      const bool counted = row.law != Law::Lock && (row.measure == Measure::TurnX || row.measure == Measure::TurnY);
      if (counted) value = value + nearest_whole((get(row.value) - value) * wide(0.159154943F)) * wide(6.28318531F);
    } else {
      difference.linear += (found.linear - get(row.linear)) * impulse;
      set(row.linear, found.linear);
      compliance = compliance + get(joints_.inverse_mass_a) + get(joints_.inverse_mass_b);
    }
    set(row.angular_a, found.angular_a);
    set(row.angular_b, found.angular_b);
    set(row.value, value);
    set(row.compliance, compliance);
  }

  [[nodiscard]] VISVIVA_INLINE Wide rate_of(const JointRowLanes& row, const PairMotion& motion) const {
    const Wide turning = dot(get(row.angular_b), motion.angular_b) - dot(get(row.angular_a), motion.angular_a);
    return is_angle(row.measure) ? turning : turning + dot(get(row.linear), motion.linear_b - motion.linear_a);
  }

  VISVIVA_INLINE void apply_along(const JointRowLanes& row, Wide impulse) {
    if (is_angle(row.measure)) {
      apply_angular(get(row.angular_a) * impulse, get(row.angular_b) * impulse);
    } else {
      apply(get(row.linear) * impulse, get(row.angular_a) * impulse, get(row.angular_b) * impulse);
    }
  }

  /// The impulse that undoes an error: softly in the push, and without regard to its size afterward.
  [[nodiscard]] VISVIVA_INLINE Wide holding(Wide impulse, Wide mass, Wide rate, Wide error) const {
    if constexpr (!soft) return impulse - mass * rate;
    const Softness& softness = context_.joint_softness;
    return (impulse - mass * (rate + error * wide(softness.bias_rate))) * wide(1 - softness.impulse_scale);
  }

  /// The nearer limit acts, like a contact.
  [[nodiscard]] VISVIVA_INLINE Wide limiting(const JointRowLanes& row, Wide impulse, Wide mass, Wide rate) const {
    const Wide above = get(row.value) - get(row.a);
    const Wide below = get(row.b) - get(row.value);
    const Wide side = select(above < below, wide(1), wide(-1));
    const Wide room = min(above, below);
    const Wide guarding = impulse * side - mass * (rate * side + room * wide(context_.substep_rate));
    return side * max(select(room > zero(), guarding, holding(impulse * side, mass, rate * side, room)), zero());
  }

  /// An implicit spring and damper, whose impulse is −h (k (x + h × rate − target) + d × rate).
  [[nodiscard]] VISVIVA_INLINE Wide springing(const JointRowLanes& row, Wide impulse, Wide mass, Wide rate) const {
    const Wide h = wide(context_.substep);
    const bool by_frequency = row.law == Law::Servo;
    const Wide stiffness = by_frequency ? mass * get(row.b) * get(row.b) : get(row.b);
    const Wide damping = by_frequency ? wide(2) * mass * get(row.b) * get(row.c) : get(row.c);
    return resisting(row, impulse, -h * stiffness * (get(row.value) - get(row.a)), h * (damping + h * stiffness), rate);
  }

  /// Solves impulse = steady − drag × rate.
  [[nodiscard]] VISVIVA_INLINE Wide resisting(const JointRowLanes& row, Wide impulse, Wide steady, Wide drag,
                                              Wide rate) const {
    return impulse + (steady - drag * rate - impulse) / (wide(1) + drag * get(row.compliance));
  }

  VISVIVA_INLINE void solve_row(JointRowLanes& row) {
    const Wide before = get(row.impulse);
    const Wide mass = reciprocal_or_zero(get(row.compliance));
    const Wide rate = rate_of(row, velocity_);
    Wide impulse = before;
    switch (row.law) {
      case Law::Lock: impulse = holding(before, mass, rate, get(row.value)); break;
      case Law::Limit: impulse = limiting(row, before, mass, rate); break;
      case Law::Motor: impulse = before - mass * (rate - get(row.a)); break;
      case Law::Spring:
      case Law::Servo: impulse = springing(row, before, mass, rate); break;
      case Law::Rotor: impulse = resisting(row, before, get(row.a) * get(row.last_rate), get(row.a), rate); break;
    }
    if (row.law != Law::Lock) impulse = max(min(impulse, get(row.bound)), -get(row.bound));
    set(row.impulse, impulse);
    apply_along(row, impulse - before);
  }

  VISVIVA_INLINE void end_substep() const {
    set(joints_.pin_total, get(joints_.pin_total) + get(joints_.pin_impulse));
    for (JointRowLanes& row : rows()) {
      set(row.total, get(row.total) + get(row.impulse));
      if (row.law == Law::Rotor) set(row.last_rate, rate_of(row, velocity_));
    }
  }

  const SolverContext& context_;
  const JointBlock& plan_;
  JointLanes& joints_;
  std::uint32_t block_, lane_;
  PairMotion velocity_;
};

template <JointPass Pass>
void pass_over_joints(const SolverContext& context, std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t block = first; block < end; ++block) {
    for (std::uint32_t lane = 0; lane < context.joint_blocks[block].count; lane += lane_count) {
      JointSolver<Pass> solver(context, block, lane);
      if constexpr (Pass == JointPass::Prepare) {
        solver.prepare();
      } else {
        solver.solve();
      }
    }
  }
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
