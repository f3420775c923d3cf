// Finding launch velocities. The projectile keeps its position and spin, and nothing is in its way.
// These functions throw `Error` for a bad definition, and in air for a place more than 100 km below the launch.
#pragma once

#include <optional>
#include <vector>

#include "visviva/trajectory.hpp"

namespace visviva {

/// As it is at the moment of the launch.
struct AimTarget {
  Vector3<Length> position;
  Vector3<Speed> velocity;
  Vector3<Acceleration> acceleration;
};

struct Shot {
  /// To launch with.
  Vector3<Speed> velocity;
  /// Of that velocity, as `polar` takes them.
  Angle elevation;
  Angle azimuth;
  /// When, where and how fast it arrives.
  FlightState arrival;
};

struct Aim {
  /// Those that hit, the lowest first. A fixed target in reach has two as a rule, and one at the very limit.
  std::vector<Shot> shots;
  /// Zero if any shot hits. For a fixed target beyond the greatest range, how far beyond. For one that is too high,
  /// or that moves, the distance by which the best shot misses.
  Length shortfall;
};

struct GreatestRange {
  /// The level distance from the launch.
  Length range;
  Shot shot;
};

/// The directions in which to launch a projectile at the speed that it has.
[[nodiscard]] Aim aim(const ProjectileDef& projectile, const AimTarget& target,
                      const FlightConditions& conditions = {});

/// The slowest shot that hits. Nothing if there is no gravity, if 1,000 km/s is not enough, or in air if the target is
/// 10,000 km away or moves at 10 km/s.
[[nodiscard]] std::optional<Shot> slowest_shot(const ProjectileDef& projectile, const AimTarget& target,
                                               const FlightConditions& conditions = {});

/// How far a projectile reaches at the speed that it has, in the direction of a place and at its height. If the place
/// is straight above or below, the direction is +x. Nothing if there is no gravity, or it gets to no such point.
[[nodiscard]] std::optional<GreatestRange> greatest_range(const ProjectileDef& projectile,
                                                          const Vector3<Length>& toward,
                                                          const FlightConditions& conditions = {});

}  // namespace visviva
