#include "ballistics/wavefront.hpp"

#include <limits>
#include <utility>

#include "dynamics/fluid_load.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// In radians. The integrator's own noise is not far below the first.
constexpr double finest_error = 1e-10;
constexpr double noisy_error = 1e-7;
constexpr double nudge = 1e-5;
constexpr double widest_turn = 0.5;
/// Of the integrator, in all flights of a search. It is some seconds of work.
constexpr int most_steps = 10'000'000;

/// How a probe's error follows its direction.
struct Slopes {
  Vec3d along[2];
  Vec3d slope[2];

  /// The turn that undoes most of an error.
  [[nodiscard]] Vec3d turn_against(const Vec3d& error) const {
    const Vec3d normal = cross(slope[0], slope[1]);
    const Vec3d turn = along[0] * dot(cross(slope[1], error), normal) + along[1] * dot(cross(error, slope[0]), normal);
    const double scale = std::max(dot(normal, normal), length(turn) / widest_turn);
    return scale > 0 ? turn * (1 / scale) : Vec3d{};
  }
};

}  // namespace

bool Wavefront::Sight::is_met_by(const Probe& probe) const {
  return length(probe.error) <= std::clamp(1e-5 * std::abs(distance / probe.radius - 1), finest_error, 1e-3);
}

std::optional<Vec3d> Wavefront::place_after(const Vec3d& velocity, double time) {
  Course course(launch_.flight(), {0, launch_.start().position, velocity});
  const bool arrives = course.run_to(time);
  steps_taken_ += course.tries();
  if (steps_taken_ > most_steps)
    throw Error("target takes flights that are too long to search; check it, the mass and the diameter", "target");
  return arrives ? std::optional(course.now().position) : std::nullopt;
}

Wavefront::Probe Wavefront::probe(const Sight& sight, const Vec3d& direction) {
  const Vec3d unit = direction_or(direction, sight.wanted);
  const Vec3d reach = place_after(unit * speed, sight.time).value_or(sight.center) - sight.center;
  return {unit, std::max(length(reach), 1e-300), direction_or(reach, -sight.wanted) - sight.wanted};
}

// Newton's method on the sphere of directions. The slopes are kept while they serve.
Wavefront::Probe Wavefront::refine(const Sight& sight, Probe best) {
  Slopes slopes{};
  bool fresh = true;
  for (int round = 0; round < 30 && !sight.is_met_by(best); ++round) {
    if (fresh) {
      slopes.along[0] = perpendicular(best.direction);
      slopes.along[1] = cross(best.direction, slopes.along[0]);
      for (int i = 0; i < 2; ++i)
        slopes.slope[i] = (probe(sight, best.direction + slopes.along[i] * nudge).error - best.error) * (1 / nudge);
    }
    const double error = length(best.error);
    Vec3d turn = slopes.turn_against(best.error);
    Probe next = probe(sight, best.direction + turn);
    for (int cut = 0; cut < 4 && fresh && error > noisy_error && length(next.error) >= error; ++cut) {
      turn = turn * 0.3;
      next = probe(sight, best.direction + turn);
    }
    const double left = length(next.error) / error;
    if (left < 1) best = next;
    if ((fresh && left > 0.99) || (error < noisy_error && left > 0.5)) break;
    fresh = left > 0.05;
  }
  return best;
}

Wavefront::Attempt Wavefront::attempt(double time) {
  const Vec3d& up = launch_.flight().up();
  const std::optional<Vec3d> dropped = place_after({}, time);
  if (!dropped) return {up, infinity};
  const Vec3d way = quarry.at(time) - *dropped;
  const Sight sight{time, *dropped, direction_or(way, up), length(way)};
  if (launch_.flight().is_free_fall()) return {sight.wanted, sight.distance - speed * time};

  const auto error_of = [](const Probe& probe) { return length(probe.error); };
  Probe best = refine(sight, probe(sight, sight.wanted + lead_));
  // Strong lift can turn a shot so far round that the search must start elsewhere.
  for (int side = 0; side < 6 && !sight.is_met_by(best) && error_of(best) > 10 * noisy_error; ++side) {
    const Probe other = refine(sight, probe(sight, unit_axis(side / 2) * (side % 2 == 0 ? 1.0 : -1.0)));
    if (error_of(other) < error_of(best)) best = other;
  }
  lead_ = best.direction - sight.wanted;
  return {best.direction, sight.distance - best.radius};
}

std::vector<Sample> Wavefront::coarse_survey() {
  constexpr double spacing = 1.3;
  const Flight& flight = launch_.flight();
  const Vec3d way = quarry.position - launch_.start().position;
  const double distance = length(way);
  const double gravity = length(flight.gravity());
  const double closing = speed + length(quarry.velocity) + length(flight.wind());
  const double pull = gravity + length(quarry.acceleration);
  // No shot can arrive before the first of these. After the second, all have fallen past the target in a vacuum.
  const double scale = distance > 0 ? distance : 1e-3 * closing * closing / pull;
  const double soonest = 2 * scale / (closing + std::sqrt(closing * closing + 2 * pull * scale));
  const double depth = std::max(-dot(way, flight.up()), 0.0);
  const double latest =
      gravity > 0 ? (closing + std::sqrt(closing * closing + 2 * gravity * depth)) / gravity * spacing : 0;

  std::vector<Sample> samples{{0, distance}};
  for (double time = soonest / spacing; time < 1e6 * std::max(soonest, latest); time *= spacing) {
    const Sample next = sample(time);
    const bool recedes = next.value > 0 && next.value >= samples.back().value;
    samples.push_back(next);
    if (next.value == infinity || (recedes && time > latest) || samples.size() > 400) break;
  }
  return samples;
}

// A dip or a hump may cross zero and come back between samples, so each is followed to its end.
std::vector<Sample> Wavefront::survey() {
  std::vector<Sample> samples = coarse_survey();
  const std::size_t count = samples.size();
  for (std::size_t i = 1; i + 1 < count; ++i) {
    const double sign = samples[i].value > 0 ? 1 : -1;
    const auto signed_at = [&](std::size_t k) { return Sample{samples[k].x, sign * samples[k].value}; };
    if (signed_at(i).value >= signed_at(i - 1).value || signed_at(i).value > signed_at(i + 1).value) continue;
    const auto curve = [&](double time) { return sign * attempt(time).gap; };
    const Sample end = find_minimum(curve, signed_at(i - 1), signed_at(i), signed_at(i + 1), -1e-6 * samples[0].value);
    if (end.x != samples[i].x) samples.push_back({end.x, sign * end.value});
  }
  std::ranges::sort(samples, {}, &Sample::x);
  return samples;
}

Sample Wavefront::closest() {
  if (quarry.moves() || closest_time_ == 0) {
    const std::vector<Sample> samples = survey();
    closest_time_ = std::ranges::min(samples, {}, &Sample::value).x;
    if (closest_time_ == 0) return samples.front();
  }
  double spacing = 1.05;
  Sample left = sample(closest_time_ / spacing);
  Sample middle = sample(closest_time_);
  Sample right = sample(closest_time_ * spacing);
  for (int moves = 0; std::min(left.value, right.value) < middle.value; ++moves) {
    if (moves == 30) return middle;
    spacing = std::min(spacing * spacing, 2.0);
    if (left.value < right.value) {
      right = std::exchange(middle, std::exchange(left, sample(left.x / spacing)));
    } else {
      left = std::exchange(middle, std::exchange(right, sample(right.x * spacing)));
    }
  }
  const Sample lowest = find_minimum([&](double time) { return attempt(time).gap; }, left, middle, right, -infinity);
  closest_time_ = lowest.x;
  return lowest;
}

}  // namespace visviva::detail
