#include "vehicle/tire.hpp"

namespace visviva::detail {
namespace {

/// Below this many radii a second, slip is measured against that speed, and wheels may lock.
constexpr double creeping = 3;

double squared(double x) { return x * x; }

}  // namespace

WheelSolver::WheelSolver(const WheelModel& model, const WheelData& wheel, const Conditions& conditions)
    : conditions_(conditions),
      radius_(model.radius),
      resistance_(model.inertia / conditions.substep),
      carcass_(1 / (model.carcass_damping + model.carcass_stiffness * conditions.substep)),
      start_spin_(wheel.spin),
      road_speed_(wheel.velocity.along) {
  const Grip& grip = conditions.grip;
  const TireState& tire = wheel.tire;
  rolling_torque_ = grip.rolling_resistance * wheel.load * radius_;
  if (wheel.load * grip.peak <= 0) return;

  const double per_peak = 0.5 / grip.peak;
  peak_slip_ = std::min(2 * grip.peak / model.slip_stiffness, 0.5);
  cornering_ = tire.slip.across * model.cornering_stiffness * per_peak;
  const double to_peak = std::sqrt(squared(tire.slip.along * model.slip_stiffness * per_peak) + squared(cornering_));
  double sliding = 0;
  if (to_peak > 1) {
    const double slip = std::sqrt(squared(tire.slip.along) + squared(tire.slip.across));
    const double at_peak = std::min(slip / to_peak, 0.5);
    sliding = std::clamp((slip - at_peak) / (1 - at_peak), 0.0, 1.0);
  }
  grip_force_ = wheel.load * (grip.peak + (grip.sliding - grip.peak) * sliding);

  // Compliances are in m/s for each newton. A sliding tread is alike in all directions, so it opposes the slide.
  const double chassis = conditions.mobility * conditions.substep;
  const double rolling = wheel.spin == 0 ? 0 : std::max(std::abs(road_speed_), std::abs(wheel.spin * radius_));
  const auto stiffness = [&](double of_tread) {
    const double slope = of_tread * wheel.load * (1 - std::min(to_peak, 1.0) / 2);
    return slope / (slope * (carcass_ + chassis) + rolling);
  };
  const auto free_velocity = [&](double velocity, double force, double deflection) {
    return velocity - chassis * force + carcass_ * model.carcass_stiffness * deflection;
  };
  stiffness_ = stiffness(model.slip_stiffness);
  free_velocity_ = free_velocity(road_speed_, tire.force.along, tire.deflection.along);
  trial_across_ = -stiffness(model.cornering_stiffness + (model.slip_stiffness - model.cornering_stiffness) * sliding) *
                  free_velocity(wheel.velocity.across, tire.force.across, tire.deflection.across);
  if (conditions.abs && conditions.brake > 0 && std::abs(road_speed_) > creeping * radius_)
    eased_spin_ = road_speed_ * (1 - useful_slip(0.5)) / radius_;
}

double WheelSolver::useful_slip(double least_share) const {
  constexpr double aim = 0.95;
  return peak_slip_ * std::sqrt(std::max(aim * aim - squared(cornering_), squared(least_share)));
}

double WheelSolver::share_held(double along) const {
  const double size_squared = squared(along) + squared(trial_across_);
  return size_squared > squared(grip_force_) ? grip_force_ / std::sqrt(size_squared) : 1;
}

double WheelSolver::torque_for(double spin) const {
  const double trial = trial_along(spin);
  return resistance_ * (spin - start_spin_) + radius_ * trial * share_held(trial);
}

// With the trial force t as the unknown, this is a t + t × share_held(t) = b.
Yield WheelSolver::spin_for(double torque) const {
  if (stiffness_ == 0) return {start_spin_ + torque / resistance_, 1 / resistance_};
  const double of_tire = stiffness_ * radius_ * radius_;
  const double wanted = (torque - resistance_ * (free_velocity_ / radius_ - start_spin_)) / radius_;
  const double slope = 1 / (resistance_ + of_tire);
  const double held = wanted * of_tire * slope;
  if (squared(held) + squared(trial_across_) <= squared(grip_force_))
    return {free_velocity_ / radius_ + wanted * radius_ * slope, slope};

  // The left side is concave for t > 0, so Newton's method comes from below and never overshoots.
  const double a = resistance_ / of_tire;
  const double b = std::abs(wanted);
  double trial = std::max(std::abs(held), (b - grip_force_) / a);
  double bend = 0;
  for (int iteration = 0; iteration < 12; ++iteration) {
    const double share = share_held(trial);
    bend = share * squared(trial_across_ * share / grip_force_);
    const double step = (b - trial * (a + share)) / (a + bend);
    trial += step;
    if (step <= 1e-7 * trial) break;
  }
  return {(std::copysign(trial, wanted) / stiffness_ + free_velocity_) / radius_, 1 / (resistance_ + of_tire * bend)};
}

Yield WheelSolver::respond(double torque) {
  const auto answer = [&](const Yield& yield) {
    torque_ = torque;
    spin_ = yield.speed;
    return yield;
  };
  double friction = rolling_torque_ + conditions_.handbrake;
  if (eased_spin_ == 0) {
    friction += conditions_.brake;
  } else {
    const double direction = std::copysign(1.0, eased_spin_);
    const double spare = (torque - torque_for(eased_spin_)) * direction - friction;
    if (spare >= conditions_.brake) return answer(spin_for(torque - (friction + conditions_.brake) * direction));
    if (spare >= 0) return answer({eased_spin_, 0});
  }
  const double spare = torque - torque_for(0);
  return answer(std::abs(spare) <= friction ? Yield{0, 0} : spin_for(torque - std::copysign(friction, spare)));
}

double WheelSolver::traction(double direction) const {
  const double slip = useful_slip(0.3);
  const double lead = slip / (1 - slip) * std::max(std::abs(road_speed_), creeping * radius_);
  // With no grip to keep, it is left to keep its speed.
  const double spin = grip_force_ > 0 ? (road_speed_ + lead * direction) / radius_ : start_spin_;
  return std::max(torque_for(spin) * direction + rolling_torque_ + conditions_.brake + conditions_.handbrake, 0.0);
}

void WheelSolver::finish(const WheelModel& model, WheelData& wheel) const {
  const double substep = conditions_.substep;
  const double trial = trial_along(spin_);
  const double share = share_held(trial);
  const Planar force{trial * share, trial_across_ * share};
  TireState& tire = wheel.tire;
  wheel.velocity.along += conditions_.mobility * substep * (force.along - tire.force.along);
  wheel.velocity.across += conditions_.mobility * substep * (force.across - tire.force.across);

  const Planar flexing{-carcass_ * (force.along + model.carcass_stiffness * tire.deflection.along),
                       -carcass_ * (force.across + model.carcass_stiffness * tire.deflection.across)};
  const double tread_speed = spin_ * radius_;
  const double per_speed =
      grip_force_ > 0 ? 1 / std::max({std::abs(wheel.velocity.along), std::abs(tread_speed), creeping * radius_}) : 0;
  tire = {force,
          {tire.deflection.along + flexing.along * substep, tire.deflection.across + flexing.across * substep},
          {(wheel.velocity.along - tread_speed - flexing.along) * per_speed,
           (wheel.velocity.across - flexing.across) * per_speed}};

  const double friction = torque_ - resistance_ * (spin_ - start_spin_) - radius_ * force.along;
  const bool braked = conditions_.brake + conditions_.handbrake > 0;
  wheel.drive_torque = torque_;
  wheel.brake_torque = braked ? std::max(std::abs(friction) - rolling_torque_, 0.0) : 0;
  wheel.angle += substep * (spin_ + start_spin_) / 2;
  wheel.spin = spin_;
}

}  // namespace visviva::detail
