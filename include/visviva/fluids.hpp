// Air and water.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {

/// Dynamic viscosity, in Pa s.
using Viscosity = decltype(Pressure{} * Time{});

/// By default the ICAO standard atmosphere, dry and still, with sea level at the origin.
/// Heights are measured from the origin against gravity, which by default is along y.
struct AirDef {
  std::string name;
  /// At height zero. If not given, the standard one for `altitude`.
  std::optional<Temperature> temperature;
  /// At height zero, and not reduced to sea level. If not given, the standard one for `altitude`.
  std::optional<Pressure> pressure;
  /// Relative, from 0 to 1.
  double humidity = 0;
  /// Of height zero, above sea level.
  Length altitude;
  /// Makes the air the same at all heights. It goes with no `pressure`, `humidity` or `altitude`.
  std::optional<Density> density;
  Vector3<Speed> wind;
  std::uint64_t user_data = 0;

  bool operator==(const AirDef&) const = default;
};

/// The air at one place.
struct AirState {
  Temperature temperature;
  Pressure pressure;
  Density density;
  Speed speed_of_sound;
  Viscosity viscosity;
  Vector3<Speed> wind;
};

/// `air_at({}, 11 * km)` reads the standard atmosphere. The height is geometric, as a tape would measure it.
/// Throws `Error` for a bad definition.
[[nodiscard]] AirState air_at(const AirDef& air, Length height = {});

/// A sea, pool or river with a flat surface. It buoys up and drags the bodies in it.
struct WaterDef {
  /// Tells it from the world's other waters.
  std::string name;
  /// The height of the surface, measured from the origin against gravity, which by default is along y.
  Length level;
  Density density = from_si<Density>(1000);
  Viscosity viscosity = from_si<Viscosity>(0.001);
  Vector3<Speed> current;
  /// Two opposite corners of a box outside which there is none. It has no end along an axis on which they agree.
  /// A body is in it if the centroid of what it has below `level` is.
  std::optional<std::array<Vector3<Length>, 2>> bounds;
  /// How soon bobbing and rocking die down, by the waves that they would make. 1 is critical.
  double damping_ratio = 0.1;
  std::uint64_t user_data = 0;

  bool operator==(const WaterDef&) const = default;
};

}  // namespace visviva
