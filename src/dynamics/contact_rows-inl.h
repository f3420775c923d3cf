// What all passes over contacts share: two bodies in each lane, and how an impulse acts on them.
#if defined(VISVIVA_DYNAMICS_CONTACT_ROWS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_DYNAMICS_CONTACT_ROWS_INL_H_
#undef VISVIVA_DYNAMICS_CONTACT_ROWS_INL_H_
#else
#define VISVIVA_DYNAMICS_CONTACT_ROWS_INL_H_
#endif

#include "dynamics/pair_motion-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

/// Of a symmetric 2 × 2 matrix.
VISVIVA_INLINE Wide larger_eigenvalue(Wide first, Wide second, Wide mixed) {
  const Wide mean = (first + second) * wide(0.5F);
  return mean + square_root((first - mean) * (first - mean) + mixed * mixed);
}

/// One vector's worth of a block of contacts.
class Rows {
 public:
  VISVIVA_INLINE Rows(const SolverContext& solver, std::uint32_t index, std::uint32_t first_lane)
      : context(solver),
        plan(solver.rows[index]),
        block(*reinterpret_cast<ContactBlock*>(solver.contacts + plan.start)),
        points(reinterpret_cast<ContactPoint*>(&block + 1)),
        lane(first_lane),
        index_(index),
        face_(reinterpret_cast<ContactFace*>(points + solved_points(plan.point_count))) {}

  const SolverContext& context;
  const RowBlock& plan;
  ContactBlock& block;
  ContactPoint* points;
  std::uint32_t lane;

  [[nodiscard]] VISVIVA_INLINE ContactFace& face() const { return *face_; }
  [[nodiscard]] VISVIVA_INLINE ContactOptions& options() const { return context.contact_options[index_]; }

  template <class Field>
  [[nodiscard]] VISVIVA_INLINE auto get(const Field& field) const {
    return load(field, lane);
  }
  template <class Field, class Value>
  VISVIVA_INLINE void set(Field& field, const Value& value) const {
    store(field, lane, value);
  }

  [[nodiscard]] VISVIVA_INLINE bool has(std::uint8_t flag) const { return (plan.flags & flag) != 0; }
  [[nodiscard]] VISVIVA_INLINE Records<Manifold> manifolds() const {
    return Records<Manifold>(context.manifolds, plan.contact.at + lane);
  }
  [[nodiscard]] VISVIVA_INLINE Wide compliance(int i, int j) const {
    return get(face().compliance[compliance_index(i, j)]);
  }

  template <class Record>
  [[nodiscard]] VISVIVA_INLINE PairMotion gather(Record* records, std::size_t offset) const {
    if (!plan.grounded) return gather_pair(records, offset, plan.a.at + lane, plan.b.at + lane);
    const Records<Record> b(records, plan.b.at + lane);
    return {zero_vector(), zero_vector(), b.gather(offset).xyz, b.gather(offset + sizeof(Padded)).xyz};
  }
  template <class Record>
  VISVIVA_INLINE void scatter(Record* records, std::size_t offset, const PairMotion& motion) const {
    if (!plan.grounded) scatter_body(records, offset, plan.a.at + lane, motion.linear_a, motion.angular_a);
    scatter_body(records, offset, plan.b.at + lane, motion.linear_b, motion.angular_b);
  }

  [[nodiscard]] VISVIVA_INLINE PairMotion velocities() const {
    return gather(context.bodies, offsetof(SolverBody, velocity));
  }
  [[nodiscard]] VISVIVA_INLINE PairMotion displacements() const {
    return gather(context.bodies, offsetof(SolverBody, shift));
  }
  VISVIVA_INLINE void set_velocities(const PairMotion& motion) const {
    scatter(context.bodies, offsetof(SolverBody, velocity), motion);
  }

  /// Some unit vector along the surface.
  [[nodiscard]] VISVIVA_INLINE Vec3w tangent() const {
    const Vec3w n = get(block.normal);
    const Vec3w across = select(hn::Abs(n.x) > wide(0.57F), Vec3w{n.y, -n.x, zero()}, Vec3w{zero(), n.z, -n.y});
    return across * (wide(1) / length(across));
  }

  /// Of b against a, at the center of friction.
  [[nodiscard]] VISVIVA_INLINE Vec3w relative(const PairMotion& motion) const {
    return (motion.linear_b + cross(motion.angular_b, get(block.arm_b))) -
           (motion.linear_a + cross(motion.angular_a, get(block.arm_a)));
  }
  [[nodiscard]] VISVIVA_INLINE Vec3w slip(const PairMotion& motion) const {
    const Vec3w sliding = relative(motion);
    return reject(has(row_flag::conveys) ? sliding - get(options().belt) : sliding, get(block.normal));
  }

  /// Of b against a, along the normal at each point.
  template <int Points>
  VISVIVA_INLINE void along_normal(const PairMotion& motion, Wide (&result)[Points]) const {
    const Wide at_center = dot(relative(motion), get(block.normal));
    for (int i = 0; i < Points; ++i)
      result[i] = Points == 1 ? at_center : at_center + dot(motion.relative_angular(), get(points[i].lever));
  }

  /// To first order in the bodies' displacements, which is exact for a rolling ball.
  template <int Points>
  VISVIVA_INLINE void find_separations(const PairMotion& displacement, Wide (&result)[Points]) const {
    along_normal(displacement, result);
    for (int i = 0; i < Points; ++i) result[i] = result[i] + get(points[i].first_separation);
  }

  /// Gives b an impulse at the center of friction and an angular impulse, and a the opposite.
  VISVIVA_INLINE void apply(PairMotion& motion, const Vec3w& impulse, const Vec3w& angular) const {
    apply_about_centers(motion, impulse, cross(get(block.arm_a), impulse) + angular,
                        cross(get(block.arm_b), impulse) + angular);
  }
  VISVIVA_INLINE void apply(PairMotion& motion, const Vec3w& impulse) const {
    apply_about_centers(motion, impulse, cross(get(block.arm_a), impulse), cross(get(block.arm_b), impulse));
  }
  VISVIVA_INLINE void apply_angular(PairMotion& motion, const Vec3w& angular) const {
    motion.angular_a -= get(block.inverse_inertia_a) * angular;
    motion.angular_b += get(block.inverse_inertia_b) * angular;
  }

  /// Impulses along the normal at each point.
  template <int Points>
  VISVIVA_INLINE void press(PairMotion& motion, const Wide (&impulses)[Points]) const {
    if constexpr (Points == 1) {
      apply(motion, get(block.normal) * impulses[0]);
    } else {
      Vec3w angular = get(points[0].lever) * impulses[0];
      for (int i = 1; i < Points; ++i) angular += get(points[i].lever) * impulses[i];
      apply(motion, get(block.normal) * sum(impulses), angular);
    }
  }

  template <int Points>
  static VISVIVA_INLINE Wide sum(const Wide (&values)[Points]) {
    Wide total = values[0];
    for (int i = 1; i < Points; ++i) total = total + values[i];
    return total;
  }

 private:
  VISVIVA_INLINE void apply_about_centers(PairMotion& motion, const Vec3w& impulse, const Vec3w& about_a,
                                          const Vec3w& about_b) const {
    if (context.locked) [[unlikely]] {
      motion.linear_a -= scale(impulse, get(options().mobility.a));
      motion.linear_b += scale(impulse, get(options().mobility.b));
    } else {
      motion.linear_a -= impulse * get(block.inverse_mass_a);
      motion.linear_b += impulse * get(block.inverse_mass_b);
    }
    motion.angular_a -= get(block.inverse_inertia_a) * about_a;
    motion.angular_b += get(block.inverse_inertia_b) * about_b;
  }

  std::uint32_t index_;
  ContactFace* face_;
};

/// Calls `Kernel::run<Points>(rows, extra...)` across a block, for as few points as will do.
template <class Kernel, class... Extra>
VISVIVA_INLINE void run_on_block(const SolverContext& context, std::uint32_t block, Extra&... extra) {
  const RowBlock& plan = context.rows[block];
  for (std::uint32_t lane = 0; lane < plan.count; lane += lane_count) {
    const Rows rows(context, block, lane);
    if (plan.point_count == 1) {
      Kernel::template run<1>(rows, extra...);
    } else if (plan.point_count == 2) {
      Kernel::template run<2>(rows, extra...);
    } else {
      Kernel::template run<4>(rows, extra...);
    }
  }
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
