// The masses of a contact's rows, in a group in which some bodies have locks.
#if defined(VISVIVA_DYNAMICS_CONTACT_LOCKS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_DYNAMICS_CONTACT_LOCKS_INL_H_
#undef VISVIVA_DYNAMICS_CONTACT_LOCKS_INL_H_
#else
#define VISVIVA_DYNAMICS_CONTACT_LOCKS_INL_H_
#endif

#include "dynamics/contact_rows-inl.h"
#include "dynamics/pair_locks-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

class LockedMasses {
 public:
  /// Out of line, so that it does not weigh on the code for groups without locks.
  static HWY_NOINLINE void find(Rows rows, int point_count) {
    const LockedMasses masses(rows);
    rows.set(rows.options().mobility.a, masses.a_.mobility);
    rows.set(rows.options().mobility.b, masses.b_.mobility);
    masses.find_for_points(point_count);
    masses.find_for_friction();
    if (point_count > 1) masses.find_for_twist();
  }

 private:
  struct Row {
    Side::Row a, b;
  };

  VISVIVA_INLINE explicit LockedMasses(const Rows& rows)
      : rows_(rows),
        block_(rows.block),
        a_{rows.get(block_.inverse_mass_a), read_mobility(rows.context, rows.plan.a, rows.lane),
           rows.get(block_.inverse_inertia_a)},
        b_{rows.get(block_.inverse_mass_b), read_mobility(rows.context, rows.plan.b, rows.lane),
           rows.get(block_.inverse_inertia_b)} {}

  [[nodiscard]] VISVIVA_INLINE Row row_along(const Vec3w& direction, const Vec3w& lever) const {
    return {{direction, cross(rows_.get(block_.arm_a), direction) + lever},
            {direction, cross(rows_.get(block_.arm_b), direction) + lever}};
  }
  [[nodiscard]] VISVIVA_INLINE Wide compliance(const Row& p, const Row& q) const {
    return a_.compliance(p.a, q.a) + b_.compliance(p.b, q.b);
  }
  [[nodiscard]] VISVIVA_INLINE Wide freedom(const Row& row) const { return max(a_.freedom(row.a), b_.freedom(row.b)); }

  VISVIVA_INLINE void find_for_points(int count) const {
    Row points[Patch::max_points]{};
    const Records<Manifold> manifolds = rows_.manifolds();
    const Quad last = manifolds.gather(offsetof(Manifold, force));
    Wide force[] = {last[0], last[1], last[2], last[3]};
    Wide tightest = wide(1);
    for (int i = 0; i < count; ++i) {
      points[i] = row_along(rows_.get(block_.normal), count == 1 ? zero_vector() : rows_.get(rows_.points[i].lever));
      for (int j = 0; j <= i && count > 1; ++j)
        rows_.set(rows_.face().compliance[compliance_index(i, j)], compliance(points[i], points[j]));
      const Wide weight = manifolds.gather(offsetof(Manifold, points) + i * sizeof(Manifold::Point)).w;
      const Wide share = freedom(points[i]);
      const Mask live = both(weight > zero(), share > least_share());
      rows_.set(rows_.points[i].mass, select(live, wide(1) / compliance(points[i], points[i]), zero()));
      tightest = select(live, min(tightest, share), tightest);
      force[i] = select(live, force[i], zero());
    }
    // An inert point could never take back its warm start.
    manifolds.scatter(offsetof(Manifold, force), {{force[0], force[1], force[2]}, force[3]});
    rows_.set(rows_.options().push_share, square_root(tightest));
  }

  VISVIVA_INLINE void find_for_friction() const {
    const Vec3w tangent = rows_.tangent();
    const Row u = row_along(tangent, zero_vector());
    const Row v = row_along(cross(rows_.get(block_.normal), tangent), zero_vector());
    const Wide mass = wide(1) / (compliance(u, u) + compliance(v, v));
    const Wide largest = larger_eigenvalue(compliance(u, u) * mass, compliance(v, v) * mass, compliance(u, v) * mass);
    rows_.set(block_.friction_mass, select(freedom(u) + freedom(v) > least_share(), mass / largest, zero()));
  }

  VISVIVA_INLINE void find_for_twist() const {
    const Vec3w normal = rows_.get(block_.normal);
    const Wide mass = reciprocal_or_zero(dot(normal, (a_.inverse_inertia + b_.inverse_inertia) * normal));
    rows_.set(rows_.face().twist_mass, select(either(a_.turns_about(normal), b_.turns_about(normal)), mass, zero()));
  }

  const Rows& rows_;
  ContactBlock& block_;
  Side a_, b_;
};

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
