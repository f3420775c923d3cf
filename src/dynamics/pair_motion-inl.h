// The two bodies of a contact or a joint, in each lane.
#if defined(VISVIVA_DYNAMICS_PAIR_MOTION_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_DYNAMICS_PAIR_MOTION_INL_H_
#undef VISVIVA_DYNAMICS_PAIR_MOTION_INL_H_
#else
#define VISVIVA_DYNAMICS_PAIR_MOTION_INL_H_
#endif

#include "dynamics/solver_data.hpp"
#include "simd/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

/// A linear and an angular vector for each of the two bodies: their velocities, or their displacements.
struct PairMotion {
  Vec3w linear_a, angular_a, linear_b, angular_b;

  [[nodiscard]] VISVIVA_INLINE Vec3w relative_angular() const { return angular_b - angular_a; }
  [[nodiscard]] VISVIVA_INLINE PairMotion plus(const PairMotion& other, Wide factor) const {
    return {linear_a + other.linear_a * factor, angular_a + other.angular_a * factor,
            linear_b + other.linear_b * factor, angular_b + other.angular_b * factor};
  }
};

/// Two neighboring padded vectors of both bodies' records.
template <class Record>
VISVIVA_INLINE PairMotion gather_pair(Record* records, std::size_t offset, const std::uint32_t* slots_a,
                                      const std::uint32_t* slots_b) {
  const Records<Record> a(records, slots_a);
  const Records<Record> b(records, slots_b);
  return {a.gather(offset).xyz, a.gather(offset + sizeof(Padded)).xyz, b.gather(offset).xyz,
          b.gather(offset + sizeof(Padded)).xyz};
}

template <class Record>
VISVIVA_INLINE void scatter_body(Record* records, std::size_t offset, const std::uint32_t* slots, const Vec3w& linear,
                                 const Vec3w& angular) {
  const Records<Record> bodies(records, slots);
  bodies.scatter(offset, {linear, zero()});
  bodies.scatter(offset + sizeof(Padded), {angular, zero()});
}

template <class Record>
VISVIVA_INLINE void scatter_pair(Record* records, std::size_t offset, const std::uint32_t* slots_a,
                                 const std::uint32_t* slots_b, const PairMotion& motion) {
  scatter_body(records, offset, slots_a, motion.linear_a, motion.angular_a);
  scatter_body(records, offset, slots_b, motion.linear_b, motion.angular_b);
}

VISVIVA_INLINE void read_response(const SolverContext& context, const IndexLanes& slots, std::uint32_t lane,
                                  Lanes& inverse_mass, detail::Sym3<Lanes>& inverse_inertia) {
  const Records<BodyResponse> responses(context.responses, slots.at + lane);
  const auto [diagonal, of_mass] = responses.gather(offsetof(BodyResponse, inverse_inertia_diagonal));
  store(inverse_mass, lane, of_mass);
  store(inverse_inertia, lane,
        Sym3<Wide>{diagonal, responses.gather(offsetof(BodyResponse, inverse_inertia_mixed)).xyz});
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
