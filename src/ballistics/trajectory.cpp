#include "visviva/trajectory.hpp"

#include <limits>

#include "ballistics/launch.hpp"
#include "ballistics/line_search.hpp"
#include "base/float_mode.hpp"
#include "schema/validate.hpp"
#include "units/raw.hpp"

namespace visviva {

using namespace detail;

namespace {

/// Some number that a moment of a flight has.
using Measure = FunctionRef<double(const Moment&)>;

/// The time in a part of an arc at which a measure comes to be above zero, if it is not at first and is at last.
std::optional<double> find_rise(const Arc& arc, double from, double to, Measure measure) {
  const auto curve = [&](double time) { return measure(arc.at(time)); };
  const Sample first{from, curve(from)};
  const Sample last{to, curve(to)};
  if (first.value > 0 || last.value <= 0) return std::nullopt;
  return find_root(curve, first, last, 0).x;
}

/// Follows the flight until `search` finds a time in one of its arcs.
std::optional<FlightState> find_first(const Launch& launch, FunctionRef<std::optional<double>(const Arc&)> search) {
  const DefaultFloatMode mode;
  Course course(launch.flight(), launch.start());
  while (course.advance(std::numeric_limits<double>::infinity()))
    if (const std::optional<double> time = search(course.arc())) return to_flight_state(course.arc().at(*time));
  return std::nullopt;
}

/// `ahead` is the plane's distance from the launch along the normal.
std::optional<FlightState> find_crossing(const Launch& launch, const Vec3d& normal, double ahead) {
  const auto beyond = [&](const Moment& now) { return dot(now.position - launch.start().position, normal) - ahead; };
  return find_first(launch, [&](const Arc& arc) {
    // It may cross and come back within one arc, so that is cut where it turns.
    const double sign = dot(arc.from.velocity, normal) > 0 ? -1 : 1;
    const auto turning = [&](const Moment& now) { return sign * dot(now.velocity, normal); };
    const double turn = find_rise(arc, arc.from.time, arc.to.time, turning).value_or(arc.to.time);
    const std::optional<double> early = find_rise(arc, arc.from.time, turn, beyond);
    return early ? early : find_rise(arc, turn, arc.to.time, beyond);
  });
}

}  // namespace

Trajectory::Trajectory(const ProjectileDef& projectile, const FlightConditions& conditions) {
  const DefaultFloatMode mode;
  launch_ = std::make_shared<const Launch>(projectile, conditions);
}

FlightState Trajectory::at(Time time) const {
  const DefaultFloatMode mode;
  validation::check(time, range::not_negative, {.name = "time"});
  const std::optional<Moment> end = launch_->fly(launch_->start().velocity, to_si(time));
  if (!end) throw Error("time is too long for this flight to be followed", "time");
  return to_flight_state(*end);
}

std::optional<FlightState> Trajectory::apex() const {
  const auto sinking = [&](const Moment& now) { return -dot(now.velocity, launch_->flight().up()); };
  return find_first(*launch_, [&](const Arc& arc) { return find_rise(arc, arc.from.time, arc.to.time, sinking); });
}

std::optional<FlightState> Trajectory::landing(std::optional<Length> height) const {
  const DefaultFloatMode mode;
  validation::check(height, Range{}, {.name = "height"});
  const Vec3d& up = launch_->flight().up();
  return find_crossing(*launch_, -up, height ? dot(launch_->start().position, up) - to_si(*height) : 0);
}

std::optional<FlightState> Trajectory::crossing(const Vector3<Length>& point, const Vec3& normal) const {
  const DefaultFloatMode mode;
  if (is_zero(checked(normal, "normal"))) throw Error("normal must not be zero", "normal");
  const Vec3d unit = raw(direction(normal));
  return find_crossing(*launch_, unit, dot(checked(point, "point") - launch_->start().position, unit));
}

}  // namespace visviva
