#include "cli/car_trials.hpp"

#include <algorithm>
#include <cmath>

#include "vehicle/car_defaults.hpp"
#include "visviva/units.hpp"

namespace visviva::detail::cli {
namespace {

constexpr double one_mph = to_si(1 * units::mph);
constexpr double longest_trial = 900;
/// Of the formulas that are followed through time.
constexpr double formula_step = 0.005;

struct Sample {
  double time, distance, speed;
};

class Log {
 public:
  void add(const Sample& sample) { samples_.push_back(sample); }
  void add(const TestTrack::Drive& drive) { add({drive.time(), drive.distance(), drive.speed()}); }
  [[nodiscard]] const Sample& last() const { return samples_.back(); }

  /// The value of `what` where `key` first crosses a level.
  [[nodiscard]] std::optional<double> when(double Sample::* key, double level, double Sample::* what) const {
    const auto before = std::ranges::adjacent_find(
        samples_, [&](const Sample& a, const Sample& b) { return (a.*key < level) != (b.*key < level); });
    if (before == samples_.end()) return std::nullopt;
    const Sample& a = *before;
    const Sample& b = *(before + 1);
    return std::lerp(a.*what, b.*what, (level - a.*key) / (b.*key - a.*key));
  }

  [[nodiscard]] double top_speed() const { return std::ranges::max(samples_, {}, &Sample::speed).speed; }

  [[nodiscard]] Curve curve(double until = longest_trial) const {
    const auto count =
        static_cast<std::size_t>(std::ranges::upper_bound(samples_, until, {}, &Sample::time) - samples_.begin());
    Curve points;
    for (std::size_t i = 0; i < count; i += 1 + count / 600) points.push_back({samples_[i].time, samples_[i].speed});
    return points;
  }

 private:
  std::vector<Sample> samples_;
};

/// A point mass whose acceleration follows from its speed, until `is_over(sample)`.
template <class Rate, class IsOver>
Log follow(double speed, const Rate& acceleration, const IsOver& is_over) {
  Log log;
  log.add({0, 0, speed});
  while (!is_over(log.last()) && log.last().time < longest_trial) {
    const Sample& now = log.last();
    const double next = now.speed + formula_step * acceleration(now.speed + formula_step / 2 * acceleration(now.speed));
    log.add({now.time + formula_step, now.distance + formula_step * (now.speed + next) / 2, next});
  }
  return log;
}

/// Steps a drive until `is_over(sample)`. The driver keeps it heading along x.
template <class IsOver>
Log follow(TestTrack::Drive& drive, const IsOver& is_over) {
  Log log;
  log.add(drive);
  while (!is_over(log.last()) && drive.time() < longest_trial) {
    const double astray = (drive.car.rotation() * Vec3{1, 0, 0}).z;
    drive.car.set_steer(from_si<Angle>(astray / (1 + std::abs(drive.speed()) / 5)));
    drive.world.step();
    log.add(drive);
  }
  return log;
}

/// The most that the driven wheels can push, with the load that pushing moves to them or off them.
double traction_limit(const TestTrack& track) {
  const CarDef& car = track.car();
  double driven = 0;
  for (const AxleDef& axle : car.axles) driven += axle.drive_share > 0 ? si(axle.load) : 0;
  const double span = to_si(car.axles.front().offset - car.axles.back().offset);
  const double gains = (car.axles.back().drive_share > 0 ? 1 : 0) - (car.axles.front().drive_share > 0 ? 1 : 0);
  const double transfer = span > 0 ? gains * track.peak_grip() * to_si(car.center_of_mass_height) / span : 0;
  return track.peak_grip() * track.gravity() * std::min(driven / std::max(1 - transfer, 1e-3), to_si(car.mass));
}

}  // namespace

AccelerationTrial accelerate(const TestTrack& track) {
  if (track.car().engine == EngineType::None) return {};
  const double quarter_mile = to_si(0.25 * units::mile);
  TestTrack::Drive drive = track.start(0, Gear::Auto, 1);
  // It is over when ten seconds have brought no more than a ten-thousandth.
  Sample best{};
  const Log simulated = follow(drive, [&](const Sample& now) {
    if (now.speed > 1.0001 * best.speed) best = now;
    return now.time > best.time + 10 && (now.distance > quarter_mile || best.speed < 0.5);
  });

  const double power = track.peak_power() * track.car().efficiency;
  const double traction = traction_limit(track);
  const auto acceleration = [&](double speed) {
    return std::max(std::min(traction, power / std::max(speed, 1e-9)) - track.resistance(speed), 0.0) /
           track.rolling_mass();
  };
  const Log ideal = follow(0, acceleration, [&](const Sample& now) { return now.time > drive.time(); });
  const auto both = [&](double Sample::* key, double level, double Sample::* what) {
    return Figure{simulated.when(key, level, what), ideal.when(key, level, what)};
  };
  const double limit = to_si(top_speed(track.load(), from_si<Power>(track.peak_power())));
  const double shown = simulated.when(&Sample::speed, 0.98 * simulated.top_speed(), &Sample::time).value_or(10);
  return {{simulated.top_speed(), std::isfinite(limit) ? std::optional(limit) : std::nullopt},
          both(&Sample::speed, 60 * one_mph, &Sample::time),
          both(&Sample::speed, to_si(100 * units::kph), &Sample::time),
          both(&Sample::distance, quarter_mile, &Sample::time),
          both(&Sample::distance, quarter_mile, &Sample::speed),
          {simulated.curve(shown), ideal.curve(shown)}};
}

SlowingTrial brake(const TestTrack& track) {
  constexpr double speed = 70 * one_mph;
  constexpr double stopped = 0.01;
  const auto has_stopped = [](const Sample& now) { return now.speed < stopped; };
  TestTrack::Drive drive = track.start(speed, Gear::Neutral);
  drive.car.set_brake(1);
  const Log simulated = follow(drive, has_stopped);
  const double grip = track.car().abs ? track.peak_grip() : track.locked_grip();
  const Log ideal = follow(speed, [&](double) { return -grip * track.gravity(); }, has_stopped);
  const std::optional<Length> skid = skid_distance(from_si<Speed>(speed), grip, {}, track.load().gravity);
  return {
      {simulated.when(&Sample::speed, stopped, &Sample::distance), skid ? std::optional(to_si(*skid)) : std::nullopt},
      {simulated.curve(), ideal.curve()}};
}

SlowingTrial coast(const TestTrack& track) {
  constexpr double from = 70 * one_mph;
  constexpr double to = 30 * one_mph;
  const auto has_slowed = [](const Sample& now) { return now.speed < to; };
  TestTrack::Drive drive = track.start(from, Gear::Neutral);
  const Log simulated = follow(drive, has_slowed);
  const Log ideal =
      follow(from, [&](double speed) { return -track.resistance(speed) / track.rolling_mass(); }, has_slowed);
  return {{simulated.when(&Sample::speed, to, &Sample::time), ideal.when(&Sample::speed, to, &Sample::time)},
          {simulated.curve(), ideal.curve()}};
}

}  // namespace visviva::detail::cli
