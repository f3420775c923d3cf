// The flight of a projectile with nothing in its way. It is the same as in a world.
#pragma once

#include <memory>
#include <optional>

#include "visviva/fluids.hpp"
#include "visviva/flying_projectile.hpp"
#include "visviva/world_def.hpp"

namespace visviva {

class World;

namespace detail {
class Launch;
}

/// What a flight depends on besides the projectile. Each field means what it does for a world.
struct FlightConditions {
  Vector3<Acceleration> gravity = WorldDef{}.gravity;
  /// Without it, a vacuum.
  std::optional<AirDef> air;
  std::optional<WorldPlane> plane;
};

/// Those that a world has now.
[[nodiscard]] FlightConditions flight_conditions(const World& world);

struct FlightState {
  /// Since the launch.
  Time time;
  Vector3<Length> position;
  Vector3<Speed> velocity;
};

/// Immutable and cheap to copy. Each question is answered by flying from the launch.
/// Heights are measured from the origin against gravity, which by default is along y.
class Trajectory {
 public:
  /// Throws `Error` for a bad definition.
  explicit Trajectory(const ProjectileDef& projectile, const FlightConditions& conditions = {});

  /// Throws `Error` for a negative time, or one so long that the flight cannot be followed.
  [[nodiscard]] FlightState at(Time time) const;

  // These give nothing if it never happens.

  /// Where it first stops rising.
  [[nodiscard]] std::optional<FlightState> apex() const;
  /// Where it first comes down to a height: if none is given, that of its launch.
  [[nodiscard]] std::optional<FlightState> landing(std::optional<Length> height = {}) const;
  /// Where it first passes a plane through `point`, toward the side to which `normal` points.
  [[nodiscard]] std::optional<FlightState> crossing(const Vector3<Length>& point, const Vec3& normal) const;

 private:
  std::shared_ptr<const detail::Launch> launch_;
};

}  // namespace visviva
