#include "dynamics/direct_row.hpp"

#include <algorithm>

namespace visviva::detail {

void DirectRow::load(const Joints& joints, std::uint32_t joint, const JointRow& given) {
  law = given;
  stops[0] = -unbounded;
  stops[1] = unbounded;
  for (const JointRow& other : joints.rows_of(joint)) {
    if (other.law != Law::Limit || other.measure != law.measure) continue;
    stops[0] = other.a;
    stops[1] = other.b;
  }
  if (!pulls()) return;
  const std::optional<JointVelocity>& fastest = joints.definitions[joint]->max_velocity;
  top_speed = fastest ? to_si(*fastest) : unbounded;
}

void DirectRow::pose_for_mass() {
  hold = law.law == Law::Lock || law.law == Law::Rotor ? Hold::Free : Hold::AtLow;
  softness = law.law == Law::Rotor ? 1 / law.a : 0;
}

void DirectRow::pose(double substep, bool moving, double rate, double answer) {
  target = softness = impulse = 0;
  high = law.bound * substep / 2;
  low = -high;
  switch (law.law) {
    case Law::Lock:
      if (moving) {
        const double fastest = max_correction(is_angle(law.measure)) * answer;
        target = std::clamp(-value / substep, -fastest, fastest);
      }
      break;
    case Law::Limit: pose_limit(substep, moving, rate); break;
    case Law::Motor:
      target = law.a;
      // Nothing could stop a motor without a bound, so it stops itself at the limits.
      if (law.bound == unbounded)
        target =
            std::clamp(law.a, std::min((stops[0] - value) / substep, 0.0), std::max((stops[1] - value) / substep, 0.0));
      break;
    case Law::Spring:
    case Law::Servo: pose_spring(substep); break;
    case Law::Rotor:
      target = last_rate;
      softness = 1 / law.a;
      break;
  }
  // A row that was at a bound most likely still is.
  const double last = law.force * substep / 2;
  hold = Hold::Free;
  if (low == high || last <= low * (1 - 1e-9)) hold = Hold::AtLow;
  if (last >= high * (1 - 1e-9)) hold = Hold::AtHigh;
}

void DirectRow::pose_limit(double substep, bool moving, double rate) {
  if (moving) {
    const double ahead = value + rate * substep;
    const bool at_low = ahead - law.a < law.b - ahead;
    const double fastest = max_correction(is_angle(law.measure));
    target = at_low ? std::min((law.a - value) / substep, fastest) : std::max((law.b - value) / substep, -fastest);
    if (law.a != law.b) (at_low ? low : high) = 0;
  } else if (first_impulse == 0 && law.a != law.b) {
    low = high = 0;
  } else if (law.a != law.b) {
    // It may take back the push that undid an error, but never pull.
    (first_impulse > 0 ? low : high) = -first_impulse;
  }
}

// Over half a substep the impulse is −(h/2) (k (x − target) + d × rate). Taking x as it is makes that velocity Verlet.
// A spring too stiff for that takes x one substep on, which adds k h to the damping.
void DirectRow::pose_spring(double substep) {
  const double stiffness = law.law == Law::Servo ? mass * law.b * law.b : law.b;
  double damping = law.law == Law::Servo ? 2 * mass * law.b * law.c : law.c;
  if (stiffness * substep * substep > 0.25 * mass) damping += stiffness * substep;
  const double force = -stiffness * (value - law.a);
  // As in an electric motor, the pull is whole at rest and falls to nothing at the top speed.
  damping = std::max(damping, std::abs(force) / top_speed);
  if (damping > 0) {
    target = force / damping;
    softness = 2 / (damping * substep);
  } else {
    low = high = std::clamp(force * substep / 2, low, high);
  }
}

void DirectRow::extend_to_whole(double substep) {
  low *= 2;
  high *= 2;
  if (law.law != Law::Rotor) softness /= 2;
  impulse = law.force * substep;
}

double DirectRow::follow_trend(double share) {
  const double further = hold == Hold::Free ? std::clamp(share * trend, low - impulse, high - impulse) : 0;
  impulse += further;
  trend = impulse - earlier_impulse;
  return further;
}

}  // namespace visviva::detail
