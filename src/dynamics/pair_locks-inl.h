// How the bodies of a contact or a joint give way, in a group in which some have locks.
#if defined(VISVIVA_DYNAMICS_PAIR_LOCKS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_DYNAMICS_PAIR_LOCKS_INL_H_
#undef VISVIVA_DYNAMICS_PAIR_LOCKS_INL_H_
#else
#define VISVIVA_DYNAMICS_PAIR_LOCKS_INL_H_
#endif

#include "dynamics/locks.hpp"
#include "dynamics/pair_motion-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

VISVIVA_INLINE Wide least_share() { return wide(static_cast<float>(least_freedom)); }

/// The inverse mass along each axis.
VISVIVA_INLINE Vec3w read_mobility(const SolverContext& context, const IndexLanes& slots, std::uint32_t lane) {
  const Records<BodyResponse> responses(context.responses, slots.at + lane);
  const Wide inverse_mass = responses.gather(offsetof(BodyResponse, inverse_inertia_diagonal)).w;
  Wide bits = responses.gather(offsetof(BodyResponse, inverse_inertia_mixed)).w;
  const auto take = [&](float bit) HWY_ATTR {
    const Mask locked = bits > wide(bit - 0.5F);
    bits = select(locked, bits - wide(bit), bits);
    return select(locked, zero(), inverse_mass);
  };
  const Wide z = take(Axes::z);
  const Wide y = take(Axes::y);
  return {take(Axes::x), y, z};
}

/// One of the two bodies.
struct Side {
  Wide inverse_mass;
  Vec3w mobility;
  Sym3<Wide> inverse_inertia;

  /// An impulse and its moment.
  struct Row {
    Vec3w linear, angular;
  };

  /// The rate along one row under a unit impulse along another.
  [[nodiscard]] VISVIVA_INLINE Wide compliance(const Row& p, const Row& q) const {
    return dot(p.linear, scale(mobility, q.linear)) + dot(p.angular, inverse_inertia * q.angular);
  }
  /// Its compliance over what its mass would have with no locks. Zero if it is not dynamic.
  [[nodiscard]] VISVIVA_INLINE Wide freedom(const Row& row) const {
    return compliance(row, row) * reciprocal_or_zero(inverse_mass);
  }
  [[nodiscard]] VISVIVA_INLINE Mask turns_about(const Vec3w& axis) const {
    const Vec3w& diagonal = inverse_inertia.diagonal;
    const Vec3w free{select(diagonal.x > zero(), axis.x, zero()), select(diagonal.y > zero(), axis.y, zero()),
                     select(diagonal.z > zero(), axis.z, zero())};
    return dot(free, free) > dot(axis, axis) * least_share();
  }
};

/// Inverts a positive semidefinite matrix by elimination, largest pivot first. Directions whose pivot is no more than
/// `least`, or than rounding could leave, are left out.
VISVIVA_INLINE Sym3<Wide> inverse_where_free(const Sym3<Wide>& matrix, Wide least) {
  Vec3w basis[] = {{wide(1), zero(), zero()}, {zero(), wide(1), zero()}, {zero(), zero(), wide(1)}};
  const Vec3w axes[] = {basis[0], basis[1], basis[2]};
  Sym3<Wide> rest = matrix;
  Sym3<Wide> result{zero_vector(), zero_vector()};
  for (int round = 0; round < 3; ++round) {
    const Mask first = rest.diagonal.x > max(rest.diagonal.y, rest.diagonal.z);
    const Mask second = rest.diagonal.y > rest.diagonal.z;
    const Vec3w axis = select(first, axes[0], select(second, axes[1], axes[2]));
    const Vec3w direction = select(first, basis[0], select(second, basis[1], basis[2]));
    const Vec3w column = rest * axis;
    const Wide pivot = dot(column, axis);
    const Wide weight = select(pivot > max(least, dot(matrix.diagonal, axis) * wide(1e-5F)), wide(1) / pivot, zero());
    result = result + outer(direction, weight);
    rest = rest + outer(column, -weight);
    rest.diagonal -= scale(rest.diagonal, axis);
    basis[0] -= direction * (column.x * weight);
    basis[1] -= direction * (column.y * weight);
    basis[2] -= direction * (column.z * weight);
  }
  return result;
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
