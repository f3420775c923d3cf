#include "vehicle/gearbox.hpp"

namespace visviva::detail {
namespace {

/// Whether the next gear is the better one, for a driver who wants no more than a share of the redline.
bool is_outgrown(const DrivetrainModel& model, int gear, double shaft_speed, double wanted_share) {
  if (gear == model.top_gear()) return false;
  const double speed = model.ratio(gear) * shaft_speed;
  const double next_speed = model.ratio(gear + 1) * shaft_speed;
  if (speed >= 0.99 * model.redline) return true;
  if (next_speed < 1.3 * model.idle_speed) return false;
  return speed >= model.redline * wanted_share ||
         model.curve.at(next_speed) * next_speed > model.curve.at(speed) * speed * 1.0001;
}

/// Of the shaft that leaves the gearbox, without more than a little of any wheelspin or locking.
double road_shaft_speed(const CarState& car) {
  double speed = 0;
  for (std::size_t i = 0; i < car.wheels.size(); ++i) {
    const WheelModel& model = car.model->wheels[i];
    const double rolling = std::max(car.wheels[i].velocity.along, 0.0) / model.radius;
    speed += model.drive_share * std::clamp(car.wheels[i].spin, rolling, 1.2 * rolling);
  }
  return speed;
}

int wanted_gear(const CarState& car) {
  const DrivetrainModel& model = car.model->drivetrain;
  const Gear asked = car.controls.gear;
  if (model.engine == EngineType::None) return 0;
  if (asked != Gear::Auto) return asked == Gear::Reverse ? -1 : static_cast<int>(asked);
  const int now = car.drivetrain.gear;
  if (now > 0 && car.drivetrain.shift_time > 0) return now;

  // It changes down only where it would not soon change up again.
  constexpr double leeway = 1.15;
  const double speed = road_shaft_speed(car);
  const double haste = car.drivetrain.haste * car.drivetrain.haste;
  const double throttle = car.controls.throttle * car.controls.throttle;
  int gear = std::max(now, 1);
  while (is_outgrown(model, gear, speed, 0.35 + 0.65 * haste)) ++gear;
  while (gear > 1 && !is_outgrown(model, gear - 1, leeway * speed, 0.3 + 0.7 * throttle * throttle)) --gear;
  return gear;
}

}  // namespace

void select_gear(CarState& car, double step) {
  constexpr double calming_time = 5;
  DrivetrainData& state = car.drivetrain;
  state.haste = std::max(car.controls.throttle, state.haste - step / calming_time);
  const int gear = wanted_gear(car);
  if (gear == state.gear) return;
  state.shift_time = gear != 0 && state.gear != 0 ? car.model->drivetrain.shift_time : 0;
  state.gear = gear;
}

void set_rolling(CarState& car, double speed) {
  const DrivetrainModel& model = car.model->drivetrain;
  double shaft_speed = 0;
  for (std::size_t i = 0; i < car.wheels.size(); ++i) {
    WheelData& wheel = car.wheels[i];
    wheel.velocity = {speed * wheel.heading.along, -speed * wheel.heading.across};
    wheel.spin = wheel.velocity.along / car.model->wheels[i].radius;
    wheel.tire = {};
    wheel.load = car.model->wheels[i].preload;
    shaft_speed += car.model->wheels[i].drive_share * wheel.spin;
  }
  DrivetrainData& state = car.drivetrain;
  state = {.haste = car.controls.throttle, .engine_work = state.engine_work, .braking_work = state.braking_work};
  state.gear = wanted_gear(car);
  state.engine_speed = model.ratio(state.gear) * shaft_speed;
  if (model.engine == EngineType::Combustion)
    state.engine_speed = std::max(state.engine_speed, model.least_speed(state.gear, car.controls.throttle));
}

}  // namespace visviva::detail
