// The passes over bodies. A substep is kick, push, move, relax.
//
// The kick adds gravity and forces, and repeats the contact impulses of the last substep, which is the warm start. Rows
// keep their directions through a step, so the sum of those impulses on a body is simply what the passes over contacts
// have done to its velocity so far. No pass over contacts is needed for it.
#if defined(VISVIVA_DYNAMICS_BODY_PASSES_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef VISVIVA_DYNAMICS_BODY_PASSES_INL_H_
#undef VISVIVA_DYNAMICS_BODY_PASSES_INL_H_
#else
#define VISVIVA_DYNAMICS_BODY_PASSES_INL_H_
#endif

#include "dynamics/solver_data.hpp"
#include "simd/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {

/// One vector's worth of a block of bodies.
class BodyLanes {
 public:
  VISVIVA_INLINE BodyLanes(const SolverContext& context, std::uint32_t slot)
      : context_(context),
        block_(context.body_blocks[slot / block_size]),
        slot_(slot),
        lane_(slot % block_size),
        bodies_(context.bodies + slot),
        velocity_(bodies_.gather(offsetof(SolverBody, velocity)).xyz),
        angular_velocity_(bodies_.gather(offsetof(SolverBody, angular_velocity)).xyz),
        gain_(velocity_ - load(block_.velocity, lane_)),
        angular_gain_(angular_velocity_ - load(block_.angular_velocity, lane_)) {}

  VISVIVA_INLINE void start_support() {
    const Records<const BodyResponse, false> responses(context_.responses + slot_);
    gain_ = responses.gather(offsetof(BodyResponse, kick)).xyz;
    angular_gain_ = responses.gather(offsetof(BodyResponse, angular_kick)).xyz;
  }

  VISVIVA_INLINE void note_gain() const {
    const Mask touched = either(is_nonzero(gain_), is_nonzero(angular_gain_));
    store(block_.touched, lane_, select(touched, wide(1), load(block_.touched, lane_)));
  }

  VISVIVA_INLINE void add_gain_to_support() const {
    note_gain();
    store(block_.support, lane_, load(block_.support, lane_) + gain_);
    store(block_.angular_support, lane_, load(block_.angular_support, lane_) + angular_gain_);
  }

  VISVIVA_INLINE void kick() {
    const Vec3w kick = load(block_.kick, lane_) + load(block_.support, lane_) - velocity_ * load(block_.drag, lane_);
    const Vec3w angular_kick = load(block_.angular_kick, lane_) + load(block_.angular_support, lane_) -
                               angular_velocity_ * load(block_.angular_drag, lane_);
    velocity_ += kick;
    angular_velocity_ += angular_kick;
    bodies_.scatter(offsetof(SolverBody, velocity), {velocity_, zero()});
    bodies_.scatter(offsetof(SolverBody, angular_velocity), {angular_velocity_, zero()});
    store(block_.last_kick, lane_, kick);
    store(block_.last_angular_kick, lane_, angular_kick);
    if (!context_.can_bounce) return;
    const Records<BodyResponse, false> responses(context_.responses + slot_);
    responses.scatter(offsetof(BodyResponse, kick), {kick, zero()});
    responses.scatter(offsetof(BodyResponse, angular_kick), {angular_kick, zero()});
  }

  VISVIVA_INLINE void remember_velocity() const {
    store(block_.velocity, lane_, velocity_);
    store(block_.angular_velocity, lane_, angular_velocity_);
  }

  VISVIVA_INLINE void move() const {
    const Wide h = wide(context_.substep);
    const Vec3w shift = bodies_.gather(offsetof(SolverBody, shift)).xyz;
    const Vec3w turn = bodies_.gather(offsetof(SolverBody, turn)).xyz;
    const Vec3w velocity = mean_velocity(velocity_, block_.last_kick, gain_);
    const Vec3w further = mean_velocity(angular_velocity_, block_.last_angular_kick, angular_gain_) * h;
    bodies_.scatter(offsetof(SolverBody, shift), {shift + velocity * h, zero()});
    bodies_.scatter(offsetof(SolverBody, turn), {turn + further, zero()});

    const Vec3w due = further + (turn - load(block_.turn, lane_));
    const Quatw rotation = load(block_.rotation, lane_);
    store(block_.turn, lane_, turn + further);
    const Quatw turned = block_.anisotropic ? tumble(rotation, due) : rotation_by(due) * rotation;
    store(block_.rotation, lane_, turned);
    if (!context_.rotations) return;
    const Quatw whole = turned * load(context_.first_rotations[slot_ / block_size], lane_);
    Records<Padded, false>(context_.rotations + slot_).scatter(0, {whole.v, whole.w});
  }

 private:
  // Under a steady acceleration, the mean velocity of a substep is the final one less half the change. That holds for
  // free flight, sliding and rolling alike. But an impact must act at once. It shows in the change and not in the kick,
  // and in the next substep its warm start shows in the kick and not in the change. So the smaller is the steady part.
  VISVIVA_INLINE Vec3w mean_velocity(const Vec3w& velocity, detail::V3<Lanes>& last_kick, const Vec3w& gain) const {
    const Vec3w kick = load(last_kick, lane_);
    const Vec3w change = kick + gain;
    const Vec3w steady = select(dot(kick, kick) < dot(change, change), kick, change) * load(block_.steady_share, lane_);
    store(last_kick, lane_, steady);
    return velocity - steady * wide(0.5F);
  }

  static VISVIVA_INLINE Mask is_nonzero(const Vec3w& a) { return hn::Abs(a.x) + hn::Abs(a.y) + hn::Abs(a.z) > zero(); }

  // Free rotation at constant angular momentum L. The energy splits into L²/2I₂ and (L·e)² (1/I − 1/I₂)/2 for each
  // outer axis e. Alone, the first turns the body about L and the others about their axis, all at steady rates. The
  // first commutes with the others, and these are taken symmetrically. Dullweber, Leimkuhler and McLachlan (1997) split
  // so. `turn` is the angular velocity for the step's first orientation, times the time.
  [[nodiscard]] VISVIVA_INLINE Quatw tumble(Quatw rotation, const Vec3w& turn) const {
    const Vec3w axis[] = {load(block_.axis[0], lane_), load(block_.axis[1], lane_)};
    const Wide ratio[] = {load(block_.moment_ratio[0], lane_), load(block_.moment_ratio[1], lane_)};
    Vec3w about_momentum = turn;
    for (int i = 0; i < 2; ++i) about_momentum += axis[i] * (dot(turn, axis[i]) * (ratio[i] - wide(1)));
    for (const int i : {0, 1, 0}) {
      const Wide share = (wide(1) / ratio[i] - wide(1)) * wide(i == 0 ? 0.5F : 1.0F);
      rotation = rotation * rotation_about(axis[i], dot(unrotate(rotation, about_momentum), axis[i]) * share);
    }
    return rotation_by(about_momentum) * rotation;
  }

  const SolverContext& context_;
  BodyBlock& block_;
  std::uint32_t slot_, lane_;
  Records<SolverBody, false> bodies_;
  Vec3w velocity_, angular_velocity_;
  /// What others have added to the velocity since the last pass over bodies.
  Vec3w gain_, angular_gain_;
};

enum class BodyPass : std::uint8_t {
  FirstKick,
  Kick,
  Move,
  /// After impulses that must not be repeated as a warm start.
  ExcludeImpulses,
};

template <BodyPass Pass>
void pass_over_bodies(const SolverContext& context, std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t slot = first * block_size; slot < end * block_size; slot += lane_count) {
    BodyLanes bodies(context, slot);
    if constexpr (Pass == BodyPass::FirstKick) bodies.start_support();
    if constexpr (Pass == BodyPass::ExcludeImpulses) {
      bodies.note_gain();
    } else {
      bodies.add_gain_to_support();
      if constexpr (Pass == BodyPass::Move) {
        bodies.move();
      } else {
        bodies.kick();
      }
    }
    bodies.remember_velocity();
  }
}

}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
