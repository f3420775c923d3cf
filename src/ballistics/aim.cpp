#include "visviva/aim.hpp"

#include <utility>

#include "ballistics/projectile_fields.hpp"
#include "ballistics/wavefront.hpp"
#include "base/float_mode.hpp"
#include "units/raw.hpp"

namespace visviva {

using namespace detail;

namespace {

// As shares of the size of the problem: the gap at which a search stops, and the one that still counts as a hit.
constexpr double settled = 1e-10;
constexpr double grazing = 2e-8;
/// A search that ends with a wider miss than this share has found a jump of the gap, and no root.
constexpr double widest_miss = 1e-6;
constexpr double highest_speed = 1e6;
// In air, a trial shot is followed for as long as the target's distance suggests. Past these, that takes seconds.
constexpr double great_height = 1e5;
constexpr double great_distance = 1e7;
constexpr double great_speed = 1e4;

double height_of(const Vec3d& place, const Launch& launch) {
  return dot(place - launch.start().position, launch.flight().up());
}

bool is_remote(const Quarry& quarry, const Launch& launch) {
  return launch.falls_through_air() && (length(quarry.position - launch.start().position) >= great_distance ||
                                        length(quarry.velocity) >= great_speed);
}

/// In a 2D world it is moved into the plane of the launch.
Quarry quarry_of(const AimTarget& target, const Launch& launch) {
  validation::check(target.position, range::projectile_position, {.name = "target"});
  validation::check(target.velocity, range::projectile_rate, {.name = "target velocity"});
  validation::check(target.acceleration, range::plus_or_minus(1e15), {.name = "target acceleration"});
  if (launch.falls_through_air() && height_of(raw(target.position), launch) < -great_height)
    throw Error("target is more than 100 km below it, too long a fall through air to search", "target");
  const Axes locked = launch.flight().locked();
  return {locked.pick(launch.start().position, raw(target.position)), locked.drop(raw(target.velocity)),
          locked.drop(raw(target.acceleration))};
}

double distance_to(const Quarry& quarry, const Launch& launch) {
  const double distance = length(quarry.position - launch.start().position);
  if (distance == 0) throw Error("target is where the projectile starts", "target");
  return distance;
}

double launch_speed(const Launch& launch) {
  const double speed = length(launch.start().velocity);
  if (speed == 0) throw Error("velocity is zero; give the projectile its launch speed, in any direction", "velocity");
  return speed;
}

/// Nothing unless it does hit.
std::optional<Shot> shot_at(Wavefront& front, const Launch& launch, double time) {
  const Vec3d velocity = launch.flight().locked().drop(front.attempt(time).direction) * front.speed;
  const std::optional<Moment> end = launch.fly(velocity, time);
  const Vec3d goal = front.quarry.at(time);
  const double size = length(goal - launch.start().position) + front.speed * time;
  if (!end || length(end->position - goal) > widest_miss * size) return std::nullopt;
  const Polar3<Speed> angles = to_polar(with_unit<Speed>(velocity));
  return Shot{with_unit<Speed>(velocity), angles.elevation, angles.azimuth, to_flight_state(*end)};
}

/// The times at which the gap is zero or only just fails to be.
std::vector<double> hit_times(Wavefront& front, const std::vector<Sample>& gaps) {
  const auto gap = [&](double time) { return front.attempt(time).gap; };
  std::vector<double> times;
  for (std::size_t i = 1; i < gaps.size(); ++i) {
    const Sample& last = gaps[i - 1];
    const Sample& here = gaps[i];
    const double size = gaps[0].value;
    if ((last.value > 0) != (here.value > 0)) {
      times.push_back(find_root(gap, last, here, settled * size).x);
    } else if (here.value > 0 && here.value <= grazing * size && here.value < last.value &&
               (i + 1 == gaps.size() || here.value <= gaps[i + 1].value)) {
      times.push_back(here.x);
    }
  }
  return times;
}

/// The greatest x from 0 to `far` at which a curve is zero, given that it is above zero and rising at `far`, and has
/// one minimum. Secants from outside lead to that root however narrow the dip is.
std::optional<double> outermost_root(Curve curve, Sample far, double size) {
  Sample near{0.9 * far.x, curve(0.9 * far.x)};
  for (int round = 0; round < 60 && near.value > settled * size; ++round) {
    if (near.x == 0 || near.value >= far.value) break;
    const double x = std::max(near.x - near.value * (far.x - near.x) / (far.value - near.value), 0.0);
    const Sample next{x, curve(x)};
    if (next.value >= near.value) {
      near = find_minimum(curve, next, near, far, 0);
      break;
    }
    far = std::exchange(near, next);
  }
  if (near.value > grazing * size) return std::nullopt;
  return near.value > 0 ? near.x : find_root(curve, near, far, settled * size).x;
}

std::optional<GreatestRange> find_greatest_range(const Launch& launch, const Vec3d& toward) {
  const Flight& flight = launch.flight();
  const double speed = launch_speed(launch);
  const double gravity = length(flight.gravity());
  if (gravity == 0) return std::nullopt;
  const Vec3d way = toward - launch.start().position;
  const double height = height_of(toward, launch);
  if (launch.falls_through_air() && height > std::max(great_height, speed * speed / (2 * gravity))) return std::nullopt;
  const Vec3d level = reject(way, flight.up());
  const Vec3d outward = length(level) > 1e-12 * length(way) ? normalized(level) : level_forward(flight.up());

  Wavefront front(launch, speed, {});
  const auto closest_at = [&](double range) {
    front.quarry.position = launch.start().position + flight.up() * height + outward * range;
    return front.closest();
  };
  const auto gap = [&](double range) { return closest_at(range).value; };

  // In air the range may be a small part of that in a vacuum, so the search begins where a real shot comes to be.
  const double time = (speed + std::sqrt(speed * speed + 2 * gravity * std::abs(height))) / gravity;
  const std::optional<Moment> trial = launch.fly(normalized(outward + flight.up()) * speed, time);
  if (!trial) return std::nullopt;
  const double size = length(reject(trial->position - launch.start().position, flight.up())) + std::abs(height);
  Sample inner{size, gap(size)};
  for (int round = 0; round < 40; ++round) {
    const Sample outer{1.5 * inner.x, gap(1.5 * inner.x)};
    if (outer.value <= 0 || outer.value <= inner.value) {
      inner = outer;
      continue;
    }
    const std::optional<double> range =
        inner.value > 0 ? outermost_root(gap, outer, size) : find_root(gap, inner, outer, settled * size).x;
    const std::optional<Shot> shot = range ? shot_at(front, launch, closest_at(*range).x) : std::nullopt;
    if (!range || !shot) break;
    return GreatestRange{from_si<Length>(*range), *shot};
  }
  return std::nullopt;
}

double shortfall_of(const Launch& launch, const Quarry& quarry, double least_gap) {
  const std::optional<GreatestRange> farthest =
      quarry.moves() ? std::nullopt : find_greatest_range(launch, quarry.position);
  const double range = length(reject(quarry.position - launch.start().position, launch.flight().up()));
  return farthest && range > to_si(farthest->range) ? range - to_si(farthest->range) : least_gap;
}

}  // namespace

Aim aim(const ProjectileDef& projectile, const AimTarget& target, const FlightConditions& conditions) {
  const DefaultFloatMode mode;
  const Launch launch(projectile, conditions);
  const Quarry quarry = quarry_of(target, launch);
  double least_gap = distance_to(quarry, launch);
  if (is_remote(quarry, launch)) {
    FlightConditions vacuum = conditions;
    vacuum.air.reset();
    if (Aim unhindered = aim(projectile, target, vacuum); unhindered.shots.empty()) return unhindered;
  }
  Wavefront front(launch, launch_speed(launch), quarry);
  const std::vector<Sample> gaps = front.survey();

  Aim result;
  for (const double time : hit_times(front, gaps))
    if (const std::optional<Shot> shot = shot_at(front, launch, time)) result.shots.push_back(*shot);
  // Of two that are alike but for rounding, as straight up, the quicker is first.
  std::ranges::sort(result.shots, {}, [&](const Shot& shot) {
    const double rise = dot(raw(shot.velocity), launch.flight().up()) / front.speed;
    return std::pair(std::round(rise * 1e12), to_si(shot.arrival.time));
  });
  if (!result.shots.empty()) return result;
  for (const Sample& gap : gaps) least_gap = std::min(least_gap, std::abs(gap.value));
  result.shortfall = from_si<Length>(shortfall_of(launch, quarry, least_gap));
  return result;
}

std::optional<Shot> slowest_shot(const ProjectileDef& projectile, const AimTarget& target,
                                 const FlightConditions& conditions) {
  const DefaultFloatMode mode;
  const Launch launch(projectile, conditions);
  const Quarry quarry = quarry_of(target, launch);
  const double distance = distance_to(quarry, launch);
  const double usual = std::sqrt(length(launch.flight().gravity()) * distance);
  if (usual == 0 || is_remote(quarry, launch)) return std::nullopt;

  Wavefront front(launch, usual, quarry);
  const auto gap = [&](double speed) {
    front.speed = speed;
    return front.closest().value;
  };
  Sample last{usual, gap(usual)};
  const double factor = last.value > 0 ? 2 : 0.5;
  Sample next = last;
  // What lies in the way of a dropped projectile needs no speed at all.
  while ((next.value > 0) == (last.value > 0) && next.x > widest_miss * usual) {
    if (next.x >= highest_speed) return std::nullopt;
    const double speed = std::min(next.x * factor, highest_speed);
    last = std::exchange(next, {speed, gap(speed)});
  }
  front.speed = (next.value > 0) == (last.value > 0) ? next.x : find_root(gap, last, next, settled * distance).x;
  return shot_at(front, launch, front.closest().x);
}

std::optional<GreatestRange> greatest_range(const ProjectileDef& projectile, const Vector3<Length>& toward,
                                            const FlightConditions& conditions) {
  const DefaultFloatMode mode;
  const Launch launch(projectile, conditions);
  return find_greatest_range(launch, quarry_of({toward}, launch).position);
}

}  // namespace visviva
