#include "dynamics/fluid_pass.hpp"

#include "dynamics/body_transfer.hpp"
#include "dynamics/fluid_forces.hpp"

namespace visviva::detail {
namespace {

/// Drag that takes no more than this share of a speed in a substep is simply taken at the speed foreseen for its
/// middle.
constexpr double weak_drag = 0.01;

Screw velocity_of(const SolverBody& body) {
  return {to_double(body.velocity.value), to_double(body.angular_velocity.value)};
}

}  // namespace

FluidPass::FluidPass(const RigidState& state, const SolverContext& context, std::span<const std::uint32_t> bodies,
                     Exposure* exposures, SolverBody* loans)
    : state_(state),
      context_(context),
      bodies_(bodies),
      exposures_(exposures),
      loans_(loans),
      up_(upward(state.settings.gravity)),
      wind_(state.environment->air ? state.environment->air->wind() : Vec3d{}),
      substep_(state.settings.step / context.substeps) {}

void FluidPass::begin(std::uint32_t slot) const {
  const std::uint32_t body = bodies_[slot];
  if (loans_) loans_[slot] = {};
  exposures_[slot] = {.air_resistance = state_.environment->air ? air_resistance(state_, body, up_) : 0,
                      .reach = reach_of(state_.bodies, body)};
}

void FluidPass::act(std::uint32_t slot) const {
  BodyBlock& block = context_.body_blocks[slot / block_size];
  const std::uint32_t lane = slot % block_size;
  SolverBody& body = context_.bodies[slot];
  const Screw own_kick{to_double(get_lane(block.last_kick, lane)), to_double(get_lane(block.last_angular_kick, lane))};
  const Screw kick = loans_ ? own_kick + velocity_of(loans_[slot]) : own_kick;
  const Screw kicked = velocity_of(body);
  const Effect effect = solve(slot, kicked - kick, kick);
  body.velocity.value = to_float(kicked.linear + effect.whole.linear);
  body.angular_velocity.value = to_float(kicked.angular + effect.whole.angular);
  set_lane(block.last_kick, lane, to_float(own_kick.linear + effect.steady.linear));
  set_lane(block.last_angular_kick, lane, to_float(own_kick.angular + effect.steady.angular));
  exposures_[slot].impulse += effect.whole.linear * state_.bodies.inertia[bodies_[slot]].mass;
}

FluidPass::Effect FluidPass::solve(std::uint32_t slot, const Screw& velocity, const Screw& kick) const {
  const std::uint32_t body = bodies_[slot];
  const Exposure& exposure = exposures_[slot];
  const Vec3d center = state_.bodies.motion[body].pose.position + to_double(context_.bodies[slot].shift.value) +
                       velocity.linear * (substep_ / 2);
  const auto is_near = [&](const Water& water) { return water.is_near(center, exposure.reach, up_); };
  if (std::ranges::any_of(state_.environment->waters, is_near)) return solve_in_full(slot, velocity, kick);
  if (exposure.air_resistance == 0) return {};

  const Inertia& inertia = state_.bodies.inertia[body];
  const double factor = exposure.air_resistance * substep_ / inertia.mass;
  const Vec3d undragged = velocity.linear + kick.linear * 0.5 - wind_;
  const double share = factor * length(undragged);
  if (share > weak_drag || factor * length(kick.linear) > weak_drag) return solve_in_full(slot, velocity, kick);
  const Vec3d middle = undragged - inertia.locks.position.drop(undragged) * (share / (2 + 2 * share));
  const Screw change{inertia.locks.position.drop(middle) * (-factor * length(middle))};
  return {change, change};
}

FluidPass::Effect FluidPass::solve_in_full(std::uint32_t slot, const Screw& velocity, const Screw& kick) const {
  const std::uint32_t body = bodies_[slot];
  Exposure& exposure = exposures_[slot];
  const Transform now = solver_motion(state_, body, context_, slot).pose;
  const Motion middle{{now.position + velocity.linear * (substep_ / 2),
                       normalized(Quatd{velocity.angular * (substep_ / 4), 1} * now.rotation)},
                      velocity.linear,
                      velocity.angular};
  const std::optional<Dip> dip = find_dip(state_, body, middle.pose, up_);
  if (!dip && exposure.air_resistance == 0) return {};
  exposure.wet |= dip.has_value();

  const Masses masses(state_.bodies.inertia[body], state_.bodies.motion[body].pose.rotation);
  FluidLoad load(masses);
  load.add(masses.momentum(kick) * (1 / substep_));
  if (const double resistance = exposure.air_resistance * (dip ? 1 - dip->share : 1); resistance > 0)
    load.add(FluidLoad::Drag{.flow = wind_, .resistance = {.quadratic = resistance}});
  if (dip) add_water(state_, body, middle, *dip, up_, substep_, load);

  // The move takes half of a steady kick and all of any other, which is how it gets the right mean velocity.
  const FluidLoad::Gain gain = load.follow(velocity, substep_);
  Effect effect{gain.final - kick, (gain.final - gain.mean) * 2 - kick};
  if (!dip) effect.whole.angular = effect.steady.angular = {};
  return effect;
}

}  // namespace visviva::detail
