#include "visviva/projectile.hpp"

#include "base/float_mode.hpp"
#include "environment/environment.hpp"
#include "schema/validate.hpp"
#include "units/raw.hpp"

namespace visviva {

using namespace detail;

namespace {

using Motions = std::vector<StraightMotion>;

StraightMotion motion_of(double s, double u, double v, double a, double t) {
  return {from_si<Length>(s + 0.0), from_si<Speed>(u + 0.0), from_si<Speed>(v + 0.0), from_si<Acceleration>(a + 0.0),
          from_si<Time>(t + 0.0)};
}

/// x in factor × x = product. Nothing if there is none. Throws `Error` if any would do.
std::optional<double> quotient(double product, double factor) {
  if (factor != 0) return product / factor;
  if (product == 0) throw Error("these three leave the rest of the motion open; give another in place of one");
  return std::nullopt;
}

/// The times at which s = u t + a t² / 2, each with the velocity then.
struct Passage {
  double time, velocity;
};
std::vector<Passage> passages(double s, double u, double a) {
  if (a == 0) {
    const std::optional<double> t = quotient(s, u);
    return t ? std::vector<Passage>{{*t, u}} : std::vector<Passage>{};
  }
  // Rounding must neither lose the turning point nor make two of it.
  const double square = u * u + 2 * a * s;
  if (std::abs(square) <= 1e-15 * u * u) return {{-u / a, 0}};
  if (square < 0) return {};
  // In these forms nothing cancels.
  const double v = std::copysign(std::sqrt(square), u);
  return {{2 * s / (u + v), v}, {-(u + v) / a, -v}};
}

/// A `KnownMotion` in raw SI.
struct Known {
  std::optional<double> s, u, v, a;
};

Motions with_time(const Known& known, double t) {
  const auto& [s, u, v, a] = known;
  std::optional<double> found = a;
  if (u && v) found = quotient(*v - *u, t);
  if (s && u) found = quotient(2 * (*s - *u * t), t * t);
  if (s && v) found = quotient(2 * (*v * t - *s), t * t);
  if (!found) return {};
  const double gain = *found * t;
  std::optional<double> start = u;
  if (!u) start = v ? *v - gain : quotient(s.value_or(0) - gain * t / 2, t);
  if (!start) return {};
  return {motion_of(s.value_or((*start + gain / 2) * t), *start, v.value_or(*start + gain), *found, t)};
}

Motions with_both_velocities(const Known& known, double u, double v) {
  const std::optional<double> t = known.a ? quotient(v - u, *known.a) : quotient(2 * known.s.value_or(0), u + v);
  if (!t) return {};
  const std::optional<double> a = known.a ? known.a : quotient(v - u, *t);
  if (!a) return {};
  return {motion_of(known.s.value_or((u + v) / 2 * *t), u, v, *a, *t)};
}

Motions with_one_velocity(const Known& known, double s, double a) {
  Motions motions;
  if (known.u)
    for (const auto [t, v] : passages(s, *known.u, a)) motions.push_back(motion_of(s, *known.u, v, a, t));
  // Seen from its end, a motion has the opposite acceleration.
  if (known.v)
    for (const auto [t, u] : passages(s, *known.v, -a)) motions.push_back(motion_of(s, u, *known.v, a, t));
  return motions;
}

Motions all_motions(const Known& known, const std::optional<double>& time) {
  if (time) return with_time(known, *time);
  if (known.u && known.v) return with_both_velocities(known, *known.u, *known.v);
  return with_one_velocity(known, known.s.value_or(0), known.a.value_or(0));
}

/// The vertical part of a throw.
struct Rise {
  explicit Rise(const Projectile& projectile)
      : up(upward(raw(projectile.gravity()))),
        gravity(length(raw(projectile.gravity()))),
        speed(dot(raw(projectile.velocity()), up)) {
    if (gravity == 0) throw Error("gravity is zero, so the projectile never comes down", "gravity");
  }

  DefaultFloatMode mode;
  Vec3d up;
  double gravity;
  double speed;
};

Length level_distance(const Projectile& projectile, Time time) {
  const Rise rise(projectile);
  return from_si<Speed>(length(reject(raw(projectile.velocity()), rise.up))) * time;
}

}  // namespace

Motions solve_motion(const KnownMotion& known) {
  const DefaultFloatMode mode;
  int count = 0;
  const auto take = [&](const auto& value, const Range& range, const char* name) -> std::optional<double> {
    if (!value) return std::nullopt;
    validation::check(*value, range, {.name = name});
    ++count;
    return to_si(*value);
  };
  const Known given{take(known.displacement, {}, "displacement"), take(known.initial_velocity, {}, "initial_velocity"),
                    take(known.final_velocity, {}, "final_velocity"), take(known.acceleration, {}, "acceleration")};
  const std::optional<double> time = take(known.time, range::not_negative, "time");
  if (count != 3) throw Error("exactly three of the five must be known, not " + std::to_string(count));

  Motions motions = all_motions(given, time);
  std::erase_if(motions, [](const StraightMotion& motion) { return motion.time < Time{}; });
  std::ranges::sort(motions, {}, [](const StraightMotion& motion) { return to_si(motion.time); });
  return motions;
}

Projectile::Projectile(const Vector3<Length>& position, const Vector3<Speed>& velocity,
                       const Vector3<Acceleration>& gravity)
    : position_(with_unit<Length>(checked(position, "position"))),
      velocity_(with_unit<Speed>(checked(velocity, "velocity"))),
      gravity_(with_unit<Acceleration>(checked(gravity, "gravity"))) {}

Vector3<Length> Projectile::position(Time time) const {
  const DefaultFloatMode mode;
  return position_ + velocity(time / 2) * time;
}

Vector3<Speed> Projectile::velocity(Time time) const {
  const DefaultFloatMode mode;
  validation::check(time, Range{}, {.name = "time"});
  return velocity_ + gravity_ * time;
}

Speed Projectile::speed(Time time) const { return magnitude(velocity(time)); }

Angle Projectile::direction(Time time) const {
  const Vector3<Speed> now = velocity(time);
  return atan2(now.y, now.x);
}

Time Projectile::apex_time() const {
  const Rise rise(*this);
  return from_si<Time>(std::max(0.0, rise.speed) / rise.gravity);
}

Vector3<Length> Projectile::apex() const { return position(apex_time()); }
Time Projectile::flight_time() const { return 2 * apex_time(); }

std::optional<Time> Projectile::flight_time(Length height) const {
  const Rise rise(*this);
  validation::check(height, Range{}, {.name = "height"});
  for (const auto [time, speed] : passages(to_si(height) - dot(raw(position_), rise.up), rise.speed, -rise.gravity))
    if (time >= 0 && speed <= 0) return from_si<Time>(time + 0.0);
  return std::nullopt;
}

Length Projectile::range() const { return level_distance(*this, flight_time()); }

std::optional<Length> Projectile::range(Length height) const {
  const std::optional<Time> time = flight_time(height);
  return time ? std::optional(level_distance(*this, *time)) : std::nullopt;
}

}  // namespace visviva
