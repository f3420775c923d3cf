#pragma once

#include "ballistics/course.hpp"
#include "visviva/trajectory.hpp"

namespace visviva::detail {

/// A flight outside any world, with all that it refers to.
class Launch {
 public:
  /// Throws `Error` for a bad definition.
  Launch(const ProjectileDef& def, const FlightConditions& conditions);
  Launch(const Launch&) = delete;
  Launch& operator=(const Launch&) = delete;

  [[nodiscard]] const Flight& flight() const { return flight_; }
  [[nodiscard]] const Moment& start() const { return start_; }
  [[nodiscard]] bool falls_through_air() const { return air_ && !is_zero(flight_.gravity()); }
  /// After a launch at another velocity. Nothing if the flight cannot be followed that long.
  [[nodiscard]] std::optional<Moment> fly(const Vec3d& velocity, double time) const;

 private:
  Airframe airframe_;
  std::optional<Atmosphere> air_;
  Flight flight_;
  Moment start_;
};

FlightState to_flight_state(const Moment& moment);

}  // namespace visviva::detail
