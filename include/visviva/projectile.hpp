// Motion at constant acceleration, in closed form. For air, see visviva/trajectory.hpp.
#pragma once

#include <optional>
#include <vector>

#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"
#include "visviva/world_def.hpp"

namespace visviva {

/// Motion along a line at constant acceleration. All but the time have a sign.
struct StraightMotion {
  Length displacement;
  Speed initial_velocity;
  Speed final_velocity;
  Acceleration acceleration;
  Time time;
};

/// Any three of a `StraightMotion`.
struct KnownMotion {
  std::optional<Length> displacement;
  std::optional<Speed> initial_velocity;
  std::optional<Speed> final_velocity;
  std::optional<Acceleration> acceleration;
  std::optional<Time> time;
};

/// Solves v = u + a t, s = (u + v) t / 2, s = u t + a t² / 2 and v² = u² + 2 a s for the two that are not known.
/// Returns the motions whose time is not negative, the shortest first: none, one or two.
/// Throws `Error` unless exactly three are known, or if they leave the others open.
[[nodiscard]] std::vector<StraightMotion> solve_motion(const KnownMotion& known);

/// A throw in a vacuum. It is a value that belongs to no world, and may be derived from.
///
///     Projectile ball(Vec2{42, 42} * m, polar(5 * m / s, 22.5 * deg));
///
/// Times count from the launch. Heights are measured from the origin against gravity, which by default is along y.
class Projectile {
 public:
  /// Each may be a `Vector2`, and `polar` makes either kind. Throws `Error` unless all are finite.
  Projectile(const Vector3<Length>& position, const Vector3<Speed>& velocity,
             const Vector3<Acceleration>& gravity = WorldDef{}.gravity);

  [[nodiscard]] Vector3<Length> position(Time time = {}) const;
  [[nodiscard]] Vector3<Speed> velocity(Time time = {}) const;
  [[nodiscard]] Speed speed(Time time = {}) const;
  /// Of the velocity in the xy plane, from +x toward +y. In space, use `to_polar(velocity(time))`.
  [[nodiscard]] Angle direction(Time time = {}) const;
  [[nodiscard]] Vector3<Acceleration> gravity() const { return gravity_; }

  // The rest throw `Error` if there is no gravity.

  /// Zero unless it starts upward.
  [[nodiscard]] Time apex_time() const;
  /// Its highest position.
  [[nodiscard]] Vector3<Length> apex() const;
  /// Until it is back at the height of its launch. Zero unless it starts upward.
  [[nodiscard]] Time flight_time() const;
  /// Until it comes down to a height. Nothing if it is never that high.
  [[nodiscard]] std::optional<Time> flight_time(Length height) const;
  /// The level distance that it covers in those times.
  [[nodiscard]] Length range() const;
  [[nodiscard]] std::optional<Length> range(Length height) const;

 private:
  Vector3<Length> position_;
  Vector3<Speed> velocity_;
  Vector3<Acceleration> gravity_;
};

}  // namespace visviva
