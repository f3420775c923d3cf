#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "visviva/quantity.hpp"

namespace visviva {

/// What a body is made of. Two materials in contact take the geometric mean of their friction, and the larger
/// restitution and rolling resistance, unless a `MaterialPairDef` says otherwise.
struct MaterialDef {
  std::string name = "default";
  /// Stands in for whichever of the next two is not given.
  double friction = 0.6;
  /// A contact sticks while the force along it is under this share of the force across it.
  std::optional<double> static_friction;
  /// The share while it slides. At most the static one.
  std::optional<double> kinetic_friction;
  /// Speed after an impact over speed before it, 0 to 1.
  double restitution = 0;
  /// A sphere or capsule feels a torque of this × normal force × radius against its turning.
  double rolling_resistance = 0;
  Density density = from_si<Density>(1000);
  std::uint64_t user_data = 0;
};

/// Overrides what two materials do to each other. What is not given is combined as usual.
struct MaterialPairDef {
  std::string name;
  /// The names of the two materials, in either order.
  std::array<std::string, 2> between;
  std::optional<double> friction;
  std::optional<double> static_friction;
  std::optional<double> kinetic_friction;
  std::optional<double> restitution;
  std::optional<double> rolling_resistance;
  std::uint64_t user_data = 0;
};

}  // namespace visviva
