#pragma once

#include "vehicle/car_model.hpp"

namespace visviva::detail {

/// A wheel's spring, damper and stops about one compression.
struct Strut {
  double force, stiffness, damping;
};

/// A stop is a rubber block and the tire together: this many times as stiff as the spring.
inline constexpr double stop_stiffness = 15;

/// `other` is the compression of the other wheel on its anti-roll bar.
inline Strut strut_at(const WheelModel& wheel, double compression, double rate, double other) {
  // A damper's valves open at this many travels a second, and its force rises no further.
  constexpr double blow_off = 20;
  const double stop = stop_stiffness * wheel.stiffness;
  const double knee = blow_off * wheel.travel;
  Strut strut{wheel.preload + wheel.stiffness * compression + wheel.anti_roll_stiffness * (compression - other),
              wheel.stiffness, std::abs(rate) > knee ? wheel.damping * knee / std::abs(rate) : wheel.damping};
  if (compression > wheel.travel)
    return {strut.force + stop * (compression - wheel.travel), strut.stiffness + stop,
            strut.damping + 4 * wheel.damping};
  const double off_rebound_stop = stop * (compression + wheel.travel);
  return off_rebound_stop < strut.force ? Strut{off_rebound_stop, stop, strut.damping} : strut;
}

/// What the spring and its stops hold beyond what they do at the normal height, with half of the anti-roll bar.
inline double strut_energy(const WheelModel& wheel, double compression, double other) {
  const double beyond = std::max(compression - wheel.travel, 0.0);
  return wheel.preload * compression +
         wheel.stiffness * (compression * compression + stop_stiffness * beyond * beyond) / 2 +
         wheel.anti_roll_stiffness * (compression - other) * (compression - other) / 4;
}

}  // namespace visviva::detail
