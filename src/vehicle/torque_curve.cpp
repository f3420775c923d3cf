#include "vehicle/torque_curve.hpp"

#include <algorithm>

#include "base/float_mode.hpp"
#include "schema/validate.hpp"

namespace visviva {
namespace detail {

TorqueCurve::TorqueCurve(const CarDef& def) : electric_(def.engine == EngineType::Electric) {
  if (def.torque_curve.empty()) {
    const double power_speed = to_si(def.power_speed.value_or(AngularSpeed{}));
    peak_ = {to_si(def.torque_speed.value_or(AngularSpeed{})), to_si(def.torque.value_or(Torque{}))};
    at_peak_power_ = {power_speed, to_si(def.power.value_or(Power{})) / power_speed};
    return;
  }
  points_.reserve(def.torque_curve.size());
  for (const auto& [speed, torque] : def.torque_curve) points_.push_back({to_si(speed), to_si(torque)});
  peak_ = std::ranges::max(points_, {}, &Point::torque);
}

double TorqueCurve::at(double speed) const {
  if (points_.empty()) return from_peaks(speed);
  const auto above = std::ranges::upper_bound(points_, speed, {}, &Point::speed);
  if (above == points_.begin()) return above->torque;
  const Point& below = *(above - 1);
  if (above == points_.end()) return below.torque;
  return below.torque + (above->torque - below.torque) * (speed - below.speed) / (above->speed - below.speed);
}

// A motor keeps its peak torque until that makes its peak power, and then keeps the power. An engine's torque follows
// parabolas that fall away from its two peaks.
double TorqueCurve::from_peaks(double speed) const {
  const double power = at_peak_power_.speed * at_peak_power_.torque;
  const double most = peak_.torque * speed > power ? power / speed : peak_.torque;
  if (electric_) return most;
  if (speed < peak_.speed) {
    const double short_by = 1 - speed / peak_.speed;
    return std::min(most, peak_.torque * (1 - 0.45 * short_by * short_by));
  }
  if (speed < at_peak_power_.speed) {
    const double way = (speed - peak_.speed) / (at_peak_power_.speed - peak_.speed);
    return std::min(most, peak_.torque + (at_peak_power_.torque - peak_.torque) * way * way);
  }
  const double beyond = speed / at_peak_power_.speed - 1;
  return most * std::max(1 - 3 * beyond * beyond, 0.3);
}

}  // namespace detail

Torque engine_torque(const CarDef& def, AngularSpeed speed) {
  const detail::DefaultFloatMode mode;
  detail::validation::check(speed, detail::range::not_negative, {.name = "speed"});
  const CarDef full = with_defaults(def);
  if (full.engine == EngineType::None || speed > full.redline) return {};
  return from_si<Torque>(detail::TorqueCurve(full).at(to_si(speed)));
}

}  // namespace visviva
