#include "vehicle/drivetrain.hpp"

#include <limits>

namespace visviva::detail {
namespace {

/// The torque between two limits at which a rising mismatch of speeds is zero, or else the limit that comes nearest.
/// The last call of `mismatch` is for the answer.
template <class Mismatch>
double balance(double low, double high, double guess, const Mismatch& mismatch) {
  double torque = std::clamp(guess, low, high);
  bool low_tried = false;
  bool high_tried = false;
  for (int iteration = 0;; ++iteration) {
    const auto [speed, slope] = mismatch(torque);
    (speed > 0 ? high : low) = torque;
    (speed > 0 ? high_tried : low_tried) = true;
    if (std::abs(speed) < 1e-6 || high - low <= 1e-9 * std::abs(torque) || iteration == 40) return torque;
    const double limit = speed > 0 ? low : high;
    const double next = slope > 0 ? torque - speed / slope : limit;
    const bool limit_tried = speed > 0 ? low_tried : high_tried;
    const double otherwise = limit_tried ? (low + high) / 2 : limit;
    torque = next > low && next < high ? next : otherwise;
  }
}

class Differentials {
 public:
  Differentials(const DrivetrainModel& model, std::span<WheelSolver> wheels) : model_(model), wheels_(wheels) {}

  [[nodiscard]] Yield respond(double torque) const { return respond(model_.shafts.back(), torque); }
  /// The most torque in a direction that spins no wheel.
  [[nodiscard]] double traction(double direction) const { return traction(model_.shafts.back(), direction); }

 private:
  // NOLINTBEGIN(misc-no-recursion): as deep as there are driven axles
  [[nodiscard]] Yield respond(const Shaft& shaft, double torque) const {
    if (shaft.wheel != no_index) return wheels_[shaft.wheel].respond(torque);
    const double share = shaft.first_share;
    const double most = model_.preload + model_.lock * std::abs(torque);
    Yield first{};
    Yield second{};
    const double passed = balance(-most, most, 0, [&](double to_first) {
      first = respond(model_.shafts[shaft.first], share * torque + to_first);
      second = respond(model_.shafts[shaft.second], (1 - share) * torque - to_first);
      return Yield{first.speed - second.speed, first.slope + second.slope};
    });
    const double speed = share * first.speed + (1 - share) * second.speed;
    const double slopes = first.slope + second.slope;
    if (std::abs(passed) < most) return {speed, slopes > 0 ? first.slope * second.slope / slopes : 0};
    const double gain = share + std::copysign(model_.lock, passed * torque);
    return {speed, share * gain * first.slope + (1 - share) * (1 - gain) * second.slope};
  }

  [[nodiscard]] double traction(const Shaft& shaft, double direction) const {
    if (shaft.wheel != no_index) return wheels_[shaft.wheel].traction(direction);
    const double first = traction(model_.shafts[shaft.first], direction);
    const double second = traction(model_.shafts[shaft.second], direction);
    const auto until_spin = [&](double most, double share) {
      return share > model_.lock ? (most + model_.preload) / (share - model_.lock) : first + second;
    };
    return std::min({first + second, until_spin(first, shaft.first_share), until_spin(second, 1 - shaft.first_share)});
  }
  // NOLINTEND(misc-no-recursion)

  const DrivetrainModel& model_;
  std::span<WheelSolver> wheels_;
};

/// The engine and the clutch in one substep.
class Engine {
 public:
  Engine(const CarState& car, double substep)
      : model_(car.model->drivetrain),
        speed_(car.drivetrain.engine_speed),
        mobility_(substep / model_.inertia),
        electric_(model_.engine == EngineType::Electric) {
    const double throttle = car.controls.throttle;
    const double revs = std::max(std::abs(speed_) - model_.idle_speed, 0.0) / (model_.redline - model_.idle_speed);
    drag_ = std::copysign(model_.engine_braking * std::sqrt(revs), speed_);
    torque_ = throttle * model_.curve.at(std::abs(speed_)) - drag_ * std::max(1 - 10 * throttle, 0.0);
    const double engaged = 1 - car.controls.clutch;
    push_ = hold_ = engaged * (electric_ ? 100 : 1.5) * model_.curve.peak();
    if (electric_) return;

    // The clutch works by itself. While the engine is too slow, it leaves it half of its torque to gain speed with.
    least_speed_ =
        std::min(model_.least_speed(car.drivetrain.gear, throttle), speed_ + mobility_ * std::max(torque_, 0.0) / 2);
    push_ = std::clamp(torque_ + (speed_ - least_speed_) / mobility_, 0.0, throttle * push_);
  }

  /// The most that the clutch passes to the wheels, and back from them.
  [[nodiscard]] double push() const { return push_; }
  [[nodiscard]] double hold() const { return hold_; }

  /// At the redline its torque is cut as far as need be.
  [[nodiscard]] Yield respond(double load) const {
    const double free = speed_ + mobility_ * (torque_ - load);
    const double cut = unfueled(load);
    if (free <= model_.redline) return {free, -mobility_};
    return cut > model_.redline ? Yield{std::min(free, cut), -mobility_} : Yield{model_.redline, 0};
  }

  /// The same when its torque is cut so that it does not run away from the gearbox.
  [[nodiscard]] double restrained(double load, double gearbox_speed) const {
    return std::min(respond(load).speed, std::max({gearbox_speed, least_speed_, unfueled(load)}));
  }

  /// During a change of gear it seeks the new speed, by its own torque or drag. The clutch does the rest afterward.
  [[nodiscard]] double toward(double gearbox_speed) const {
    const double reach = mobility_ * model_.curve.at(std::abs(speed_));
    return std::max(std::min({gearbox_speed, model_.redline, speed_ + reach}),
                    electric_ ? speed_ - reach : unfueled(0));
  }

 private:
  [[nodiscard]] double unfueled(double load) const { return speed_ - mobility_ * (drag_ + load); }

  const DrivetrainModel& model_;
  double speed_, mobility_;
  bool electric_;
  double drag_ = 0, torque_ = 0, push_ = 0, hold_ = 0;
  double least_speed_ = -std::numeric_limits<double>::infinity();
};

/// Returns the engine's next speed.
double couple(CarState& car, const Differentials& differentials, double substep) {
  const DrivetrainModel& model = car.model->drivetrain;
  DrivetrainData& state = car.drivetrain;
  const Engine engine(car, substep);
  const double ratio = model.ratio(state.gear);
  if (ratio == 0 || state.shift_time > 0) {
    const double gearbox_speed = ratio * differentials.respond(0).speed;
    state.clutch_torque = 0;
    state.clutch_slip = ratio == 0 ? 0 : state.engine_speed - gearbox_speed;
    return ratio == 0 ? engine.respond(0).speed : engine.toward(gearbox_speed);
  }

  double most = engine.push();
  if (car.model->full.traction_control && car.controls.throttle > 0)
    most = std::min(most, differentials.traction(std::copysign(1.0, ratio)) / (std::abs(ratio) * model.efficiency));
  double gearbox_speed = 0;
  state.clutch_torque = balance(-engine.hold(), most, state.clutch_torque, [&](double torque) {
    const double gain = ratio * (torque > 0 ? model.efficiency : 1 / model.efficiency);
    const Yield wheels = differentials.respond(torque * gain);
    const Yield own = engine.respond(torque);
    gearbox_speed = ratio * wheels.speed;
    return Yield{gearbox_speed - own.speed, ratio * gain * wheels.slope - own.slope};
  });
  const bool restrained = state.clutch_torque == most && most < engine.push();
  const double speed =
      restrained ? engine.restrained(state.clutch_torque, gearbox_speed) : engine.respond(state.clutch_torque).speed;
  state.clutch_slip = std::max(speed, model.idle_speed > 0 ? model.idle_speed : speed) - gearbox_speed;
  return speed;
}

}  // namespace

void drive_wheels(CarState& car, std::span<WheelSolver> wheels, double substep) {
  const DrivetrainModel& model = car.model->drivetrain;
  if (model.engine == EngineType::None) return;
  DrivetrainData& state = car.drivetrain;
  double speed = couple(car, {model, wheels}, substep);
  if (model.engine == EngineType::Combustion) speed = std::max(speed, model.idle_speed);

  state.engine_torque = state.clutch_torque + model.inertia * (speed - state.engine_speed) / substep;
  const double work = state.engine_torque * substep * (speed + state.engine_speed) / 2;
  (work > 0 ? state.engine_work : state.braking_work) += std::abs(work);
  state.engine_speed = speed;
  state.shift_time = state.shift_time > 1.001 * substep ? state.shift_time - substep : 0;
}

}  // namespace visviva::detail
