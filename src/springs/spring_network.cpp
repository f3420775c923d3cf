#include "springs/spring_network.hpp"

#include <utility>

namespace visviva::detail {
namespace {

/// The most (ω h)² at which a spring is a plain force. Verlet is stable up to 4.
constexpr double explicit_limit = 2;
/// The ω h that substeps aim for. The period is then off by (ω h)² / 24.
constexpr double accurate_phase = 1.0 / 16;
constexpr int max_substeps = 64;
/// For a spring that no number of substeps would resolve, as many as bodies take.
constexpr int stiff_substeps = 4;
/// How often stiff springs are solved again, with what the last solution says of their turning.
constexpr int turning_passes = 2;
/// A damper that takes a smaller share of the velocity than this in a kick is lost in rounding.
constexpr double least_damping = 1e-17;

double shift_response(const Carrier& carrier) { return carrier.shiftable() ? 1 / carrier.inertia.mass : 0; }

// The bound holds for any direction of the spring, so that a swinging one does not change its method.
double response_at(const SpringData& spring, std::size_t end, const Carrier& carrier) {
  if (!carrier.turnable()) return spring.torsion ? 0 : shift_response(carrier);
  const Inertia& inertia = carrier.inertia;
  if (spring.torsion) {
    const Vec3d axis = unrotate(inertia.axes, rotate(spring.ends[end].unplace, spring.axis));
    return dot(scale(axis, axis), inertia.inverse_moments());
  }
  const Vec3d arm = unrotate(inertia.axes, spring.ends[end].arm);
  return shift_response(carrier) + dot(uniform(dot(arm, arm)) - scale(arm, arm), inertia.inverse_moments());
}

}  // namespace

void SpringNetwork::clear() {
  movers.clear();
  members_.clear();
  open_ = false;
}

std::uint32_t SpringNetwork::add_mover(ObjectId object, const Carrier& carrier, const Vec3d& acceleration) {
  Mover& mover = movers.emplace_back(Mover{.object = object, .motion = carrier.motion, .acceleration = acceleration});
  if (carrier.movable()) mover.inverse_mass = 1 / carrier.inertia.mass;
  if (carrier.movable()) mover.mobility = carrier.inertia.mobility();
  if (carrier.turnable()) mover.inverse_inertia = carrier.inertia.inverse_tensor(carrier.motion.pose.rotation);
  return size_of(movers) - 1;
}

void SpringNetwork::add_spring(SpringData& spring, const Carriers& carriers, const std::array<std::uint32_t, 2>& ends) {
  Member& member = members_.emplace_back(Member{.spring = &spring, .ends = ends, .rates = spring.rates(carriers)});
  for (std::size_t end = 0; end < 2; ++end) {
    ++movers[ends[end]].spring_count;
    member.response[end] = response_at(spring, end, carriers[end]);
    if (!carriers[end].turnable()) continue;
    // A pull at the anchor swings the body about the axes across its arm.
    const double arm = length(spring.ends[end].arm);
    if (arm > 0) member.spin_response[end] = (member.response[end] - shift_response(carriers[end])) / arm;
  }
}

// Each spring may count on an equal share of a mover's mass. If each is stable with its shares, so are all together.
double SpringNetwork::shared(const Member& member, const std::array<double, 2>& response) const {
  return response[0] * movers[member.ends[0]].spring_count + response[1] * movers[member.ends[1]].spring_count;
}

int SpringNetwork::substeps_for(double step) const {
  double wanted = 1;
  for (const Member& member : members_) {
    const double response = shared(member, member.response);
    const double phase = std::sqrt(member.rates.stiffness * response) * step;
    const double decay = member.rates.damping * response * step;
    const bool resolvable = phase * phase <= explicit_limit * max_substeps * max_substeps;
    wanted = std::max(wanted, resolvable ? std::max(phase, decay / 2) / accurate_phase : stiff_substeps);
  }
  return static_cast<int>(std::ceil(std::min<double>(wanted, max_substeps)));
}

void SpringNetwork::open_substep(double substep) {
  open_ = true;
  kick(substep);
  for (Mover& mover : movers) {
    mover.opening_impulse = mover.impulse;
    if (is_free_point(mover)) mover.motion.pose.position += mover.motion.velocity * substep;
  }
}

void SpringNetwork::close_substep(double substep) {
  open_ = false;
  kick(substep);
}

void SpringNetwork::kick(double substep) {
  const double half = substep / 2;
  for (Mover& mover : movers) {
    mover.impulse = {};
    if (is_free_point(mover)) mover.motion.velocity += mover.acceleration * half;
  }
  rows_.clear();
  for (Member& member : members_) start_kick(member, substep);
  if (rows_.empty()) return;

  solve_rows(rows_, movers);
  for (int pass = 0; pass < turning_passes && open_ && allow_for_turning(substep); ++pass) solve_rows(rows_, movers);
  for (Member& member : members_) {
    if (member.row == no_index) continue;
    const ImplicitRow& row = rows_[member.row];
    const double force = row.impulse / half;
    member.damper_force =
        member.stiff ? member.rates.damping * row.gradient.rate(movers[row.a].motion, movers[row.b].motion) : force;
    member.spring->tension = member.stiff ? force : member.spring->tension + force;
    if (member.stiff && open_) member.spring->solved_stretch = (force - member.damper_force) / member.rates.stiffness;
  }
}

/// Brings the rows of stiff springs up to date with the velocities. Returns whether any has changed.
bool SpringNetwork::allow_for_turning(double substep) {
  bool changed = false;
  for (Member& member : members_) {
    if (!member.stiff || member.spring->torsion) continue;
    ImplicitRow& row = rows_[member.row];
    const double lengthening = lengthening_by_turning(member, row.gradient.linear, substep);
    const double change = lengthening - std::exchange(member.lengthening, lengthening);
    row.offset += substep / 2 * member.rates.stiffness / row.gain * change;
    changed |= change != 0;
  }
  return changed;
}

/// Applies the part of the force that is known, or guessed, and leaves rows for the rest.
void SpringNetwork::start_kick(Member& member, double substep) {
  const double half = substep / 2;
  SpringData& spring = *member.spring;
  const auto [a, b] = member.ends;
  const auto [stiffness, damping] = member.rates;
  const Reading reading = spring.measure(movers[a].motion, movers[b].motion);
  const double elastic = stiffness * (reading.coordinate - spring.rest);
  const double response = shared(member, member.response);
  const double decay = damping * response * substep;
  spring.coordinate = reading.coordinate;
  member.stiff = stiffness * response * substep * substep > explicit_limit;
  member.row = no_index;

  if (member.stiff) {
    const double resistance = damping + stiffness * substep;
    // The closing kick takes the stretch that the opening one foresaw. What it missed would become speed here, whereas
    // the next opening kick removes it and leaves none.
    const double foreseen = open_ ? elastic : spring.tension - member.damper_force;
    member.lengthening = 0;
    member.row = size_of(rows_);
    rows_.push_back({a, b, reading.gradient, half * resistance, foreseen / resistance, half * spring.tension});
  } else if (!open_ && decay <= 1) {
    // Repeating the opening kick's damping makes it the implicit midpoint rule. A stronger damper would ring.
    spring.tension = elastic + member.damper_force;
  } else {
    spring.tension = elastic;
    if (decay > least_damping) {
      member.row = size_of(rows_);
      rows_.push_back({a, b, reading.gradient, half * damping});
    }
  }
  pull(movers[a], movers[b], reading.gradient, half * spring.tension);
  if (!spring.torsion) steady_sideways(member, reading, substep);
}

// Tension T is also a stiffness: T / l across the spring, and T × arm against turning a body. Whatever of these the
// substep cannot resolve is made implicit, which is to say damped.
void SpringNetwork::steady_sideways(const Member& member, const Reading& reading, double substep) {
  const SpringData& spring = *member.spring;
  const auto [a, b] = member.ends;
  const double tension = std::max(spring.tension, 0.0);
  const auto gain_for = [&](double stiffness, double response) {
    const double squared_phase = stiffness * response * substep * substep;
    return squared_phase > explicit_limit ? (squared_phase - explicit_limit) / (2 * response) : 0;
  };

  const bool isotropic = spring.rest == 0 || tension > member.rates.stiffness * reading.coordinate;
  const double across = isotropic ? member.rates.stiffness : tension / reading.coordinate;
  if (const double gain = gain_for(across, shared(member, member.response)); gain > 0) {
    const Vec3d arm_a = rotate(movers[a].motion.pose.rotation, spring.ends[0].arm);
    const Vec3d arm_b = rotate(movers[b].motion.pose.rotation, spring.ends[1].arm);
    const Vec3d first = perpendicular(reading.gradient.linear);
    for (const Vec3d& side : {first, cross(first, reading.gradient.linear)})
      rows_.push_back({a, b, {side, cross(arm_a, side), cross(arm_b, side)}, gain});
  }

  for (std::size_t end = 0; end < 2; ++end) {
    const double response = member.spin_response[end] * movers[member.ends[end]].spring_count;
    const double gain = gain_for(tension, response) * length(spring.ends[end].arm);
    if (!(gain > 0)) continue;
    for (int axis = 0; axis < 3; ++axis) rows_.push_back({a, b, {{}, unit_axis(axis), unit_axis(axis)}, gain});
  }
}

/// What a substep adds to the length beyond its rate, because the spring and the arms turn.
double SpringNetwork::lengthening_by_turning(const Member& member, const Vec3d& along, double substep) const {
  const SpringData& spring = *member.spring;
  Vec3d shift{};
  double bend = 0;
  for (std::size_t end = 0; end < 2; ++end) {
    const Motion& motion = movers[member.ends[end]].motion;
    const double sign = end == 0 ? -1 : 1;
    const Vec3d turn = motion.angular_velocity * substep;
    const Vec3d sweep = cross(turn, rotate(motion.pose.rotation, spring.ends[end].arm));
    shift += (motion.velocity * substep + sweep) * sign;
    bend += sign * dot(along, cross(turn, sweep)) / (2 + dot(turn, turn));
  }
  if (!(spring.coordinate > 0)) return bend;
  const Vec3d swing = cross(along, shift) * (1 / spring.coordinate);
  return bend + std::min(spring.rest, spring.coordinate) * std::min(dot(swing, swing), 1.0) / 2;
}

}  // namespace visviva::detail
